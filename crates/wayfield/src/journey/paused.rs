//! A search that is spread over several frames.

use crate::{
    Finder, Outcome, Path, Query, QueryError, Scratch, Strategy, options::refuse, search::Pace,
};

/// A search that runs a few steps at a time. It borrows nothing, so it can wait in a game's state.
///
/// ```
/// use wayfield::{Finder, Grid, Query, Search};
///
/// let finder = Finder::new(Grid::new(99, 99)?);
/// let mut search = Search::new(Query::new((0, 0), (98, 0)));
/// while search.advance(&finder, 10)?.is_none() {
///     // Draw a frame.
/// }
/// assert_eq!(search.path().map(|path| path.cost()), Some(98.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    query: Query,
    scratch: Scratch,
    path: Path,
    is_underway: bool,
    /// The identities and revisions of the finder and the unit's, from the first step on.
    maps: Option<[(u64, u64); 2]>,
    outcome: Option<Outcome>,
}

impl Search {
    /// A search that has taken no step yet.
    pub fn new(query: Query) -> Self {
        let (scratch, path) = Default::default();
        Self { query, scratch, path, is_underway: false, maps: None, outcome: None }
    }

    /// Starts afresh on `query`, keeping the memory.
    pub fn restart(&mut self, query: Query) {
        (self.query, self.maps, self.outcome) = (query, None, None);
    }

    /// What it searches for.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Takes up to `steps` cells from the queue. Gives the outcome once there is one.
    ///
    /// After an edit, or on another finder, it fails with [`QueryError::Stale`] until restarted.
    pub fn advance(
        &mut self,
        finder: &Finder,
        steps: usize,
    ) -> Result<Option<Outcome>, QueryError> {
        if self.maps.is_some_and(|maps| maps[0] != finder.state()) {
            return Err(QueryError::Stale);
        }
        refuse(
            (self.query.strategy == Strategy::Jumps, "the jump strategy"),
            &[(true, "a paused search")],
        )?;
        self.outcome = finder.for_unit(&self.query, |unit| {
            let maps = [finder.state(), unit.state()];
            // The unit's finder may have been forgotten and built again, with other tables.
            if self.maps.replace(maps) != Some(maps) {
                self.scratch.journey.begin();
                self.path.clear();
                self.is_underway = false;
            } else if self.outcome.is_some() {
                return Ok(self.outcome);
            }
            let mut pace =
                Pace { steps_left: steps, is_underway: self.is_underway, may_pause: true };
            let outcome =
                unit.pursue(&mut self.scratch, &self.query, &mut self.path, &mut pace, &mut ());
            self.is_underway = pace.is_underway;
            outcome.inspect_err(|_| self.maps = None)
        })?;
        Ok(self.outcome)
    }

    /// The path, once the search has ended with one.
    pub fn path(&self) -> Option<&Path> {
        self.outcome.filter(|&outcome| outcome != Outcome::Unreachable).map(|_| &self.path)
    }
}
