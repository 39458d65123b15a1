//! Where the borders run, and the numbers of their cells.

use crate::{Cell, Grid, Rect, search::Numbering};

/// Numbers the cells of the border rows, and then those of the border columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    map: Rect,
    cells_in_rows: usize,
}

impl Lines {
    /// From one border to the next. With more, the ends of a query take longer than the rest.
    pub const APART: u16 = 32;

    #[inline]
    pub fn of(grid: &Grid) -> Self {
        let rows = usize::from(grid.height().div_ceil(Self::APART));
        Self { map: grid.bounds(), cells_in_rows: rows * usize::from(grid.width()) }
    }

    #[inline(always)]
    pub fn hold(cell: Cell) -> bool {
        cell.x.is_multiple_of(Self::APART) | cell.y.is_multiple_of(Self::APART)
    }

    /// The tile that holds `cell`, with the borders on all its sides.
    pub fn tile(self, cell: Cell) -> Rect {
        let [x, y] = [cell.x, cell.y].map(|along| along - along % Self::APART);
        Rect::new(x, y, Self::APART + 1, Self::APART + 1).grown(0, self.map)
    }

    /// Every tile, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Rect> {
        let steps = |side: u16| (0..side).step_by(Self::APART.into());
        let row = move |y| steps(self.map.width).map(move |x| self.tile(Cell::new(x, y)));
        steps(self.map.height).flat_map(row)
    }

    /// The border cells in `part`, whose top left cell is on a border row and a border column.
    pub fn within(part: Rect) -> impl Iterator<Item = Cell> {
        (part.y..part.y + part.height).flat_map(move |y| {
            let stride = if y.is_multiple_of(Self::APART) { 1 } else { Self::APART.into() };
            (part.x..part.x + part.width).step_by(stride).map(move |x| Cell::new(x, y))
        })
    }
}

impl Numbering for Lines {
    fn nodes(self) -> usize {
        let columns = usize::from(self.map.width.div_ceil(Self::APART));
        self.cells_in_rows + columns * usize::from(self.map.height)
    }

    #[inline(always)]
    fn node(self, cell: Cell) -> usize {
        let [x, y, apart] = [cell.x, cell.y, Self::APART].map(usize::from);
        let in_row = y / apart * usize::from(self.map.width) + x;
        let in_column = self.cells_in_rows + x / apart * usize::from(self.map.height) + y;
        std::hint::select_unpredictable(y % apart == 0, in_row, in_column)
    }

    fn floor(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        Self::within(self.map).filter(|&cell| grid.is_walkable(cell))
    }
}
