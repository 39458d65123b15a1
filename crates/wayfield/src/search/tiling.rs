//! Numbers the cells so that neighbours lie close in memory, whichever way a search spreads.

use crate::{Cell, Grid, Layer};

/// Gives some or all of a map's cells a number each, their *node*.
pub(crate) trait Numbering: Copy + Sync {
    /// One more than the greatest node.
    fn nodes(self) -> usize;

    fn node(self, cell: Cell) -> usize;

    /// The floor cells that have a node.
    fn floor(self, grid: &Grid) -> impl Iterator<Item = Cell>;
}

/// Numbers every cell: in bands of 16 rows, and within a band in columns 2 cells wide.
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

    /// Adds to `nodes` the `item` for each value of `layer`. Spare nodes repeat the last row and column.
    #[inline]
    pub fn lay_out<V, T>(self, layer: &Layer<V>, nodes: &mut Vec<T>, item: impl Fn(&V) -> T) {
        let [width, height] = [layer.width(), layer.height()].map(usize::from);
        for band in 0..self.bands {
            let rows: [&[V]; 16] = std::array::from_fn(|y| {
                &layer.values()[(band * 16 + y).min(height - 1) * width..][..width]
            });
            for left in (0..width).step_by(2) {
                let columns = [left, (left + 1).min(width - 1)];
                nodes.extend((0..32).map(|place| item(&rows[place / 2][columns[place % 2]])));
            }
        }
    }
}

impl Numbering for Tiling {
    #[inline]
    fn nodes(self) -> usize {
        self.band * self.bands
    }

    fn floor(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        grid.floor().ones()
    }

    #[inline(always)]
    fn node(self, cell: Cell) -> usize {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        y / 16 * self.band + x / 2 * 32 + y % 16 * 2 + x % 2
    }
}
