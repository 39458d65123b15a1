//! Seeded random maps for the property tests.

use proptest::{
    prelude::{Strategy, any, prop_oneof},
    sample::select,
    test_runner::{Config, RngSeed},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use wayfield::{Cell, Grid, Rect};

pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

/// Maps of any shape, with sides around a word's 64 bits, from no walls to all walls.
pub fn grids() -> impl Strategy<Value = Grid> {
    let side =
        || prop_oneof![1 => 1..=2usize, 4 => 3..=24usize, 2 => 62..=66usize, 1 => 126..=130usize];
    let walls = select(vec![0.0, 0.005, 0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 1.0]);
    (side(), side(), walls, select(vec![1, 1, 3, 9]), any::<u64>()).prop_map(
        |(width, height, walls, block, seed)| scattered(width, height, walls, block, seed),
    )
}

/// A map about `walls` covered by rectangles with sides up to `block`.
pub fn scattered(width: usize, height: usize, walls: f64, block: u16, seed: u64) -> Grid {
    let (mut grid, mut rng) = (Grid::from_fn(width, height, |_| walls < 1.0).unwrap(), rng(seed));
    let mean_area = (f64::from(block + 1) / 2.0).powi(2);
    for _ in 0..(walls * grid.cell_count() as f64 / mean_area).ceil() as usize {
        rect(&grid, block, &mut rng).cells().for_each(|cell| grid.set_walkable(cell, false));
    }
    grid
}

/// A rectangle on the map with sides up to `side`.
pub fn rect(grid: &Grid, side: u16, rng: &mut impl Rng) -> Rect {
    let (x, y) = (rng.random_range(0..grid.width()), rng.random_range(0..grid.height()));
    let (width, height) = (rng.random_range(1..=side), rng.random_range(1..=side));
    Rect::new(x, y, width.min(grid.width() - x), height.min(grid.height() - y))
}

/// `count` floor cells, or none if the map has none.
pub fn floor_cells(grid: &Grid, count: usize, rng: &mut impl Rng) -> Vec<Cell> {
    let floor: Vec<Cell> = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell)).collect();
    (0..count).filter_map(|_| floor.choose(rng).copied()).collect()
}
