//! The searches, and the working memory that they share.

pub(crate) mod cells;
pub(crate) mod jumps;
mod labels;
mod queue;

use crate::{Cell, jumps::Link};
use labels::Labels;
use queue::BucketQueue;

/// Watches a search as it runs. `()` watches nothing and costs nothing.
///
/// A closure that takes a [`Cell`] is an observer of the cells expanded.
pub trait Observer {
    /// The search takes `cell` from its queue and looks onward from it.
    fn expanded(&mut self, cell: Cell) {
        let _ = cell;
    }

    /// The search has found a better way to `cell`, whose last hop is from `from`.
    fn reached(&mut self, cell: Cell, from: Cell) {
        let _ = (cell, from);
    }
}

impl Observer for () {}

impl<F: FnMut(Cell)> Observer for F {
    fn expanded(&mut self, cell: Cell) {
        self(cell);
    }
}

/// The working memory of a search. It grows to what the queries need and then allocates no more.
///
/// It carries nothing from one query to the next, so one scratch serves any finder, before and
/// after edits.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    labels: Labels,
    queue: BucketQueue,
    /// The corner from which each corner was reached.
    parents: Vec<u32>,
    scanned: Vec<Link>,
    /// The result: cells between which [`Path::trace`](crate::Path::trace) can draw the path.
    pub(crate) stops: Vec<Cell>,
}
