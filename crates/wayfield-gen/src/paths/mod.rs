//! Wandering paths from one side of the map to another.

mod merge;
mod network;
mod queue;
mod smooth;
mod white;

use std::sync::atomic::{AtomicBool, Ordering};

use rand::Rng;
use serde::{Deserialize, Serialize};
use wayfield::{Cell, Grid};

use crate::{
    GenError, Recipe, World,
    error::check_range,
    parallel,
    random::{Stream, stream},
};

/// Past this share of obstacles the floor falls apart, and only ends near one corner connect.
const CROWDED: f64 = 0.4;
/// On a crowded map this many paths must get through, so that one lucky draw proves nothing.
const WITNESSES: u32 = 8;
/// The most cells that all paths together may be expected to hold.
const MOST_CELLS: usize = 1 << 28;

/// The settings of a set of wandering paths. Each runs between two different sides of the map, in
/// straight steps, and never returns to a cell.
///
/// ```
/// use wayfield_gen::{Noise, Paths};
///
/// let paths = Paths { count: 3, noise: Noise::Smooth, ..Paths::default() };
/// let cells = paths.trace(7)?;
/// assert_eq!(cells.len(), 3);
/// assert!(paths.generate(7)?.grid.is_walkable(cells[0][0]));
/// # Ok::<(), wayfield_gen::GenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paths {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The share of cells that paths must go around, from 0 to 1. Past 0.4 few get through.
    pub obstacles: f64,
    /// How many paths.
    pub count: u32,
    /// What makes them wander.
    pub noise: Noise,
    /// The mean of white noise, in cells. The noise is cut off at 0.
    pub noise_mean: f64,
    /// The standard deviation of white noise, in cells.
    pub noise_deviation: f64,
}

/// What makes paths wander.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Noise {
    /// Gaussian noise on the estimate of A*, among each path's own scattered obstacles. The paths
    /// look like cracks.
    #[default]
    White,
    /// One landscape of smooth costs and rounded obstacles for all paths. They turn seldom, and
    /// share roads.
    Smooth,
    /// Nothing: each path is a shortest one among its own scattered obstacles.
    None,
}

impl Noise {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::White, Self::Smooth, Self::None];

    /// Its name on the command line and in files.
    pub const fn name(self) -> &'static str {
        ["white", "smooth", "none"][self as usize]
    }
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            width: 100,
            height: 100,
            obstacles: 0.2,
            count: 5,
            noise: Noise::White,
            noise_mean: 1000.0,
            noise_deviation: 500.0,
        }
    }
}

impl Paths {
    /// The paths of `seed` as a world: they are its floor, and their network is its plan.
    pub fn generate(&self, seed: u64) -> Result<World, GenError> {
        self.world_of(seed, &self.trace(seed)?)
    }

    /// The world of `paths`, which [`trace`](Self::trace) gave for these settings and `seed`.
    ///
    /// # Panics
    /// If a path leaves the map.
    pub fn world_of(&self, seed: u64, paths: &[Vec<Cell>]) -> Result<World, GenError> {
        let walls = Grid::from_fn(self.width, self.height, |_| false)?;
        Ok(World {
            recipe: Some(Recipe::new("paths", self, seed)),
            ..network::world(walls, paths, self.noise == Noise::Smooth)
        })
    }

    /// The cells of exactly `count` paths. Asking for more leaves the first ones as they were.
    pub fn trace(&self, seed: u64) -> Result<Vec<Vec<Cell>>, GenError> {
        self.check()?;
        let count = if self.obstacles > CROWDED { self.count.max(WITNESSES) } else { self.count };
        let tried = Self { count, ..*self };
        let paths = match self.noise {
            Noise::Smooth => smooth::trace(&tried, seed),
            Noise::White | Noise::None => tried.trace_apart(seed),
        };
        let hopeless =
            GenError::NoWayThrough { obstacles: self.obstacles, draws: self.most_draws() };
        Ok(paths.ok_or(hopeless)?.into_iter().take(self.count as usize).collect())
    }

    /// The draws that one path may take before its obstacles count as hopeless.
    fn most_draws(&self) -> u32 {
        if self.obstacles > CROWDED { 500 } else { 20_000 }
    }

    /// Paths that know nothing of each other, in batches that share their working memory.
    fn trace_apart(&self, seed: u64) -> Option<Vec<Vec<Cell>>> {
        let noise = white::NoiseTable::new(self);
        let batch = self.count.div_ceil(2 * parallel::threads() as u32).max(1);
        let is_hopeless = AtomicBool::new(false);
        let batches = parallel::tabulate(self.count.div_ceil(batch) as usize, |number| {
            let mut search = white::Search::new(self, &noise);
            let one = |path: u32| {
                let random = &mut stream(seed, "path", path.into());
                let mut draws =
                    (0..self.most_draws()).take_while(|_| !is_hopeless.load(Ordering::Relaxed));
                let found = draws
                    .find_map(|_| search.run(draw_ends(self.width, self.height, random)?, random));
                is_hopeless.fetch_or(found.is_none(), Ordering::Relaxed);
                found
            };
            let first = number as u32 * batch;
            (first..self.count.min(first + batch)).map(one).collect::<Option<Vec<_>>>()
        });
        Some(batches.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn check(&self) -> Result<(), GenError> {
        Grid::check_size(self.width, self.height)?;
        let most = MOST_CELLS / (self.width + self.height).max(256);
        check_range(
            "the longer side",
            self.width.max(self.height) as f64,
            2.0..=Grid::MAX_SIDE as f64,
        )?;
        check_range(
            "the number of paths on a map of this size",
            self.count.into(),
            0.0..=most as f64,
        )?;
        check_range("the share of obstacles", self.obstacles, 0.0..=1.0)?;
        check_range("the mean of the noise", self.noise_mean, 0.0..=100_000.0)?;
        check_range("the deviation of the noise", self.noise_deviation, 0.0..=100_000.0)
    }
}

/// A start and an end on two different sides, or `None` if they fall on one cell.
fn draw_ends(width: usize, height: usize, random: &mut Stream) -> Option<[Cell; 2]> {
    let first = random.random_range(0..4u32);
    let sides = [first, (first + random.random_range(1..4u32)) % 4];
    let (right, bottom) = (width as u16 - 1, height as u16 - 1);
    let ends = sides.map(|side| match side {
        0 => Cell::new(random.random_range(0..=right), 0),
        1 => Cell::new(right, random.random_range(0..=bottom)),
        2 => Cell::new(random.random_range(0..=right), bottom),
        _ => Cell::new(0, random.random_range(0..=bottom)),
    });
    (ends[0] != ends[1]).then_some(ends)
}

/// The four straight steps. The opposite of step `n` is `n ^ 1`.
const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
