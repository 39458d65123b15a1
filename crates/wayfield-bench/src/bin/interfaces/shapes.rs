//! Maps that no search was tuned on, saved as users would bring them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rand::{Rng, seq::IteratorRandom};
use wayfield::{Cell, Finder, Grid};
use wayfield_gen::{Blocks, City, Places, random::stream};
use wayfield_io::{Trip, save_map, save_trips};

pub const SHAPES: [&str; 8] =
    ["city", "empty", "pillars", "walls40", "spiral", "checkerboard", "row", "column"];
const SEED: u64 = 2027;
const TRIPS: usize = 50;
const STRIP: usize = 60_000;

/// A map and its queries, as files.
pub struct Input {
    pub map: PathBuf,
    pub queries: PathBuf,
    /// The ends of the first query.
    pub start: Cell,
    pub goal: Cell,
}

/// The sides at which `shape` is timed. The last has ten times the cells of the one before.
pub fn sides(shape: &str) -> &'static [usize] {
    if matches!(shape, "row" | "column") { &[STRIP] } else { &[32, 1024, 3240] }
}

impl Input {
    pub fn save(shape: &str, side: usize, folder: &Path) -> Result<Self> {
        let (grid, map) = (grid(shape, side)?, folder.join(format!("{shape}-{side}.map")));
        let (trips, queries) = (trips(&grid), map.with_extension("scen"));
        save_trips(&queries, shape, &(&grid).into(), &trips)?;
        save_map(&map, &grid.into())?;
        Ok(Self { map, queries, start: trips[0].start, goal: trips[0].goal })
    }
}

fn grid(shape: &str, side: usize) -> Result<Grid> {
    let (city, mut random) =
        (City { width: side, height: side, ..City::default() }, stream(SEED, shape, 0));
    Ok(match shape {
        "city" if side >= city.smallest_side() => city.generate(SEED)?.grid,
        "city" => Blocks { width: side, height: side, ..Blocks::default() }.generate(SEED)?.grid,
        "empty" => Grid::new(side, side)?,
        "pillars" => Grid::from_fn(side, side, |_| random.random_bool(0.999))?,
        "walls40" => Grid::from_fn(side, side, |_| random.random_bool(0.6))?,
        "spiral" => spiral(side)?,
        "checkerboard" => Grid::from_fn(side, side, |cell| (cell.x + cell.y) % 2 == 0)?,
        "row" => Grid::new(side, 1)?,
        "column" => Grid::new(1, side)?,
        _ => bail!("there is no shape {shape}"),
    })
}

/// One corridor, a cell wide, from a corner to the middle.
fn spiral(side: usize) -> Result<Grid> {
    let last = side as u16 - 1;
    Ok(Grid::from_fn(side, side, |Cell { x, y }| {
        let ring = x.min(y).min(last - x).min(last - y);
        // Each ring changes kind just below its top left corner, which joins it to the next.
        (ring % 2 == 0) != (x == ring && y == ring + 1 && y + 1 < last - ring)
    })?)
}

/// Connected pairs, no two with the same start or goal. Where there is none, cells to themselves.
fn trips(grid: &Grid) -> Vec<Trip> {
    let (places, mut random) = (Places::new(&Finder::new(grid.clone())), stream(SEED, "trips", 0));
    let floor = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell));
    let mut trips = Vec::<Trip>::new();
    for start in floor.choose_multiple(&mut random, TRIPS) {
        let goal = places.goal(start, &mut random).unwrap_or(start);
        if trips.iter().all(|trip| trip.goal != goal) {
            trips.push(Trip { start, goal, optimum: None });
        }
    }
    // The single queries take the longest.
    let span =
        |trip: &Trip| trip.start.x.abs_diff(trip.goal.x).max(trip.start.y.abs_diff(trip.goal.y));
    trips.sort_by_key(|trip| std::cmp::Reverse(span(trip)));
    trips
}
