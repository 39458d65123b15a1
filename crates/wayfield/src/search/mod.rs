//! The searches, and the working memory that they share.
//!
//! Their queues sort estimates only into buckets, and give a bucket's newest entries first. The
//! searches stay exact because they queue a node again when they find a shorter way to it, and go
//! on until no bucket can hold anything better than the path they have.

pub(crate) mod borders;
pub(crate) mod cells;
mod estimate;
pub(crate) mod fewest_turns;
mod flood;
mod ground;
pub(crate) mod jumps;
mod labels;
mod queue;
mod ring;
mod task;
mod tiling;
pub(crate) mod turns;

use crate::{Cell, Path, journey::Journey, jumps::Link, moves::Length, prepared::HubScratch};
pub(crate) use estimate::{Beeline, Estimate};
pub(crate) use flood::Flooded;
pub(crate) use ground::{Ground, Level, Scale};
pub(crate) use labels::ENDLESS;
use labels::{Label, Labels};

use queue::BucketQueue;
use ring::Ring;
pub(crate) use task::{Ending, Pace, Task};
pub(crate) use tiling::{Numbering, Tiling};

/// A bucket spans about half a step.
const BUCKET_SHIFT: u32 = 18;

/// A way to a node, waiting in a queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The length of the best path of a paused cell search.
    shortest: Length,
    ways: turns::Ways,
    crossings: borders::Crossings,
    sweep: fewest_turns::Sweep,
    pub(crate) journey: Journey,
    queue: BucketQueue,
    /// The corner from which each corner was reached.
    parents: Vec<u32>,
    scanned: Vec<Link>,
    pub(crate) hubs: HubScratch,
    /// For a query whose caller wants only the cost.
    pub(crate) unwanted_path: Path,
    /// The result: cells between which [`Path::trace`](crate::Path::trace) can draw the path.
    pub(crate) stops: Vec<Cell>,
}
