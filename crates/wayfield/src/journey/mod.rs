//! Answers a query with options, as a journey: one leg to each stop, and one to the nearest goal.
//!
//! All that a journey has done so far lies in the [`Scratch`] and the [`Path`], so it can pause.

mod leg;
mod paused;

use std::mem;

use crate::{
    Cell, End, Finder, Grid, Observer, Outcome, Path, Query, QueryError, Scratch, Size, Spot,
    Strategy,
    areas::Nearest,
    options::refuse,
    query::check_end,
    search::{Ending, Pace},
    sight,
};
use leg::{Leg, Stage};
pub use paused::Search;

/// How far a journey has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    legs_done: usize,
    /// The cost of those legs on the grid.
    spent: f64,
    stage: Stage,
    /// The cells at any of which the present leg may end.
    ends: Nearest,
    /// Whether those fall short of where the leg was to go.
    falls_short: bool,
    best_stops: Vec<Cell>,
    leg_path: Path,
}

impl Finder {
    /// Tells what is wrong with `query`, if anything, with no search.
    pub fn check(&self, query: &Query) -> Result<(), QueryError> {
        self.for_unit(query, |_| Ok(()))
    }

    /// The map as the unit of `query` finds it: wall wherever it does not fit or may not go, and
    /// with the costs of its table.
    pub fn grid_for(&self, query: &Query) -> Result<Grid, QueryError> {
        query.check_options()?;
        let unit = self.units.finder(self.grid(), query.options());
        Ok(unit.as_deref().unwrap_or(self).grid().clone())
    }

    /// As [`area`](Self::area), for the unit and the diagonal rule of `query`.
    pub fn areas_for_query(&self, query: &Query) -> impl Fn(Cell) -> Option<crate::Area> {
        let (unit, rule) = (self.units.finder(self.grid(), query.options()), query.rule());
        move |cell| {
            let unit = unit.as_deref().unwrap_or(self);
            unit.grid().is_walkable(cell).then(|| unit.areas_for(rule).of(cell))
        }
    }

    /// Calls `work` with the finder of the unit that `query` is for, once the query is found sound.
    pub(crate) fn for_unit<T>(
        &self,
        query: &Query,
        work: impl FnOnce(&Self) -> Result<T, QueryError>,
    ) -> Result<T, QueryError> {
        query.check_options()?;
        let (unit, options) = (self.units.finder(self.grid(), query.options()), query.options());
        let unit = unit.as_deref().unwrap_or(self);
        self.check_spot(unit, End::Start, query.start_spot(), false)?;
        options
            .stops
            .iter()
            .try_for_each(|&stop| self.check_spot(unit, End::Stop, stop, options.partial))?;
        query
            .goal_spots()
            .try_for_each(|goal| self.check_spot(unit, End::Goal, goal, options.partial))?;
        let jumps = (query.strategy == Strategy::Jumps, "the jump strategy");
        refuse(jumps, &[(unit.grid().costs().is_some(), "cell costs")])?;
        work(unit)
    }

    #[inline]
    pub(crate) fn check_spot(
        &self,
        unit: &Self,
        end: End,
        spot: Spot,
        may_be_closed: bool,
    ) -> Result<(), QueryError> {
        let Spot { cell, floor } = spot;
        if floor > 0 {
            return Err(QueryError::NoFloor { end, floor, top: 0 });
        }
        if unit.grid().is_walkable(cell) || may_be_closed && self.grid().bounds().contains(cell) {
            return Ok(());
        }
        check_end(self.grid(), end, cell).and(Err(QueryError::Closed { end, cell }))
    }

    /// Answers any query in one go.
    pub(crate) fn journey(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        path: &mut Path,
        observer: &mut impl Observer,
    ) -> Result<Outcome, QueryError> {
        self.for_unit(query, |unit| {
            scratch.journey.begin();
            let outcome = unit.pursue(scratch, query, path, &mut { Pace::AT_ONCE }, observer)?;
            Ok(outcome.expect("the search has no limit on its steps"))
        })
    }

    /// Carries on with the journey in `scratch`, on the unit's own finder. `None` means paused.
    fn pursue(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        path: &mut Path,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Result<Option<Outcome>, QueryError> {
        let mut journey = mem::take(&mut scratch.journey);
        let outcome = loop {
            let leg = Leg::of(self, query, &journey);
            match leg.search(&mut journey, scratch, pace, observer) {
                Ending::Paused => break None,
                Ending::Exhausted => break Some(Outcome::Unreachable),
                Ending::Found => journey.add_leg(self, query, &scratch.stops, path),
            }
            if journey.falls_short {
                break Some(Outcome::Partial);
            } else if journey.legs_done > query.options().stops.len() {
                break Some(Outcome::Found);
            }
        };
        scratch.journey = journey;
        path.is_partial = outcome == Some(Outcome::Partial);
        let overflows = path.cost() == f64::INFINITY;
        if overflows || outcome == Some(Outcome::Unreachable) {
            path.clear();
        }
        if overflows { Err(QueryError::Overflow) } else { Ok(outcome) }
    }
}

impl Journey {
    fn begin(&mut self) {
        (self.legs_done, self.spent, self.stage, self.falls_short) = (0, 0.0, Stage::Aiming, false);
    }

    /// Makes `path` longer by the leg through `stops`.
    fn add_leg(&mut self, finder: &Finder, query: &Query, stops: &[Cell], path: &mut Path) {
        let (grid, options) = (finder.grid(), query.options());
        let leg = if self.legs_done == 0 { &mut *path } else { &mut self.leg_path };
        leg.trace(stops, query.moves, query.wants_cells);
        if grid.costs().is_some() {
            leg.cost = sight::cost_along(grid, &leg.waypoints);
        }
        leg.cost += options.turn_penalty * leg.waypoints.len().saturating_sub(2) as f64;
        self.spent += leg.cost;
        if options.any_angle {
            let is_wide = options.size.is_some_and(|size| size != Size::Radius(0.0));
            sight::straighten(grid, &mut leg.waypoints, is_wide);
            leg.cost = leg.cost.min(sight::cost_along(grid, &leg.waypoints));
        }
        if self.legs_done > 0 {
            path.append(&self.leg_path);
        }
        (self.legs_done, self.stage) = (self.legs_done + 1, Stage::Aiming);
    }
}
