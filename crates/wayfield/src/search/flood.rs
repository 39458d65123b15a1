//! Reads what a flood has left in the scratch.

use super::{Numbering, Scale, Scratch, Tiling};
use crate::{Cell, Grid, moves::Length};

/// The cheapest way to each cell within a flood's limit.
pub(crate) struct Flooded<'a> {
    grid: &'a Grid,
    scratch: &'a Scratch,
    /// The cell search's units in a cost of 1, and its bound; `None` after the search by floats.
    counted: Option<(f64, Length)>,
}

impl<'a> Flooded<'a> {
    pub fn new(grid: &'a Grid, scratch: &'a Scratch, scale: Option<Scale>, limit: f64) -> Self {
        Self { grid, scratch, counted: scale.map(|scale| (scale.units, scale.bound(limit))) }
    }

    /// The cost and the arrival at `cell`, if it was reached.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Option<(f64, usize)> {
        let Some((units, bound)) = self.counted else {
            return self.scratch.ways.cheapest(self.grid, cell);
        };
        let label = self.scratch.labels.get(Tiling::of(self.grid).node(cell));
        (label.length() < bound).then(|| (label.length() as i64 as f64 / units, label.arrival()))
    }
}
