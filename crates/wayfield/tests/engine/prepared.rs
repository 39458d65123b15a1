//! The prepared tier: every kind and size of index, and the life of one.

use std::{ops::ControlFlow, sync::Mutex};

use proptest::{
    prelude::{any, proptest},
    sample::select,
};
use wayfield::{
    Cancelled, Cell, Finder, Grid, IndexError, IndexKind, Layer, Moves, Preparation, Query,
    Strategy,
};

use crate::{
    allocation::allocations_once_warm,
    maps::{cases, floor_cells, grids, rect, rng, scattered},
    oracle::{MOVES, check_finder, distances},
    rules::paint,
};

fn prepared(grid: Grid, bytes_per_cell: usize) -> Finder {
    let (limit, mut finder) = (bytes_per_cell * grid.cell_count(), Finder::new(grid));
    for moves in MOVES {
        let index = finder.prepare_with(&Preparation::default().moves(moves).memory_limit(limit));
        assert!(index.bytes() <= limit, "{index:?} is past {limit} bytes");
    }
    finder
}

fn check_some(finder: &Finder, seed: u64) {
    let cells = floor_cells(finder.grid(), 40, &mut rng(seed));
    for &start in cells.iter().take(3) {
        check_finder(finder, &[Strategy::Auto], start, &cells);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    /// The limits lead to whole labels, to contraction, to landmarks and to no index.
    #[test]
    fn every_index_matches_dijkstra(grid in grids(), limit in select(vec![1, 12, 20, 32, 48, 64, 100, 5000]), seed in any::<u64>()) {
        check_some(&prepared(grid, limit), seed);
    }

    #[test]
    fn distances_match_dijkstra(grid in grids(), limit in select(vec![0, 48, 5000]), seed in any::<u64>()) {
        let (cells, finder) = (floor_cells(&grid, 30, &mut rng(seed)), prepared(grid, limit));
        let starts = &cells[..cells.len().min(2)];
        for moves in MOVES {
            let table = finder.distance_table(starts, &cells, &Query::at((0, 0)).moves(moves)).unwrap();
            assert_eq!(table.len(), starts.len());
            for (&start, row) in starts.iter().zip(table) {
                let shortest = distances(finder.grid(), moves, start);
                for (&goal, cost) in cells.iter().zip(row) {
                    assert!(cost.map_or(shortest[goal].is_infinite(), |cost| (cost - shortest[goal]).abs() < 1e-6));
                    let alone = finder.distance(start, goal).unwrap();
assert!(moves == Moves::Four || (alone.unwrap_or(-1.0) - cost.unwrap_or(-1.0)).abs() < 1e-6);
                }
            }
        }
    }
}

#[test]
fn a_memory_limit_gives_smaller_indexes_and_names_them() {
    let mut finder = Finder::new(scattered(96, 96, 0.35, 1, 1));
    let indexes = [400, 64, 16, 1]
        .map(|limit| finder.prepare_with(&Preparation::default().memory_limit(limit * 96 * 96)));
    let kinds = indexes.each_ref().map(|index| index.kind());
    assert_eq!(kinds, [IndexKind::Hubs, IndexKind::Hubs, IndexKind::Landmarks, IndexKind::None]);
    assert!(indexes.is_sorted_by(|larger, smaller| larger.bytes() > smaller.bytes()));
}

#[test]
fn answers_are_right_at_once_after_an_edit() {
    let (mut finder, mut rng) = (prepared(scattered(70, 60, 0.25, 7, 2), 500), rng(1));
    for round in 0..12 {
        let (stale, wall) = (finder.prepare(), rect(finder.grid(), 30, &mut rng));
        if !finder.edit(|map| map.set_walkable(wall, round % 2 == 0)).unwrap().is_empty() {
            assert_eq!(finder.install(&stale), Err(IndexError::OtherMap));
            assert!(!finder.is_prepared(&Preparation::default()));
        }
        check_some(&finder, round);
    }
}

#[test]
fn queries_go_on_while_an_index_is_built() {
    let mut finder = Finder::new(scattered(130, 130, 0.25, 7, 3));
    let index = std::thread::scope(|scope| {
        let building = scope
            .spawn(|| finder.build_index(&Preparation::default(), |_| ControlFlow::Continue(())));
        check_some(&finder, 1);
        building.join().unwrap().unwrap()
    });
    finder.install(&index).unwrap();
    assert!(finder.clone().is_prepared(&Preparation::default()));
    std::thread::scope(|scope| {
        [2, 3]
            .map(|seed| {
                scope.spawn({
                    let finder = &finder;
                    move || check_some(finder, seed)
                })
            })
            .map(|thread| thread.join().unwrap())
    });
}

#[test]
fn progress_rises_to_one_and_can_cancel() {
    for (block, limit) in [(1, 20), (1, 60), (7, 60)] {
        let finder = Finder::new(scattered(100, 100, 0.3, block, 4));
        let (preparation, shares) =
            (Preparation::default().memory_limit(limit * 10_000), Mutex::new(Vec::new()));
        let note = |share| {
            shares.lock().unwrap().push(share);
            ControlFlow::Continue(())
        };
        finder.build_index(&preparation, note).unwrap();
        let shares = shares.into_inner().unwrap();
        assert!(
            shares.is_sorted() && shares.len() > 3 && shares.last() == Some(&1.0),
            "{shares:?}"
        );
        let stop =
            |share| if share > 0.1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(finder.build_index(&preparation, stop).unwrap_err(), Cancelled);
    }
}

#[test]
fn a_saved_index_of_each_kind_gives_the_same_paths() {
    let grid = scattered(80, 80, 0.35, 1, 5);
    let cells = floor_cells(&grid, 100, &mut rng(1));
    let queries: Vec<Query> = cells.windows(2).map(|ends| Query::new(ends[0], ends[1])).collect();
    for limit in [500, 64, 16, 0] {
        let (mut first, mut second) = (Finder::new(grid.clone()), Finder::new(grid.clone()));
        let built = first.prepare_with(&Preparation::default().memory_limit(limit * 6400));
        let loaded = second.load_index(&built.to_bytes(), &Preparation::default()).unwrap();
        assert_eq!((loaded.kind(), loaded.bytes()), (built.kind(), built.bytes()));
        assert_eq!(second.find_many(&queries), first.find_many(&queries));
    }
}

#[test]
fn a_wrong_index_is_refused() {
    let mut finder = Finder::new(scattered(30, 30, 0.2, 5, 6));
    let (plain, saved) = (Preparation::default(), finder.clone().prepare().to_bytes());
    for place in (0..saved.len()).step_by(7) {
        let mut altered = saved.clone();
        altered[place] ^= 4;
        assert!(
            finder.load_index(&altered, &plain).is_err()
                && finder.load_index(&saved[..place], &plain).is_err()
        );
    }
    let mut refusal = |bytes: &[u8], preparation: &Preparation| {
        finder.load_index(bytes, preparation).unwrap_err()
    };
    assert_eq!(refusal(b"type octile", &plain), IndexError::NotAnIndex);
    assert_eq!(
        refusal(b"wayfield index 99.0.0 1 little-endian\n", &plain),
        IndexError::OtherVersion
    );
    assert_eq!(refusal(&saved[..saved.len() - 1], &plain), IndexError::Damaged);
    assert_eq!(refusal(&saved, &plain.clone().moves(Moves::Four)), IndexError::OtherMap);
    finder.edit(|map| map.set_cost((3, 3), 2.0)).unwrap();
    assert_eq!(finder.load_index(&saved, &plain).unwrap_err(), IndexError::OtherMap);
    assert!(!finder.is_prepared(&plain));
}

#[cfg(feature = "threads")]
#[test]
fn an_index_does_not_depend_on_the_number_of_threads() {
    let grid = scattered(128, 128, 0.35, 1, 7);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Finder::new(grid.clone()).prepare().to_bytes())
    });
    assert!(one == three);
}

