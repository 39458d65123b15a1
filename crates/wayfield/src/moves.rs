//! The movement rules: which steps there are, when each is legal, and how long it is.

use crate::{
    Cell, Grid,
    successors::{self, NO_ARRIVAL, Pruning},
};

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Straight and diagonal steps. A diagonal needs both cells beside it free.
    #[default]
    Eight,
    /// Straight steps only.
    Four,
}

/// When a diagonal step is legal, by the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// Both must be floor, so no step cuts a corner.
    #[default]
    BothSidesFree,
    /// One is enough: a step may cut a corner, but not pass between two touching walls.
    OneSideFree,
    /// Neither matters.
    Always,
}

/// [`Moves`] and [`Diagonals`] together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Eight,
    Four,
    OneSideFree,
    Always,
}

impl From<Moves> for Rule {
    #[inline]
    fn from(moves: Moves) -> Self {
        match moves {
            Moves::Eight => Self::Eight,
            Moves::Four => Self::Four,
        }
    }
}

impl Rule {
    #[inline]
    pub const fn moves(self) -> Moves {
        if matches!(self, Self::Four) { Moves::Four } else { Moves::Eight }
    }

    #[inline]
    pub const fn cuts_corners(self) -> bool {
        matches!(self, Self::OneSideFree | Self::Always)
    }

    /// Whether a diagonal step is legal with `free_sides` of the two cells beside it floor.
    #[inline]
    pub const fn allows_diagonal(self, free_sides: u8) -> bool {
        match self {
            Self::Eight => free_sides == 2,
            Self::Four => false,
            Self::OneSideFree => free_sides > 0,
            Self::Always => true,
        }
    }

    /// Whether a step in `direction` is legal, given the 3×3 bits `around` a cell.
    pub const fn allows(self, around: usize, direction: Direction) -> bool {
        let free_sides = is_floor(around, turned(direction, -1)) as u8
            + is_floor(around, turned(direction, 1)) as u8;
        is_floor(around, direction)
            && (direction.is_multiple_of(2) || self.allows_diagonal(free_sides))
    }

    /// The legal steps from a floor cell, with a bit for each of the [`STEPS`].
    #[inline]
    pub fn exits(self, grid: &Grid, cell: Cell) -> u8 {
        let around = grid.floor().around(grid.floor().index(cell));
        successors::table(self, Pruning::None)[NO_ARRIVAL][around]
    }
}

/// The legal steps from a floor cell, with a bit for each of the [`STEPS`].
#[inline]
pub fn exits(grid: &Grid, moves: Moves, cell: Cell) -> u8 {
    Rule::from(moves).exits(grid, cell)
}

/// A length in whole units. On a map with no costs, a straight step has [`STRAIGHT`] of them.
pub(crate) type Length = u64;

/// With [`DIAGONAL`], a convergent of √2: two paths are ordered exactly unless they differ by
/// this many diagonal steps or more.
pub(crate) const STRAIGHT: Length = 470_832;
pub(crate) const DIAGONAL: Length = 665_857;
/// On a map with no costs, no path is longer.
pub(crate) const LONGEST_LEVEL: Length = 1 << 48;

/// An index into [`STEPS`]. Even directions are straight.
pub(crate) type Direction = usize;

/// The steps, clockwise from east.
pub const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// `direction` turned clockwise by `eighths` of a circle.
#[inline]
pub(crate) const fn turned(direction: Direction, eighths: i32) -> Direction {
    (direction as i32 + eighths) as usize & 7
}

/// The cell `steps` from `cell` in `direction`.
#[inline]
pub(crate) const fn ahead(cell: Cell, direction: Direction, steps: u32) -> Cell {
    let (dx, dy) = STEPS[direction];
    cell.offset(dx * steps as i32, dy * steps as i32)
}

/// Whether the neighbour in `direction` is floor, given the 3×3 bits `around` a cell.
#[inline]
pub(crate) const fn is_floor(around: usize, direction: Direction) -> bool {
    let (dx, dy) = STEPS[direction];
    around >> (4 + dx + 3 * dy) & 1 != 0
}

/// Whether the neighbour in the direction `diagonal` is the convex corner of a wall.
pub(crate) const fn is_wall_corner(around: usize, diagonal: Direction) -> bool {
    !is_floor(around, diagonal)
        && is_floor(around, turned(diagonal, -1))
        && is_floor(around, turned(diagonal, 1))
}

impl Moves {
    /// If canonical paths branch off `direction`, which is then a spine, where their ribs go.
    #[inline]
    pub(crate) const fn ribs_of(self, direction: Direction) -> Option<[Direction; 2]> {
        match self {
            Self::Eight if direction % 2 == 1 => {
                Some([turned(direction, -1), turned(direction, 1)])
            }
            Self::Four if direction.is_multiple_of(4) => Some([2, 6]),
            _ => None,
        }
    }

    /// The spines that have a rib in the direction `rib`.
    pub(crate) const fn spines_of(self, rib: Direction) -> [Direction; 2] {
        match self {
            Self::Eight => [turned(rib, -1), turned(rib, 1)],
            Self::Four => [0, 4],
        }
    }

    /// The directions of ribs.
    pub(crate) fn ribs(self) -> impl Iterator<Item = Direction> {
        [0, 2, 4, 6].into_iter().filter(move |&direction| self.ribs_of(direction).is_none())
    }

    /// The length of a shortest path between two cells when nothing is in the way.
    #[inline]
    pub(crate) fn span(self, from: Cell, to: Cell) -> Length {
        let (dx, dy) = (Length::from(from.x.abs_diff(to.x)), Length::from(from.y.abs_diff(to.y)));
        let saved_by_diagonal = match self {
            Self::Eight => 2 * STRAIGHT - DIAGONAL,
            Self::Four => 0,
        };
        (dx + dy) * STRAIGHT - dx.min(dy) * saved_by_diagonal
    }
}
