//! One search, described apart from the algorithm that runs it.

use crate::{Cell, moves::Rule};

/// A search from some cells to one cell, or to all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task<'a> {
    pub sources: &'a [Cell],
    /// With none, the search floods all that is within the limit.
    pub target: Option<Cell>,
    /// Whether the unit walks towards the sources, and so pays for the cells that steps leave.
    pub backward: bool,
    pub rule: Rule,
    /// No way that costs more is of use.
    pub limit: f64,
    /// Whether to look at every neighbour, one cell at a time.
    pub textbook: bool,
    /// Whether to go on past the target, along every way to it that is within the limit.
    pub is_thorough: bool,
}

impl<'a> Task<'a> {
    pub fn flood(sources: &'a [Cell], rule: Rule, backward: bool) -> Self {
        Self {
            sources,
            target: None,
            backward,
            rule,
            limit: f64::INFINITY,
            textbook: false,
            is_thorough: false,
        }
    }
}

/// How far a search may run before it pauses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// The cells that may still be taken from the queue.
    pub steps_left: usize,
    /// Whether the scratch holds this search, paused.
    pub is_underway: bool,
    pub may_pause: bool,
}

impl Pace {
    pub const AT_ONCE: Self = Self { steps_left: usize::MAX, is_underway: false, may_pause: false };

    /// Notes whether the next call carries on with this search, and passes `ending` on.
    pub fn ended(&mut self, ending: Ending) -> Ending {
        self.is_underway = ending == Ending::Paused;
        ending
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// `Scratch::stops` holds a shortest path, in the order in which the unit walks it.
    Found,
    /// All that is within the limit has been seen.
    Exhausted,
    Paused,
}

impl Ending {
    pub fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Exhausted }
    }
}
