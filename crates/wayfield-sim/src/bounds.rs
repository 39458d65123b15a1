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

/// `rect` with `margin` more on each side, as far as it lies on `map`.
pub fn grown(rect: impl Into<Rect>, margin: u16, map: Rect) -> Rect {
    let rect = rect.into();
    let first = Cell::new(rect.x.saturating_sub(margin), rect.y.saturating_sub(margin));
    let last =
        |start: u16, size: u16, side: u16| start.saturating_add(size - 1 + margin).min(side - 1);
    let last =
        Cell::new(last(rect.x, rect.width, map.width), last(rect.y, rect.height, map.height));
    between(first, last)
}

/// The smallest rectangle that holds both.
pub fn hull(a: Rect, b: Rect) -> Rect {
    let (end_a, end_b) = (far_corner(a), far_corner(b));
    let first = Cell::new(a.x.min(b.x), a.y.min(b.y));
    between(first, Cell::new(end_a.x.max(end_b.x), end_a.y.max(end_b.y)))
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
        grown(Rect::new(tile.x * side, tile.y * side, side, side), margin, self.map)
    }

    /// `tile` and the tiles that touch it.
    pub fn around(self, tile: Cell) -> impl Iterator<Item = Cell> {
        grown(tile, 1, self.tiles()).cells()
    }
}
