//! Costs without their paths, one at a time or as a table.

use crate::{
    Cell, End, Finder, Outcome, Query, QueryError, Scratch,
    moves::{Length, STRAIGHT},
    parallel::{self, Borrowed},
    query::check_end,
};

/// A flood of the whole map takes about as long as this many searches over cells.
const LEAST_GOALS_FOR_A_FLOOD: usize = 24;

fn cost_of(length: Option<Length>) -> Option<f64> {
    length.map(|length| length as f64 / STRAIGHT as f64)
}

/// Costs without their paths. On a [prepared](Self::prepare) map these are quicker than paths.
impl Finder {
    /// The cost of a shortest eight-way path, or `None` if there is no route.
    ///
    /// ```
    /// let finder = wayfield::Finder::new(".3.".parse()?);
    /// assert_eq!(finder.distance((0, 0), (2, 0))?, Some(4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Option<f64>, QueryError> {
        self.distance_with(self.borrow_scratch().get(), &Query::new(start, goal))
    }

    /// The cost of the whole path that `query` asks for, reusing the caller's memory.
    pub fn distance_with(
        &self,
        scratch: &mut Scratch,
        query: &Query,
    ) -> Result<Option<f64>, QueryError> {
        if let Some(hubs) = self.hubs_for(query).filter(|_| query.options.is_none()) {
            query.check(self.grid())?;
            return Ok(cost_of(hubs.distance(query.start, query.goal, &mut scratch.hubs)));
        }
        let mut path = std::mem::take(&mut scratch.unwanted_path);
        let outcome = self.find_with(scratch, &query.clone().waypoints_only(), &mut path);
        let cost = path.cost();
        scratch.unwanted_path = path;
        Ok((outcome? == Outcome::Found).then_some(cost))
    }

    /// A row for each start, with its cost to each goal, on all cores. The movement rule and the
    /// other options are those of `like`.
    ///
    /// ```
    /// use wayfield::{Cell, Finder, Query};
    ///
    /// let mut finder = Finder::new("....#.".parse()?);
    /// finder.prepare();
    /// let [a, b, c] = [0, 3, 5].map(|x| Cell::new(x, 0));
    /// let table = finder.distance_table(&[a, b], &[b, c], &Query::at(a))?;
    /// assert_eq!(table, [[Some(3.0), None], [Some(0.0), None]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance_table(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        like: &Query,
    ) -> Result<Vec<Vec<Option<f64>>>, QueryError> {
        if let Some(hubs) = self.hubs_for(like).filter(|_| like.options.is_none()) {
            starts.iter().try_for_each(|&start| check_end(self.grid(), End::Start, start))?;
            goals.iter().try_for_each(|&goal| check_end(self.grid(), End::Goal, goal))?;
            return Ok(hubs.distances(starts, goals, cost_of));
        }
        let floods = goals.len() >= LEAST_GOALS_FOR_A_FLOOD
            && !self.with_unit(like, |unit| unit.is_quick(like));
        let row_of = |scratch: &mut Borrowed<Scratch>, &start: &Cell| {
            // Options that a field refuses, and faults, are left to the single queries.
            if floods
                && like.options().goals.is_empty()
                && let Ok(field) = self.reach(&like.clone().between(start, start))
            {
                let checked = |&goal| {
                    self.check(&like.clone().between(start, goal)).map(|()| field.cost(goal))
                };
                return goals.iter().map(checked).collect();
            }
            goals
                .iter()
                .map(|&goal| self.distance_with(scratch.get(), &like.clone().between(start, goal)))
                .collect()
        };
        let rows: Vec<Result<_, _>> = parallel::map_with(starts, || self.borrow_scratch(), row_of);
        rows.into_iter().collect()
    }
}
