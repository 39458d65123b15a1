//! Hub labels on the corners of walls: the index for maps whose cells all cost the same.
//!
//! Each corner has a *label*: a few *hubs* with its distance to each, chosen so that any two
//! corners share a hub on a shortest path between them. A query finds the jump points that each
//! end sees, and looks for the best hub that their labels share. Where labels for all corners
//! would be too large, the least important are *contracted* away first, and a query climbs from
//! those to the labelled *core*. docs/architecture.md has the whole story.

mod build;
mod contraction;
mod dijkstra;
mod ends;
mod entrances;
mod graph;
mod hop;
mod labelling;
mod layout;
mod meeting;
mod sampling;
mod unpack;

use bytemuck::{Pod, Zeroable};

use crate::{
    Moves,
    jumps::{Jumps, Target},
    moves::Length,
};
use hop::{ColumnBits, Hop};
pub(crate) use meeting::HubScratch;

const NONE: u32 = u32::MAX;
/// A label's entry holds a hub's number in its low bits, and the distance to it above them.
const HUB_BITS: u32 = 16;
const HUB_MASK: u64 = (1 << HUB_BITS) - 1;
/// An ascent holds a rank in its low bits, and its length above them.
const RANK_BITS: u32 = 21;
/// Leaves room in 64 bits for a rank, or for a hub's number and the sum of a few distances.
const GREATEST_HORIZON: Length = u64::MAX >> RANK_BITS;
/// Labels are read this many entries at a time.
const CHUNK: usize = 4;

/// A range of [`Tables::labels`].
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Chunks {
    first: u32,
    end: u32,
}

/// A jump point through which a query enters the index.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Gate {
    target: Target,
    rank: u32,
    /// The part of its corner's label that lies in the directions in which paths go on.
    label: Chunks,
}

/// An edge from a contracted corner to a more important one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
struct Ascent {
    length_and_rank: u64,
    hop: Hop,
}

impl Ascent {
    fn new(length: Length, rank: u32, hop: Hop) -> Self {
        Self { length_and_rank: length.min(GREATEST_HORIZON) << RANK_BITS | u64::from(rank), hop }
    }

    #[inline]
    fn length_and_rank(self) -> (Length, u32) {
        (self.length_and_rank >> RANK_BITS, self.length_and_rank as u32 % (1 << RANK_BITS))
    }
}

/// A corner in the tree of shortest paths to a hub.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Branch {
    hop: Hop,
    /// [`NONE`] at the hub.
    parent: u32,
}

/// All that is saved of the index. Corners have a *rank*, 0 for the most important; those of the
/// core come first, and a hub's number is its rank.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    /// The two hops that each shortcut stands for.
    shortcuts: Vec<[Hop; 2]>,
    gates: Vec<Gate>,
    corner_gates: Vec<entrances::CornerGates>,
    /// By rank, for the core.
    whole_labels: Vec<Chunks>,
    labels: Vec<[u64; CHUNK]>,
    /// For each entry of `labels`, its place in `trees`.
    branches: Vec<[u32; CHUNK]>,
    trees: Vec<Branch>,
    /// By rank past the core: where its `ascents` begin.
    first_ascents: Vec<u32>,
    ascents: Vec<Ascent>,
    /// By cell: where its list begins in `entrances`. Only for as many rows as there was room.
    first_entrances: Vec<u32>,
    /// Lists of [`entrances::Entrance`] codes, each after its length.
    entrances: Vec<u16>,
}

#[derive(Clone, Debug)]
pub(crate) struct Hubs {
    moves: Moves,
    width: usize,
    columns: ColumnBits,
    /// Longer than any shortest path.
    horizon: Length,
    jumps: Jumps,
    tables: Tables,
}

impl Hubs {
    fn core_size(&self) -> usize {
        self.tables.whole_labels.len()
    }

    fn contracted_count(&self) -> usize {
        self.tables.first_ascents.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.jumps.bytes()
            + self.tables.sections().iter().map(|section| section.len()).sum::<usize>()
    }
}

super::impl_sections!(Tables: shortcuts, gates, corner_gates, whole_labels, labels, branches, trees, first_ascents, ascents, first_entrances, entrances);
