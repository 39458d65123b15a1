//! Queries on maps that do not change.

use proptest::prelude::{any, proptest};
use wayfield::{Cell, End, Finder, Grid, GridError, Outcome, Path, Query, QueryError, Scratch};

use crate::{
    maps::{cases, floor_cells, grids, rng, scattered},
    oracle::{STRATEGIES, check_finder},
};

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn every_strategy_matches_dijkstra(grid in grids(), seed in any::<u64>()) {
        let cells = floor_cells(&grid, 16, &mut rng(seed));
        let finder = Finder::new(grid);
        for &start in cells.iter().take(2) {
            check_finder(&finder, &STRATEGIES, start, &cells);
        }
    }

    #[test]
    fn a_first_query_gives_the_path_of_later_ones(grid in grids(), seed in any::<u64>()) {
        if let [start, goal] = floor_cells(&grid, 2, &mut rng(seed))[..] {
            let finder = Finder::new(grid);
            assert_eq!(finder.find(start, goal), finder.find(start, goal));
        }
    }
}

#[test]
fn threads_share_a_cold_finder() {
    let finder = Finder::new(scattered(90, 70, 0.2, 6, 1));
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let (finder, cells) = (&finder, floor_cells(finder.grid(), 60, &mut rng(seed)));
            scope.spawn(move || check_finder(finder, &STRATEGIES, cells[0], &cells));
        }
    });
}

#[test]
fn a_batch_answers_in_order_and_keeps_errors_in_place() {
    let finder = Finder::new(scattered(50, 50, 0.3, 4, 2));
    let queries: Vec<Query> =
        (0..500).map(|i| Query::new((i % 50, i / 50), (49 - i / 50, i % 51))).collect();
    let one_by_one: Vec<_> = queries.iter().map(|query| finder.query(query)).collect();
    assert!(one_by_one.iter().any(Result::is_err) && one_by_one.iter().any(Result::is_ok));
    assert_eq!(finder.find_many(&queries), one_by_one);
}

#[test]
fn one_scratch_serves_many_maps_for_longer_than_its_counter_lasts() {
    let finders = [(12, 0.3, 1), (30, 0.2, 5)]
        .map(|(side, walls, block)| Finder::new(scattered(side, side, walls, block, 3)));
    let cells = finders.each_ref().map(|finder| floor_cells(finder.grid(), 101, &mut rng(4)));
    let (mut scratch, mut path) = (Scratch::default(), Path::default());
    for i in 0..20_000 {
        let query = Query::new(cells[i % 2][i % 101], cells[i % 2][i % 97]);
        let outcome = finders[i % 2].find_with(&mut scratch, &query, &mut path).unwrap();
        assert_eq!(
            (outcome == Outcome::Found).then_some(&path),
            finders[i % 2].query(&query).unwrap().as_ref()
        );
    }
}

#[test]
fn ends_in_walls_or_off_the_map_are_errors() {
    let finder = Finder::new("..# ...".parse().unwrap());
    let wall = Cell::new(2, 0);
    assert_eq!(finder.find(wall, wall), Err(QueryError::Wall { end: End::Start, cell: wall }));
    assert_eq!(finder.find((0, 0), wall), Err(QueryError::Wall { end: End::Goal, cell: wall }));
    let message = finder.find((0, 0), (0, 2)).unwrap_err().to_string();
    assert_eq!(message, "goal is off the map: (0, 2) is outside 3x2");
}

#[test]
fn an_unreachable_goal_takes_no_search() {
    let finder = Finder::new(".#. #.. ...".parse().unwrap());
    for strategy in STRATEGIES {
        let query = Query::new((2, 2), (0, 0)).strategy(strategy);
        assert_eq!(finder.watch(&query, &mut |cell| panic!("expanded {cell}")), Ok(None));
    }
}

#[test]
fn waypoints_can_come_alone() {
    let finder = Finder::new(Grid::new(9, 9).unwrap());
    let path = finder.query(&Query::new((0, 0), (8, 2)).waypoints_only()).unwrap().unwrap();
    assert_eq!(path.waypoints(), [(0, 0), (2, 2), (8, 2)].map(Cell::from));
    assert!(path.cells().is_empty());
}

#[test]
fn the_longest_sides_work() {
    for (width, height) in [(Grid::MAX_SIDE, 3), (3, Grid::MAX_SIDE)] {
        let grid =
            Grid::from_fn(width, height, |c| c.x.min(c.y) == 2 || c.x.max(c.y) % 9000 != 4500)
                .unwrap();
        let far = Cell::new(grid.width() - 1, grid.height() - 1);
        check_finder(&Finder::new(grid), &STRATEGIES, far, &[Cell::new(0, 0)]);
    }
}

#[test]
fn impossible_grids_are_refused() {
    for (width, height) in [(0, 5), (65_536, 1), (65_535, 4_097), (usize::MAX, usize::MAX)] {
        assert_eq!(Grid::new(width, height), Err(GridError::Size { width, height }));
    }
    assert_eq!("... ..".parse::<Grid>(), Err(GridError::Ragged { row: 1, found: 2, expected: 3 }));
}