#[test]
fn a_warm_prepared_query_allocates_nothing() {
    for (block, limit) in [(1, 20), (1, 64), (9, 64)] {
        assert_eq!(allocations_once_warm(&prepared(scattered(100, 80, 0.35, block, 8), limit)), 0);
    }
}

#[test]
fn only_a_large_batch_repays_preparing() {
    let finder = Finder::new(scattered(128, 128, 0.3, 1, 9));
    let cells: Vec<Cell> = floor_cells(finder.grid(), 50_000, &mut rng(1));
    let queries: Vec<Query> = cells.windows(2).map(|ends| Query::new(ends[0], ends[1])).collect();
    assert!(finder.repays_preparing(&queries) && !finder.repays_preparing(&queries[..200]));
}

#[test]
fn a_huge_open_map_gets_labels_and_no_list_for_each_cell() {
    let mut finder = Finder::new(Grid::new(3700, 3700).unwrap());
    finder.edit(|map| map.block(wayfield::Rect::new(1, 0, 1, 3699))).unwrap();
    let live = finder.distance((0, 0), (3699, 0)).unwrap().unwrap();
    let index = finder.prepare();
    assert_eq!(index.kind(), IndexKind::Hubs);
    assert!(index.bytes() < 4 * finder.grid().cell_count(), "{index:?}");
    assert!((finder.distance((0, 0), (3699, 0)).unwrap().unwrap() - live).abs() < 1e-6);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn ways_across_borders_match_dijkstra(
        width in 1..110usize, height in 40..110usize, walls in select(vec![0.1, 0.3, 0.4]), block in 1..7u16, seed: u64,
    ) {
        let (mut grid, mut rng) = (scattered(width, height, walls, block, seed), rng(seed));
        paint(&mut grid, &mut rng);
        let finder = prepared(grid, 5000);
        check_some(&finder, seed);
        for ends in floor_cells(finder.grid(), 10, &mut rng).windows(2) {
            let Some(cost) = finder.distance(ends[0], ends[1]).unwrap() else { continue };
            let within = |share: f64| finder.query(&Query::new(ends[0], ends[1]).max_cost(share * cost));
            assert!(within(1.0001).unwrap().is_some() && (cost == 0.0 || within(0.9999).unwrap().is_none()));
        }
    }
}

