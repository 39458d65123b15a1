//! Tells the caller how far preparing has come, and lets them stop it.

use std::ops::ControlFlow;

use thiserror::Error;

/// The caller's progress callback asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("preparing was cancelled")]
pub struct Cancelled;

/// Reports on one stretch of the whole work.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    callback: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync),
    from: f64,
    to: f64,
}

impl<'a> Progress<'a> {
    pub fn new(callback: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Self {
        Self { callback, from: 0.0, to: 1.0 }
    }

    /// The stretch between two shares of this one.
    pub fn part(self, from: f64, to: f64) -> Self {
        Self { from: self.overall(from), to: self.overall(to), ..self }
    }

    pub fn report(self, share: f64) -> Result<(), Cancelled> {
        (self.callback)(self.overall(share)).continue_value().ok_or(Cancelled)
    }

    fn overall(self, share: f64) -> f64 {
        self.from + share * (self.to - self.from)
    }
}
