//! The map as a bot in a crowd finds it: each cell's exits, cost, tolls and occupant.

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Grid, Layer, Moves, Rect};

use crate::compass::{self, Move, STAY, STRAIGHT_STEPS};

/// The cost of a straight step on the cheapest common ground with no traffic.
pub const STEP: u32 = 16;
pub const DIAGONAL_STEP: u32 = 23;
/// Cells that cost more than this many steps are all as bad.
const MOST_STEPS_A_CELL: u32 = 1024;
/// The cheapest one cell in this many is too rare to set the scale of costs.
const RARE: usize = 50;

/// One cell. A wall is all zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C, align(8))]
pub struct Patch {
    /// What traffic adds to the cost of entering eastwards, southwards, westwards and northwards.
    pub tolls: [u8; 4],
    /// The map's own cost of a straight step into it.
    pub weight: u16,
    /// The legal steps from it, a bit each.
    pub exits: u8,
    pub presence: Presence,
}

/// Whether a bot stands on a cell, and which move it last wished for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presence(u8);

impl Presence {
    pub const NOBODY: Self = Self(0);
    pub const RESTING: Self = Self::heading(STAY);

    #[inline]
    pub const fn heading(wish: Move) -> Self {
        Self(wish as u8 + 1)
    }

    /// 0 for nobody, or else one more than the move.
    #[inline]
    pub const fn code(self) -> u8 {
        self.0
    }
}

impl Patch {
    /// Whether it is in a corridor, a dead end or a corner.
    #[inline]
    pub fn is_narrow(self) -> bool {
        (self.exits & STRAIGHT_STEPS).count_ones() <= 2
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ground {
    #[serde(with = "crate::sparse")]
    pub patches: Layer<Patch>,
    #[serde(with = "crate::settings::ways")]
    pub moves: Moves,
    /// The cost on the map that weighs one [`STEP`].
    unit: f64,
}

impl Ground {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let patches = Layer::filled(grid.width(), grid.height(), Patch::default());
        let mut ground = Self { patches, moves, unit: cheapest_common_cost(grid) };
        let floor = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell));
        floor.for_each(|cell| ground.survey(grid, cell));
        ground
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.patches.bounds()
    }

    /// Follows the change of `cell`, which `grid` already shows.
    pub fn repair(&mut self, grid: &Grid, cell: Cell) {
        for cell in Rect::from(cell).grown(1, self.bounds()).cells() {
            if grid.is_walkable(cell) {
                self.survey(grid, cell);
            } else {
                self.patches[cell] = Patch::default();
            }
        }
    }

    #[inline]
    fn survey(&mut self, grid: &Grid, cell: Cell) {
        let weight = (grid.cost(cell) / self.unit * f64::from(STEP) + 0.5) as u32;
        let patch = &mut self.patches[cell];
        patch.weight = weight.clamp(1, MOST_STEPS_A_CELL * STEP) as u16;
        patch.exits = compass::exits(grid, self.moves, cell);
    }

    /// The cost of the way between two cells over open, cheap ground.
    #[inline]
    pub fn span(&self, from: Cell, to: Cell) -> u32 {
        let (straight, diagonal) = compass::span(self.moves, from, to);
        straight * STEP + diagonal * DIAGONAL_STEP
    }
}

fn cheapest_common_cost(grid: &Grid) -> f64 {
    let Some(costs) = grid.costs() else { return 1.0 };
    let floor = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell));
    let mut costs: Vec<f64> = floor.map(|cell| costs[cell]).collect();
    match costs.len() {
        0 => 1.0,
        count => *costs.select_nth_unstable_by(count / RARE, f64::total_cmp).1,
    }
}
