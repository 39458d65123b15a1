//! The searches, and the working memory that they share.
//!
//! Their queues sort estimates only into buckets, and give a bucket's newest entries first. The
//! searches stay exact because they queue a node again when they find a shorter way to it, and go
//! on until no bucket can hold anything better than the path they have.

pub(crate) mod cells;
pub(crate) mod jumps;
mod labels;
mod queue;
mod ring;

use crate::{Cell, jumps::Link};
use labels::{Label, Labels};
use queue::BucketQueue;
use ring::Ring;

/// A bucket spans about half a step.
const BUCKET_SHIFT: u32 = 18;

/// A way to a node, waiting in a queue.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    label: Label,
    node: u32,
    cell: Cell,
}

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
    ring: Ring,
    queue: BucketQueue,
    /// The corner from which each corner was reached.
    parents: Vec<u32>,
    scanned: Vec<Link>,
    /// The result: cells between which [`Path::trace`](crate::Path::trace) can draw the path.
    pub(crate) stops: Vec<Cell>,
}
