//! What the cell search walks on: which steps to try from a cell, and how long they are.

use super::BUCKET_SHIFT;
use crate::{
    Cell, Grid,
    bits::Bits,
    moves::{DIAGONAL, Direction, LONGEST_LEVEL, Length, STRAIGHT},
    successors::Successors,
};

/// How a ground counts lengths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The units in a cost of 1.
    pub units: f64,
    /// The shortest straight and diagonal step.
    pub least_steps: [Length; 2],
    pub longest_step: Length,
    /// No path is longer.
    pub longest: Length,
    /// A bucket of the queue spans `1 << bucket_shift` units.
    pub bucket_shift: u32,
}

impl Scale {
    /// That of a map with no costs.
    pub const LEVEL: Self = Self {
        units: STRAIGHT as f64,
        least_steps: [STRAIGHT, DIAGONAL],
        longest_step: DIAGONAL,
        longest: LONGEST_LEVEL,
        bucket_shift: BUCKET_SHIFT,
    };

    /// A length that every way of at most `cost` stays below, rounding included.
    #[inline]
    pub fn bound(&self, cost: f64) -> Length {
        ((cost * self.units * (1.0 + 1e-9)) as Length).min(self.longest) + 1
    }
}

/// Nodes are those of the map's [`Tiling`](super::Tiling).
pub(crate) trait Ground: Copy {
    fn scale(&self) -> Scale;

    /// A bit for each direction to take from a cell that was reached in the direction `arrival`.
    fn successors(&self, cell: Cell, node: usize, arrival: usize) -> u8;

    /// Hints that `node` will soon be asked about.
    #[inline(always)]
    fn prefetch(&self, _node: usize) {}

    /// The length of the step between two nodes.
    fn step(&self, from: usize, to: usize, direction: Direction) -> Length;
}

/// A map with no costs.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    floor: &'a Bits,
    successors: &'static Successors,
}

impl<'a> Level<'a> {
    pub fn new(grid: &'a Grid, successors: &'static Successors) -> Self {
        Self { floor: grid.floor(), successors }
    }
}

impl Ground for Level<'_> {
    #[inline(always)]
    fn scale(&self) -> Scale {
        Scale::LEVEL
    }

    #[inline(always)]
    fn successors(&self, cell: Cell, _: usize, arrival: usize) -> u8 {
        self.successors[arrival][self.floor.around(self.floor.index(cell))]
    }

    #[inline(always)]
    fn step(&self, _: usize, _: usize, direction: Direction) -> Length {
        STRAIGHT + (direction % 2) as Length * (DIAGONAL - STRAIGHT)
    }
}
