//! Chooses where a finder's queries run: with the GIL, without it, or on another thread.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use rayon::prelude::*;
use wayfield::{Outcome, Query, QueryError, Scratch};

use super::Finder;
use crate::{
    convert::invalid,
    path::Route,
    threads::{Stop, interruptible},
};

/// No search of a map up to this size takes long enough to need Ctrl-C, and a thread may keep its
/// scratch, which spares each new finder the page faults.
const SMALL_MAP: usize = 1 << 21;
/// While another thread is busy, taking the GIL back costs 5 ms. Queries below this keep it.
const QUICK: Duration = Duration::from_micros(100);
/// How many quick queries in a row show that the next will be quick.
const PROOF: u32 = 32;
/// A batch of so many quick queries still needs no Ctrl-C.
const SHORT_BATCH: usize = 2048;
/// Fewer quick queries than this are not worth waking another thread for.
const QUICK_PER_TASK: usize = 32;

/// How many plain queries in a row have been quick.
#[derive(Default)]
pub struct Streak(AtomicU32);

impl Streak {
    fn is_long(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= PROOF
    }

    fn note(&self, queries: usize, time: Duration) {
        let before = self.0.load(Ordering::Relaxed);
        let is_quick = time <= QUICK.saturating_mul(queries as u32);
        let now = if is_quick { before.saturating_add(queries as u32).min(PROOF) } else { 0 };
        self.0.store(now, Ordering::Relaxed);
    }

    pub fn end(&self) {
        self.0.store(0, Ordering::Relaxed);
    }
}

type Memory = Box<(Scratch, wayfield::Path)>;

thread_local! {
    static MEMORY: Cell<Option<Memory>> = const { Cell::new(None) };
}

#[inline]
fn with_memory<T>(work: impl FnOnce(&mut Scratch, &mut wayfield::Path) -> T) -> T {
    MEMORY.with(|spare| {
        let mut memory = spare.take().unwrap_or_default();
        let result = work(&mut memory.0, &mut memory.1);
        spare.set(Some(memory));
        result
    })
}

/// One way to answer a query.
pub type Answer<T> = fn(&wayfield::Finder, &Query) -> Result<T, QueryError>;

#[inline]
pub fn route(finder: &wayfield::Finder, query: &Query) -> Result<Option<Route>, QueryError> {
    if finder.grid().cell_count() > SMALL_MAP {
        return Ok(finder.query(query)?.as_ref().map(Route::new));
    }
    with_memory(|scratch, path| {
        let outcome = finder.find_with(scratch, query, path)?;
        Ok((outcome != Outcome::Unreachable).then(|| Route::new(path)))
    })
}

#[inline]
pub fn distance(finder: &wayfield::Finder, query: &Query) -> Result<Option<f64>, QueryError> {
    if finder.grid().cell_count() > SMALL_MAP {
        let path = finder.query(&query.clone().waypoints_only())?;
        return Ok(path.filter(|path| !path.is_partial()).map(|path| path.cost()));
    }
    with_memory(|scratch, _| finder.distance_with(scratch, query))
}

impl Finder {
    /// Runs work whose time follows the size of the map.
    pub(super) fn over_map<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&wayfield::Finder) -> T + Send + 'static,
    ) -> PyResult<T> {
        if usize::from(self.map.width) * usize::from(self.map.height) <= SMALL_MAP {
            return Ok(self.engine.read(py, work));
        }
        self.at_length(py, |finder, _| work(finder))
    }

    /// Runs work that may take any time.
    pub fn at_length<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&wayfield::Finder, &Stop) -> T + Send + 'static,
    ) -> PyResult<T> {
        let engine = Arc::clone(&self.engine);
        interruptible(py, move |stop| engine.read_detached(|finder| work(finder, stop)))
    }

    #[inline]
    pub(super) fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        (query, is_plain): (Query, bool),
        answer: Answer<T>,
    ) -> PyResult<T> {
        let timed = move |finder: &wayfield::Finder| {
            let began = Instant::now();
            (answer(finder, &query), began.elapsed())
        };
        let streak = &self.streaks[usize::from(is_plain)];
        let (result, time) = match (streak.is_long(), is_plain) {
            (true, true) => self.engine.peek(py, timed),
            (true, false) => self.engine.read(py, timed),
            _ => self.over_map(py, timed)?,
        };
        streak.note(1, time);
        result.map_err(invalid)
    }

    /// The answers to `count` queries, in order, on all cores. An error names the first bad one.
    pub(super) fn ask_many<T: Send + Default + 'static>(
        &self,
        py: Python<'_>,
        (count, is_plain): (usize, bool),
        query: impl Fn(usize) -> Query + Send + Sync + 'static,
        answer: Answer<T>,
    ) -> PyResult<Vec<T>> {
        let streak = &self.streaks[usize::from(is_plain)];
        let (is_quick, began) = (is_plain && streak.is_long(), Instant::now());
        let work = move |finder: &wayfield::Finder, stop: &Stop| {
            let first_bad = std::sync::Mutex::new(None);
            let one = |index| match stop.is_asked() {
                true => T::default(),
                false => answer(finder, &query(index)).unwrap_or_else(|error| {
                    let mut first = first_bad.lock().expect("nothing panics while it is held");
                    if first.as_ref().is_none_or(|&(earlier, _)| index < earlier) {
                        *first = Some((index, error));
                    }
                    T::default()
                }),
            };
            let least = if is_quick { QUICK_PER_TASK } else { 1 };
            let answers: Vec<T> = (0..count).into_par_iter().with_min_len(least).map(one).collect();
            first_bad.into_inner().ok().flatten().map_or(Ok(answers), Err)
        };
        let answers = if is_quick && count <= SHORT_BATCH {
            self.engine.read(py, |finder| work(finder, &Stop::default()))
        } else {
            self.at_length(py, work)?
        };
        streak.note(count, began.elapsed());
        answers.map_err(|(index, error)| invalid(format!("query {index}: {error}")))
    }
}
