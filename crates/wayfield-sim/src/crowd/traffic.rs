//! What the crowd has lately done on each cell, and the tolls that follow from it.
//!
//! A busy cell is dear, so routes spread out, and dearest against the flow, so narrow passages
//! become one-way. Where four-way bots are many, rows and columns are also cheaper in one direction
//! and the other by turns, so that a packed crowd moves in files that pass each other.

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Layer, Moves, Rect};

use super::ground::Ground;
use crate::{
    bounds::Tiling,
    compass::{Move, STAY},
    prefetch::prefetch,
};

/// The count of something that happens in every tick.
const ALWAYS: u32 = 1 << 14;
/// A count fades by one part in this many, this many times within the traffic's memory.
const FADES: u32 = 8;
/// The most ticks within that memory in which the bots are counted.
const COUNTED_TICKS: u32 = 128;

// The tolls, in sixteenths of a step, of a cell on which in every tick there is a bot that...
/// ...comes the other way.
const ONCOMING_TOLL: u32 = 96;
/// ...goes across.
const CROSSING_TOLL: u32 = 32;
/// ...goes the same way.
const FOLLOWING_TOLL: u32 = 64;
/// ...has nowhere to go.
const RESTING_TOLL: u32 = 8;
/// ...goes anywhere, for entering against the direction of the row or column.
const WRONG_WAY_TOLL: u32 = 48;

/// Fading counts of the bots on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    /// Those that wished to go east, south, west and north. A diagonal is half of each of two.
    heading: [u16; 4],
    resting: u16,
}

impl Tally {
    #[inline]
    fn fade(&mut self) {
        let fade = |count: u16| count - count.div_ceil(FADES as u16);
        *self = Self { heading: self.heading.map(fade), resting: fade(self.resting) };
    }

    #[inline]
    fn tolls(self, cell: Cell, moves: Moves) -> [u8; 4] {
        let heading = |side: usize| u32::from(self.heading[side & 3]);
        // Eight-way bots slip past each other diagonally, and files would only slow them.
        let busy = if moves == Moves::Four { (0..4).map(heading).sum() } else { 0 };
        let wrong_way = WRONG_WAY_TOLL * busy;
        let (odd_row, odd_column) = (cell.y % 2 == 1, cell.x % 2 == 1);
        let is_wrong_way = [!odd_row, odd_column, odd_row, !odd_column];
        std::array::from_fn(|side| {
            let toll = FOLLOWING_TOLL * heading(side)
                + CROSSING_TOLL * (heading(side + 1) + heading(side + 3))
                + ONCOMING_TOLL * heading(side + 2)
                + RESTING_TOLL * u32::from(self.resting)
                + wrong_way * u32::from(is_wrong_way[side]);
            (toll / ALWAYS).min(u8::MAX.into()) as u8
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Traffic {
    #[serde(with = "crate::sparse")]
    tallies: Layer<Tally>,
    blocks: Tiling,
    /// For each block, whether any of its counts is above zero.
    used: Vec<bool>,
    /// For each block, the sum of its tolls.
    toll_sums: Vec<u32>,
    /// The bots are counted in one of this many ticks.
    sampling: u32,
    /// What one tick adds to a count.
    increment: u16,
    /// The ticks from one fading of a block to the next.
    period: u32,
}

impl Traffic {
    /// Counts that reach back about `memory` ticks, which is a power of two.
    pub fn new(map: Rect, blocks: Tiling, memory: u32) -> Self {
        Self {
            tallies: Layer::filled(map.width, map.height, Tally::default()),
            blocks,
            used: vec![false; blocks.count()],
            toll_sums: vec![0; blocks.count()],
            increment: (ALWAYS / memory.min(COUNTED_TICKS)) as u16,
            sampling: memory.div_ceil(COUNTED_TICKS),
            period: memory / FADES,
        }
    }

    /// Whether the bots are to be counted in `tick`.
    pub fn counts(&self, tick: u64) -> bool {
        tick.is_multiple_of(self.sampling.into())
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch(self.tallies.values(), self.tallies.index_of(cell));
    }

    /// Counts a bot on `cell`. No count overflows, as a cell has one bot at most in each tick.
    #[inline]
    pub fn record(&mut self, cell: Cell, wish: Move) {
        self.used[self.blocks.number(self.blocks.tile_of(cell))] = true;
        let tally = &mut self.tallies[cell];
        if wish == STAY {
            tally.resting += self.increment;
        } else {
            tally.heading[wish / 2] += self.increment / 2;
            tally.heading[wish.div_ceil(2) & 3] += self.increment / 2;
        }
    }

    /// Sets the tolls of the blocks whose turn it is, and fades their counts.
    pub fn levy(&mut self, tick: u64, ground: &mut Ground) {
        for block in super::turn(tick, self.period, self.used.len()) {
            if self.used[block] {
                self.levy_block(block, ground);
            }
        }
    }

    fn levy_block(&mut self, block: usize, ground: &mut Ground) {
        let rect = self.blocks.cells(self.blocks.numbered(block), 0);
        let (mut sum, mut used) = (0, false);
        for y in rect.y..rect.y + rect.height {
            let start = self.tallies.index_of(Cell::new(rect.x, y));
            let row = start..start + usize::from(rect.width);
            let patches = &mut ground.patches.values_mut()[row.clone()];
            for ((tally, patch), x) in
                self.tallies.values_mut()[row].iter_mut().zip(patches).zip(rect.x..)
            {
                if *tally != Tally::default() {
                    patch.tolls = tally.tolls(Cell::new(x, y), ground.moves);
                    tally.fade();
                    sum += patch.tolls.iter().map(|&toll| u32::from(toll)).sum::<u32>();
                    used = true;
                }
            }
        }
        (self.toll_sums[block], self.used[block]) = (sum, used);
    }

    /// The sum of the tolls in `block` and the blocks that touch it.
    pub fn tolls_around(&self, block: Cell) -> u32 {
        self.blocks.around(block).map(|block| self.toll_sums[self.blocks.number(block)]).sum()
    }
}