#[test]
fn streets_with_costs_get_borders_which_can_be_saved() {
    let cost =
        |cell: Cell| f64::from((cell.x % 20 < 4 || cell.y % 20 < 4) as u16 * (1 + cell.x / 7 % 3));
    let grid = Grid::from_costs(Layer::from_fn(150, 100, cost)).unwrap();
    let (mut built, mut loaded) = (Finder::new(grid.clone()), Finder::new(grid));
    let index = built.prepare();
    assert_eq!(index.kind(), IndexKind::Borders);
    loaded.load_index(&index.to_bytes(), &Preparation::default()).unwrap();
    check_some(&loaded, 1);
    assert_eq!(allocations_once_warm(&loaded), 0);
}

#[test]
fn a_cheap_lane_through_dear_ground_is_priced_finely() {
    for (width, lane) in [(1024, 1.3), (1024, 1.2), (128, 1.3)] {
        let yard = wayfield::Rect::new(65, 6, 31, if width > 128 { 10 } else { 26 });
        let cost =
            |cell: Cell| if cell.y == 5 { lane } else { 1e5 * f64::from(yard.contains(cell)) };
        let mut finder = Finder::new(Grid::from_costs(Layer::from_fn(width, 32, cost)).unwrap());
        for _ in ["live", "prepared"] {
            let within = |limit| finder.query(&Query::new((40, 5), (120, 5)).max_cost(limit));
            assert!(within(80.0 * lane).unwrap().is_some());
            assert!(within(80.0 * lane - 1e-6).unwrap().is_none());
            finder.prepare();
        }
    }
}

#[test]
fn an_index_does_not_depend_on_what_was_asked_before() {
    let cost = |cell: Cell| f64::from(1 + (7 * cell.x + 13 * cell.y) % 9);
    let mut finder = Finder::new(Grid::from_costs(Layer::from_fn(96, 96, cost)).unwrap());
    let first = finder.prepare().to_bytes();
    finder.field(&Query::at((0, 0))).unwrap();
    assert_ne!(finder.prepare_with(&Preparation::default().moves(Moves::Four)).bytes(), 0);
    assert!(finder.prepare().to_bytes() == first);
    finder.edit(|map| map.set_cost((9, 9), 1e15)).unwrap();
    assert_eq!(finder.prepare().kind(), IndexKind::None, "no search could use one");
}
