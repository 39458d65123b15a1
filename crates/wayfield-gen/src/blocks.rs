//! A floor with scattered walls and high-rise buildings.

use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use wayfield::{Grid, Layer, Rect};

use crate::{
    GenError, Recipe, World,
    error::check_range,
    random::{Stream, stream},
};

/// The settings of a world of scattered walls and high-rise buildings.
///
/// ```
/// let blocks = wayfield_gen::Blocks { width: 50, height: 20, ..Default::default() };
/// assert_eq!(blocks.generate(7)?.grid.walkable_count(), 800);
/// # Ok::<(), wayfield_gen::GenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blocks {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The share of all cells that are blocked, buildings included: exact to the nearest cell.
    pub walls: f64,
    /// The share of the blocked cells that belong to buildings, to within one small footprint.
    pub buildings: f64,
}

impl Default for Blocks {
    fn default() -> Self {
        Self { width: 64, height: 64, walls: 0.2, buildings: 0.6 }
    }
}

impl Blocks {
    /// Makes the world of `seed`, in time proportional to its cells.
    pub fn generate(&self, seed: u64) -> Result<World, GenError> {
        check_range("the share of walls", self.walls, 0.0..=1.0)?;
        check_range("the share of buildings", self.buildings, 0.0..=1.0)?;
        Grid::check_size(self.width, self.height)?;
        let cells = (self.width * self.height) as u32;
        let blocked = (f64::from(cells) * self.walls).round() as u32;
        let planned = (f64::from(blocked) * self.buildings).round() as u32;
        let mut site = Site {
            storeys: Layer::filled(self.width as u16, self.height as u16, 0),
            unbuilt: planned,
            random: stream(seed, "buildings", 0),
        };
        site.raise_apart();
        site.fill_gaps();
        let built = planned - site.unbuilt;

        // Selection sampling: each open cell is a wall with the chance that keeps the count exact.
        let (mut open, mut walls) = (cells - built, blocked - built);
        let mut random = stream(seed, "walls", 0);
        let grid = Grid::from_fn(self.width, self.height, |cell| {
            if site.storeys[cell] != 0 {
                return false;
            }
            let is_wall = random.random_range(0..open) < walls;
            walls -= u32::from(is_wall);
            open -= 1;
            !is_wall
        })?;
        let mut world = World::from(grid);
        world.storeys = Some(site.storeys);
        world.recipe = Some(Recipe::new("blocks", self, seed));
        Ok(world)
    }
}

/// The cells of the smallest footprint, two by two.
const SMALLEST: u32 = 4;

/// The map while its buildings go up.
struct Site {
    storeys: Layer<u8>,
    /// The cells that buildings may still take.
    unbuilt: u32,
    random: Stream,
}

impl Site {
    /// The longest side of a footprint: larger on larger maps, where small ones would be specks.
    fn longest_side(&self) -> u16 {
        (self.storeys.width().min(self.storeys.height()) / 9).clamp(4, 32)
    }

    /// Tries random places for buildings that touch no other, a bounded number of times.
    fn raise_apart(&mut self) {
        let (map, longest) = (self.storeys.bounds(), self.longest_side());
        let tries = 200 + 8 * self.storeys.values().len() / usize::from(longest * longest);
        for _ in 0..tries {
            if self.unbuilt < SMALLEST {
                return;
            }
            let mut side = |room: u16| {
                let side = self.random.random_range((longest / 3).max(2)..=longest).min(room);
                (self.random.random_range(0..=room - side), side)
            };
            let ((x, width), (y, height)) = (side(map.width), side(map.height));
            let margin = Rect::new(x.saturating_sub(1), y.saturating_sub(1), width + 2, height + 2);
            if self.tallest_in(margin) == 0 {
                let storeys = self.draw_storeys();
                self.build(Rect::new(x, y, width, height), storeys);
            }
        }
    }

    /// Where buildings cannot all stand apart, builds over whole plots in random order.
    fn fill_gaps(&mut self) {
        if self.unbuilt < SMALLEST {
            return;
        }
        let (map, side) = (self.storeys.bounds(), self.longest_side());
        let plots = Rect::new(0, 0, map.width.div_ceil(side), map.height.div_ceil(side));
        let mut plots: Vec<_> = plots.cells().collect();
        plots.shuffle(&mut self.random);
        for plot in plots {
            let plot = Rect::new(plot.x * side, plot.y * side, side, side);
            // The gaps join a building that is there, so that none becomes a tower of one cell.
            let storeys = match self.tallest_in(plot) {
                0 => self.draw_storeys(),
                neighbour => neighbour,
            };
            self.build(plot, storeys);
            if self.unbuilt < SMALLEST {
                return;
            }
        }
    }

    fn tallest_in(&self, rect: Rect) -> u8 {
        let cells = rect.cells().filter(|&cell| self.storeys.bounds().contains(cell));
        cells.map(|cell| self.storeys[cell]).max().unwrap_or(0)
    }

    /// From 4 to 60, most of them low.
    fn draw_storeys(&mut self) -> u8 {
        let tallest = self.random.random_range(16..=60);
        self.random.random_range(4..=tallest)
    }

    /// Builds on the open cells of `rect`, for as long as the plan allows.
    fn build(&mut self, rect: Rect, storeys: u8) {
        for cell in rect.cells() {
            if self.unbuilt > 0 && self.storeys.bounds().contains(cell) && self.storeys[cell] == 0 {
                self.storeys[cell] = storeys;
                self.unbuilt -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_shares_hold_at_every_size() {
        let shares = [0.0, 0.01, 0.2, 0.5, 0.93, 1.0];
        for (width, height) in [(1, 1), (1, 40), (37, 2), (10, 10), (65, 63), (150, 90)] {
            for (walls, buildings) in shares.iter().flat_map(|&a| shares.map(|b| (a, b))) {
                let blocks = Blocks { width, height, walls, buildings };
                let World { grid, storeys, .. } = blocks.generate(width as u64).unwrap();
                let blocked = (grid.cell_count() - grid.walkable_count()) as f64;
                assert_eq!(blocked, (grid.cell_count() as f64 * walls).round(), "{blocks:?}");
                let storeys = storeys.unwrap();
                let built: Vec<_> =
                    grid.bounds().cells().filter(|&cell| storeys[cell] > 0).collect();
                assert!(built.iter().all(|&cell| !grid.is_walkable(cell)), "{blocks:?}");
                assert!((built.len() as f64 - blocked * buildings).abs() < 4.0, "{blocks:?}");
            }
        }
    }

    #[test]
    fn a_seed_gives_one_world_on_every_platform() {
        let World { grid, storeys, .. } = Blocks::default().generate(1).unwrap();
        let storeys = storeys.unwrap();
        let hash = grid.bounds().cells().fold(0, |hash, cell| {
            crate::random::scramble(
                hash ^ u64::from(storeys[cell]) << 1 ^ u64::from(grid.is_walkable(cell)),
            )
        });
        assert_eq!(hash, 8_014_359_235_001_260_660);
        assert_ne!(Blocks::default().generate(2).unwrap().grid, grid);
    }

    #[test]
    fn impossible_settings_are_refused() {
        for walls in [-0.1, 1.1, f64::NAN] {
            let refusal = Blocks { walls, ..Blocks::default() }.generate(1);
            assert!(matches!(refusal, Err(GenError::Range { name: "the share of walls", .. })));
        }
        let refusal = Blocks { width: 60_000, height: 60_000, ..Blocks::default() }.generate(1);
        assert!(matches!(refusal, Err(GenError::Size(_))));
    }
}
