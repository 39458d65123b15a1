//! Positions and rectangles on a map.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A position on a map. The origin is the top left corner, and `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(4))]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` down. A step over the top or left edge gives a
    /// coordinate of 65,535, which is off every map.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add(dx as u16), self.y.wrapping_add(dy as u16))
    }

    /// How far `other` lies to the right and down.
    #[inline]
    pub const fn delta_to(self, other: Self) -> (i32, i32) {
        (other.x as i32 - self.x as i32, other.y as i32 - self.y as i32)
    }

    /// The neighbour that lies towards `other`: the next cell on the way to a waypoint.
    #[inline]
    pub const fn step_towards(self, other: Self) -> Self {
        let (dx, dy) = self.delta_to(other);
        self.offset(dx.signum(), dy.signum())
    }
}

impl From<(u16, u16)> for Cell {
    #[inline]
    fn from((x, y): (u16, u16)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [u16; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells. A single cell converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: u16,
    /// The top row.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Rect {
    /// The rectangle whose top left cell is `(x, y)`.
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        let (dx, dy) = Cell::new(self.x, self.y).delta_to(cell);
        (dx as u32) < self.width as u32 && (dy as u32) < self.height as u32
    }

    /// The smallest rectangle that holds `cells`, or `None` if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let widen = |[left, top, right, bottom]: [u16; 4], Cell { x, y }| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] = cells.into_iter().fold([u16::MAX, u16::MAX, 0, 0], widen);
        let side = |first: u16, last: u16| Some(last.checked_sub(first)?.saturating_add(1));
        Some(Self::new(left, top, side(left, right)?, side(top, bottom)?))
    }

    /// With `margin` more cells on every side, as far as `map` has them.
    #[must_use]
    pub fn grown(self, margin: u16, map: Self) -> Self {
        let along = |start: u16, size: u16, least: u16, room: u16| {
            let first = start.saturating_sub(margin).max(least);
            let end = start.saturating_add(size).saturating_add(margin);
            (first, end.min(least.saturating_add(room)).saturating_sub(first))
        };
        let (x, width) = along(self.x, self.width, map.x, map.width);
        let (y, height) = along(self.y, self.height, map.y, map.height);
        Self::new(x, y, width, height)
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (right, bottom) =
            (self.x.saturating_add(self.width), self.y.saturating_add(self.height));
        (self.y..bottom).flat_map(move |y| (self.x..right).map(move |x| Cell::new(x, y)))
    }
}

impl From<Cell> for Rect {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }
}

impl From<(u16, u16)> for Rect {
    fn from((x, y): (u16, u16)) -> Self {
        Self::new(x, y, 1, 1)
    }
}
