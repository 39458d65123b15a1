//! What a caller asks for, and how it turned out.

use crate::{Cell, End, Grid, Moves, QueryError};

/// A request for a path. Its options combine.
///
/// ```
/// use wayfield::{Finder, Grid, Moves, Query};
///
/// let finder = Finder::new(Grid::new(8, 8)?);
/// let path = finder.query(&Query::new((0, 0), (3, 4)).moves(Moves::Four))?;
/// assert_eq!(path.map(|path| path.cost()), Some(7.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    pub(crate) moves: Moves,
    pub(crate) strategy: Strategy,
    pub(crate) wants_cells: bool,
}

impl Query {
    /// A shortest eight-way path from `start` to `goal`.
    #[inline]
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        let (start, goal) = (start.into(), goal.into());
        Self { start, goal, moves: Moves::Eight, strategy: Strategy::Auto, wants_cells: true }
    }

    /// Sets the movement rule.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Chooses the search. The cost is the same with each.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Leaves [`Path::cells`](crate::Path::cells) empty, which saves writing them.
    #[must_use]
    pub fn waypoints_only(self) -> Self {
        Self { wants_cells: false, ..self }
    }

    /// Where the path begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it is to arrive.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    #[inline]
    pub(crate) fn check(&self, grid: &Grid) -> Result<(), QueryError> {
        check_end(grid, End::Start, self.start)?;
        check_end(grid, End::Goal, self.goal)
    }
}

#[inline]
pub(crate) fn check_end(grid: &Grid, end: End, cell: Cell) -> Result<(), QueryError> {
    if grid.is_walkable(cell) {
        Ok(())
    } else if grid.bounds().contains(cell) {
        Err(QueryError::Wall { end, cell })
    } else {
        Err(QueryError::OffMap { end, cell, width: grid.width(), height: grid.height() })
    }
}

/// The search that answers a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The fastest for the map.
    #[default]
    Auto,
    /// Plain A*, which looks at every neighbour of every cell: the one to watch.
    AStar,
    /// A* over cells that follows one of each set of equal paths. Suits maps full of small walls.
    Canonical,
    /// A* that jumps between the corners of walls. Suits maps with streets, rooms and open ground.
    Jumps,
}

/// How a query turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// The path leads to the goal.
    Found,
    /// The goal cannot be reached, and the path leads as close to it as possible.
    Partial,
    /// No path does, and the path is left empty.
    Unreachable,
}
