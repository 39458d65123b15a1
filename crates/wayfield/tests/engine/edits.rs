//! Queries on maps that change.

use proptest::prelude::{any, proptest};
use rand::Rng;
use wayfield::{Cell, EditError, Finder, Grid, Rect, Strategy};

use crate::{
    maps::{cases, floor_cells, grids, rect, rng, scattered},
    oracle::{STRATEGIES, check_finder},
};

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn answers_stay_right_through_edits(grid in grids(), seed in any::<u64>()) {
        let (mut expected, mut finder, mut rng) = (grid.clone(), Finder::new(grid), rng(seed));
        for round in 0..40 {
            let side = [1, 1, 1, 2, 4, 12][rng.random_range(0..6)];
            let strokes: Vec<(Rect, bool)> =
                (0..rng.random_range(1..4)).map(|_| (rect(&expected, side, &mut rng), rng.random())).collect();
            for &(rect, walkable) in &strokes {
                rect.cells().for_each(|cell| expected.set_walkable(cell, walkable));
            }
            finder.edit(|map| strokes.iter().try_for_each(|&(rect, floor)| map.set_walkable(rect, floor))).unwrap();
            assert_eq!(finder.grid(), &expected);
            let cells = floor_cells(&expected, 6, &mut rng);
            if round % 4 == 0 && !cells.is_empty() {
                check_finder(&finder, &STRATEGIES, cells[0], &cells);
            }
        }
    }
}

#[test]
fn areas_follow_thousands_of_toggles() {
    let (mut finder, mut rng) = (Finder::new(Grid::new(9, 8).unwrap()), rng(5));
    for _ in 0..5_000 {
        let cell = rect(finder.grid(), 1, &mut rng);
        finder.edit(|map| map.set_walkable(cell, rng.random_bool(0.6))).unwrap();
        let fresh = Finder::new(finder.grid().clone());
        let from = rect(finder.grid(), 1, &mut rng).cells().next().unwrap();
        assert!(
            finder
                .grid()
                .bounds()
                .cells()
                .all(|to| finder.connected(from, to) == fresh.connected(from, to))
        );
    }
}

#[test]
fn a_failed_batch_changes_nothing() {
    let mut finder = Finder::new(Grid::new(4, 4).unwrap());
    let rect = Rect::new(3, 3, 65_535, 1);
    let result = finder.edit(|map| map.block((0, 0)).and_then(|()| map.block(rect)));
    assert_eq!(result, Err(EditError::OffMap { rect, width: 4, height: 4 }));
    assert_eq!((finder.grid().walkable_count(), finder.revision()), (16, 0));
}

#[test]
fn changes_are_the_net_effect() {
    let mut finder = Finder::new("#.. ...".parse().unwrap());
    let changes = finder
        .edit(|map| {
            map.block(Rect::new(0, 0, 3, 1)).and_then(|()| map.clear(Rect::new(0, 0, 2, 2)))
        })
        .unwrap();
    assert_eq!(
        (changes.cleared(), changes.blocked()),
        (&[Cell::new(0, 0)][..], &[Cell::new(2, 0)][..])
    );
}

/// A large map with few walls repairs whole rectangles in place, and keeps only some of its links.
#[test]
fn rectangles_are_repaired_on_large_open_maps() {
    for (walls, block) in [(0.01, 1), (0.2, 20)] {
        let (mut finder, mut rng) = (Finder::new(scattered(260, 200, walls, block, 1)), rng(6));
        for round in 0..200 {
            let cells = rect(finder.grid(), 8, &mut rng);
            finder.edit(|map| map.set_walkable(cells, rng.random_bool(0.6))).unwrap();
            if round % 20 == 0 {
                let cells = floor_cells(finder.grid(), 300, &mut rng);
                check_finder(&finder, &[Strategy::Jumps], cells[0], &cells);
            }
        }
    }
}
