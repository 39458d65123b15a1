//! Arithmetic on rectangles.

use wayfield::{Cell, Rect};

/// The last cell of a rectangle that is not empty.
pub fn far_corner(rect: Rect) -> Cell {
    Cell::new(rect.x + rect.width - 1, rect.y + rect.height - 1)
}

/// The rectangle from `first` to `last`, both included.
pub fn between(first: Cell, last: Cell) -> Rect {
    Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
}

/// The smallest rectangle that holds both.
pub fn hull(a: Rect, b: Rect) -> Rect {
    let corners = [a, b].map(|rect| [Cell::new(rect.x, rect.y), far_corner(rect)]);
    Rect::around(corners.into_iter().flatten()).expect("there are four corners")
}

/// The cell of `rect` that is nearest to `cell`.
#[inline]
pub fn nearest(rect: Rect, cell: Cell) -> Cell {
    let last = far_corner(rect);
    Cell::new(cell.x.clamp(rect.x, last.x), cell.y.clamp(rect.y, last.y))
}

/// A map cut into squares, each named by its column and row.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Tiling {
    map: Rect,
    shift: u32,
}

impl Tiling {
    /// `side` is a power of two.
    pub fn new(map: Rect, side: u16) -> Self {
        Self { map, shift: side.ilog2() }
    }

    /// All the tiles.
    pub fn tiles(self) -> Rect {
        self.tiles_over(self.map)
    }

    pub fn count(self) -> usize {
        usize::from(self.tiles().width) * usize::from(self.tiles().height)
    }

    #[inline]
    pub fn tile_of(self, cell: Cell) -> Cell {
        Cell::new(cell.x >> self.shift, cell.y >> self.shift)
    }

    /// The tiles that share a cell with `rect`.
    pub fn tiles_over(self, rect: Rect) -> Rect {
        between(self.tile_of(Cell::new(rect.x, rect.y)), self.tile_of(far_corner(rect)))
    }

    /// The place of `tile` in reading order.
    #[inline]
    pub fn number(self, tile: Cell) -> usize {
        usize::from(tile.y) * usize::from(self.tiles().width) + usize::from(tile.x)
    }

    pub fn numbered(self, number: usize) -> Cell {
        let columns = usize::from(self.tiles().width);
        Cell::new((number % columns) as u16, (number / columns) as u16)
    }

    /// The cells of `tile` and those within `margin` of it.
    pub fn cells(self, tile: Cell, margin: u16) -> Rect {
        let side = 1 << self.shift;
        Rect::new(tile.x * side, tile.y * side, side, side).grown(margin, self.map)
    }

    /// `tile` and the tiles that touch it.
    pub fn around(self, tile: Cell) -> impl Iterator<Item = Cell> {
        Rect::from(tile).grown(1, self.tiles()).cells()
    }
}
