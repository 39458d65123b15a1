//! Places on the floors of a world, and the ways between them.

use std::fmt;

use crate::Cell;

/// A cell on a floor. A bare cell, or `(x, y)`, is on floor 0; `(x, y, floor)` names its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    /// Counted from 0.
    pub floor: u16,
    /// The cell on that floor.
    pub cell: Cell,
}

impl Spot {
    /// `cell` on `floor`.
    pub fn new(cell: impl Into<Cell>, floor: u16) -> Self {
        Self { floor, cell: cell.into() }
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::new(cell, 0)
    }
}

impl From<(u16, u16)> for Spot {
    fn from(cell: (u16, u16)) -> Self {
        Self::new(cell, 0)
    }
}

impl From<(u16, u16, u16)> for Spot {
    fn from((x, y, floor): (u16, u16, u16)) -> Self {
        Self::new((x, y), floor)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.floor {
            0 => self.cell.fmt(f),
            floor => write!(f, "{} on floor {floor}", self.cell),
        }
    }
}

/// Stairs, a lift or a portal. Taking it costs its own cost, and not that of the cell it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it is entered.
    pub from: Spot,
    /// Where it leads.
    pub to: Spot,
    /// Finite, and 0 or more.
    pub cost: f64,
    /// Whether it also leads back.
    pub two_way: bool,
}

impl Link {
    /// A link that leads there and back.
    pub fn two_way(from: impl Into<Spot>, to: impl Into<Spot>, cost: f64) -> Self {
        Self { from: from.into(), to: to.into(), cost, two_way: true }
    }

    /// A link that leads only from `from` to `to`.
    pub fn one_way(from: impl Into<Spot>, to: impl Into<Spot>, cost: f64) -> Self {
        Self { two_way: false, ..Self::two_way(from, to, cost) }
    }
}
