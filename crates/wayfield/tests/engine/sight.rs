//! Line of sight and any-angle waypoints, against plain geometry.

use proptest::prelude::proptest;
use rand::seq::IndexedRandom;
use wayfield::{Cell, Diagonals, Finder, Grid, Query, Size};

use crate::{
    maps::{cases, floor_cells, grids, rng},
    options::{between_edits, small_grids},
    rules::Rules,
};

/// Whether the line touches `cell`, or with `is_wide`, a square that slides along it overlaps it.
fn meets(from: Cell, to: Cell, cell: Cell, is_wide: bool) -> bool {
    let ((dx, dy), (x, y)) = (from.delta_to(to), from.delta_to(cell));
    let is_between = (dx.min(0)..=dx.max(0)).contains(&x) && (dy.min(0)..=dy.max(0)).contains(&y);
    let (aside, span) = ((x * dy - y * dx).abs(), dx.abs() + dy.abs());
    is_between && if is_wide { aside < span } else { 2 * aside <= span }
}

#[test]
fn a_wide_unit_bends_only_beside_what_is_in_its_way() {
    let grid = Grid::from_fn(200, 60, |cell| cell.x != 100 || cell.y > 30).unwrap();
    let query = Query::new((5, 5), (195, 5)).size(Size::Radius(2.0)).any_angle();
    let path = Finder::new(grid).query(&query).unwrap().unwrap();
    let taut = 2.0 * 95.0_f64.hypot(28.0);
    assert!(path.cost() < 1.01 * taut, "{} by {:?}", path.cost(), path.waypoints());
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_line_is_clear_if_it_touches_no_wall(grid in grids(), seed: u64) {
        for ends in floor_cells(&grid, 24, &mut rng(seed)).chunks(2) {
            let mut touched = grid.bounds().cells().filter(|&cell| meets(ends[0], ends[1], cell, false));
            assert_eq!(grid.line_of_sight(ends[0], ends[1]), touched.all(|cell| grid.is_walkable(cell)), "{ends:?} {grid:?}");
        }
    }

    #[test]
    fn any_angle_paths_are_clear_and_no_dearer(grid in small_grids(), seed: u64) {
        between_edits(grid, rng(seed), |finder, rules, places, rng| {
            let rules = Rules { diagonals: Diagonals::BothSidesFree, turn_penalty: 0.0, ..rules.clone() };
            let (grid, [start, goal]) = (finder.grid(), [(); 2].map(|()| *places.choose(rng).unwrap()));
            let Some(path) = finder.query(&rules.query(start, goal).any_angle()).unwrap() else { return };
            let points = path.waypoints();
            assert_eq!((points[0], points[points.len() - 1]), (start, goal));
            assert!(path.cost() <= rules.distances(grid, start)[&goal] * (1.0 + 1e-11) + 1e-7);
            let mut least = 0.0;
            for line in points.windows(2) {
                let met = grid.bounds().cells().filter(|&cell| meets(line[0], line[1], cell, rules.size.is_some()));
                let met: Vec<Cell> = met.collect();
                assert!(met.iter().all(|&cell| rules.fits(grid, cell)), "{line:?} {rules:?} {grid:?}");
                let (dx, dy) = line[0].delta_to(line[1]);
                least += f64::from(dx).hypot(dy.into()) * met.iter().map(|&cell| grid.cost(cell)).fold(f64::MAX, f64::min);
            }
            assert!(rules.table.is_some() || path.cost() >= least * (1.0 - 1e-12));
        });
    }
}
