//! Numbers the cells so that neighbours lie close in memory, whichever way a search spreads.

use crate::{Cell, Grid};

/// Gives each cell its *node*: in bands of 16 rows, and within a band in columns 2 cells wide.
/// A cache line then holds a small block of cells, and a page a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    band: usize,
    bands: usize,
}

impl Tiling {
    #[inline]
    pub fn of(grid: &Grid) -> Self {
        let (width, height) = (usize::from(grid.width()), usize::from(grid.height()));
        Self { band: width.next_multiple_of(2) * 16, bands: height.div_ceil(16) }
    }

    /// One more than the greatest node.
    #[inline]
    pub fn nodes(self) -> usize {
        self.band * self.bands
    }

    #[inline(always)]
    pub fn node(self, cell: Cell) -> usize {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        y / 16 * self.band + x / 2 * 32 + y % 16 * 2 + x % 2
    }
}
