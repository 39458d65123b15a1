//! What a caller asks for, and how it turned out.

use crate::{
    Cell, CostTable, Diagonals, End, Grid, Moves, QueryError, Size, Spot, options::Options,
};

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
    /// Apart, so that a plain query is small and allocates nothing.
    pub(crate) options: Option<Box<Options>>,
}

impl Query {
    /// A shortest eight-way path from `start` to `goal`.
    #[inline]
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        let (start, goal) = (start.into(), goal.into());
        Self {
            start,
            goal,
            moves: Moves::Eight,
            strategy: Strategy::Auto,
            wants_cells: true,
            options: None,
        }
    }

    /// A query with both ends at `cell`, for [`Finder::field`](crate::Finder::field) and
    /// [`Finder::reach`](crate::Finder::reach).
    pub fn at(cell: impl Into<Cell>) -> Self {
        let cell = cell.into();
        Self::new(cell, cell)
    }

    /// The same options between other ends.
    #[must_use]
    pub fn between(self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self { start: start.into(), goal: goal.into(), ..self }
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

    /// Sets when a diagonal step is legal.
    #[must_use]
    pub fn diagonals(self, diagonals: Diagonals) -> Self {
        self.with(|options| options.diagonals = diagonals)
    }

    /// Prices each cell at its own cost times that of its class in `table`.
    #[must_use]
    pub fn costs(self, table: &CostTable) -> Self {
        self.with(|options| options.table = Some(table.clone()))
    }

    /// Keeps to where a unit of `size` fits.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        self.with(|options| options.size = Some(size))
    }

    /// If no goal can be reached, or all are walls, leads to the reachable cell that is nearest one
    /// in a straight line, and on a tie to the cheapest. A stop that cannot be reached ends the path
    /// in the same way. With [`max_cost`](Self::max_cost), only cells within it are reachable.
    #[must_use]
    pub fn partial(self) -> Self {
        self.with(|options| options.partial = true)
    }

    /// Adds goals. The path leads to the one that is cheapest to reach.
    #[must_use]
    pub fn or_goals(self, goals: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.with(|options| options.goals.extend(goals.into_iter().map(Into::into)))
    }

    /// Adds stops, to be visited in order on the way. A repeated stop adds nothing.
    #[must_use]
    pub fn via(self, stops: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.with(|options| options.stops.extend(stops.into_iter().map(Into::into)))
    }

    /// Of the shortest paths, takes one with the fewest turns.
    #[must_use]
    pub fn fewest_turns(self) -> Self {
        self.with(|options| options.fewest_turns = true)
    }

    /// Adds `penalty` to the cost for each change of direction, except at a stop.
    #[must_use]
    pub fn turn_penalty(self, penalty: f64) -> Self {
        self.with(|options| options.turn_penalty = penalty)
    }

    /// Gives waypoints that are joined by clear lines at any angle, and the cost along those lines,
    /// which is never more than the grid path's. The cells stay those of the grid path.
    #[must_use]
    pub fn any_angle(self) -> Self {
        self.with(|options| options.any_angle = true)
    }

    /// Treats a grid path that would cost more than `limit` as no route, and searches no further.
    #[must_use]
    pub fn max_cost(self, limit: f64) -> Self {
        self.with(|options| options.limit = limit)
    }

    /// Puts the start and the goal on floors of a [`Floors`](crate::Floors).
    #[must_use]
    pub fn floors(self, start: u16, goal: u16) -> Self {
        self.with(|options| options.floors = [start, goal])
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(self.options.get_or_insert_default());
        self
    }

    /// Where the path begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The stops and then all the goals, on whichever floor.
    pub fn places(&self) -> impl Iterator<Item = Spot> {
        self.options().stops.iter().copied().chain(self.goal_spots())
    }

    /// Where it is to arrive: the first goal.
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
    /// A* that jumps between the corners of walls. Suits maps with streets, rooms and open ground,
    /// and cannot serve costs, other diagonal rules, options on turns or a paused search.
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
