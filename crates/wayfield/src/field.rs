//! The costs between one place and every other.

use crate::{
    Cell, Finder, Layer, Query, QueryError, Rect, Strategy,
    moves::{ahead, turned},
    options::refuse,
    search::Task,
    successors::NO_ARRIVAL,
};

/// For every cell: its cost to or from the field's origins, and the next cell towards them.
///
/// ```
/// use wayfield::{Finder, Query};
///
/// let finder = Finder::new("... ##. ...".parse()?);
/// let field = finder.field(&Query::at((0, 0)))?;
/// assert_eq!(field.cost((0, 2)), Some(6.0));
/// assert_eq!(field.next((0, 2)), Some((1, 2).into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    map: Rect,
    /// The part of the map that the cost limit leaves in question, which the layers cover.
    window: Rect,
    costs: Layer<f64>,
    arrivals: Layer<u8>,
    state: (u64, u64),
}

impl Field {
    /// The cost for `cell`, or `None` if it has no route within the limit.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        Some(self.costs[self.place(cell.into())?]).filter(|cost| cost.is_finite())
    }

    /// The neighbour of `cell` on its shortest path, on the side of the origin: the flow field.
    /// It is `None` at an origin, and where there is no route.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        let arrival = usize::from(self.arrivals[self.place(cell)?]);
        (arrival != NO_ARRIVAL).then(|| ahead(cell, turned(arrival, 4), 1))
    }

    /// Each cell that has a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.window
            .cells()
            .zip(self.costs.values().iter().copied())
            .filter(|(_, cost)| cost.is_finite())
    }

    /// What [`into_costs`](Self::into_costs) gives, unless a cost limit kept the field smaller.
    pub fn whole_costs(&self) -> Option<&Layer<f64>> {
        (self.window == self.map).then_some(&self.costs)
    }

    /// The costs of the whole map, infinite where there is none.
    pub fn into_costs(self) -> Layer<f64> {
        if self.window == self.map {
            return self.costs;
        }
        let mut costs = Layer::filled(self.map.width, self.map.height, f64::INFINITY);
        self.cells().for_each(|(cell, cost)| costs[cell] = cost);
        costs
    }

    /// Whether it was made by `finder`, with no edit since.
    pub fn is_current(&self, finder: &Finder) -> bool {
        self.state == finder.state()
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<Cell> {
        self.window
            .contains(cell)
            .then(|| Cell::new(cell.x - self.window.x, cell.y - self.window.y))
    }
}

/// Fields.
impl Finder {
    /// The cost from every cell to the nearest goal of `query`, which is made by [`Query::at`].
    ///
    /// ```
    /// let finder = wayfield::Finder::new(".....".parse()?);
    /// let field = finder.field(&wayfield::Query::at((0, 0)).or_goals([(4, 0)]))?;
    /// assert_eq!(field.into_costs().values(), [0.0, 1.0, 2.0, 1.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn field(&self, query: &Query) -> Result<Field, QueryError> {
        self.spread(query, true)
    }

    /// The cost to every cell from the nearest of the cells of `query`, which is made by
    /// [`Query::at`]. With [`Query::max_cost`] these are the cells that a unit can get to.
    ///
    /// ```
    /// use wayfield::{Finder, Moves, Query};
    ///
    /// let finder = Finder::new(".3. ... ...".parse()?);
    /// let reach = finder.reach(&Query::at((0, 0)).moves(Moves::Four).max_cost(2.0))?;
    /// assert_eq!(reach.cells().count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reach(&self, query: &Query) -> Result<Field, QueryError> {
        self.spread(query, false)
    }

    fn spread(&self, query: &Query, backward: bool) -> Result<Field, QueryError> {
        let options = query.options();
        refuse(
            (true, "a field"),
            &[
                (query.start != query.goal, "a start apart from the goal"),
                (options.partial, "a partial path"),
                (!options.stops.is_empty(), "stops"),
                (options.minds_turns(), "options on turns"),
                (options.any_angle, "any-angle waypoints"),
                (query.strategy == Strategy::Jumps, "the jump strategy"),
            ],
        )?;
        if backward {
            // The cell is the query's start too, but an error must call it the goal.
            self.with_unit(query, |unit| {
                self.check_spot(unit, crate::End::Goal, query.goal.into(), false)
            })?;
        }
        let origins: Vec<Cell> = query.goals().collect();
        let task = Task {
            limit: options.limit,
            textbook: query.strategy == Strategy::AStar,
            ..Task::flood(&origins, query.rule(), backward)
        };
        self.for_unit(query, |unit| {
            let window = unit.window(&task);
            let mut costs = Layer::filled(window.width, window.height, 0.0);
            let mut arrivals = Layer::filled(window.width, window.height, 0);
            self.with_scratch(|scratch| {
                let (flooded, width) =
                    (unit.live.flood(unit.grid(), &task, scratch), window.width.into());
                let rows = costs
                    .values_mut()
                    .chunks_mut(width)
                    .zip(arrivals.values_mut().chunks_mut(width));
                for ((costs, arrivals), y) in rows.zip(window.y..) {
                    for ((cost, arrival), x) in costs.iter_mut().zip(arrivals).zip(window.x..) {
                        let way =
                            flooded.at(Cell::new(x, y)).unwrap_or((f64::INFINITY, NO_ARRIVAL));
                        (*cost, *arrival) = (way.0, way.1 as u8);
                    }
                }
            });
            Ok(Field { map: self.grid().bounds(), window, costs, arrivals, state: self.state() })
        })
    }

    /// The part of the map that a flood cannot leave.
    pub(crate) fn window(&self, task: &Task) -> Rect {
        let steps = task.limit / self.live.cheapest_cell(self.grid()) + 1.0;
        let sources = Rect::around(task.sources.iter().copied()).expect("a flood has a source");
        sources.grown(steps as u16, self.grid().bounds())
    }
}
