//! The best known way to each node, forgotten in constant time between searches.

use crate::{memory, moves::Length};

const ARRIVAL_BITS: u32 = 4;
const ARRIVAL_MASK: u64 = (1 << ARRIVAL_BITS) - 1;

/// No way in any search is this long.
pub(crate) const ENDLESS: Length = 1 << 58;

/// The length of a way and the direction of its arrival, packed so that less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    /// It is [`ENDLESS`] or more for a node that this search has not reached.
    #[inline]
    pub fn length(self) -> Length {
        self.0 >> ARRIVAL_BITS
    }

    #[inline]
    pub fn arrival(self) -> usize {
        (self.0 & ARRIVAL_MASK) as usize
    }

    /// The label of this way, made longer by `length`.
    #[inline]
    pub fn extended(self, length: Length, arrival: usize) -> Self {
        Self((self.0 & !ARRIVAL_MASK) + (length << ARRIVAL_BITS) + arrival as u64)
    }

    /// Whether this way is strictly shorter than the other.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        self.0 | ARRIVAL_MASK < other.0
    }
}

/// Labels are stored on top of a base that rises past all of them when the next search begins.
/// Taking the base off an old one then wraps round to an endless length.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    stored: Vec<u64>,
    base: u64,
    longest: Length,
}

impl Labels {
    /// Forgets all ways. None of the new ones will be longer than `longest`.
    pub fn begin(&mut self, nodes: usize, longest: Length) {
        if self.stored.len() < nodes {
            self.stored = memory::zeros(nodes + nodes / 8);
        }
        self.base += (self.longest + 1) << ARRIVAL_BITS;
        if self.base > 1 << 63 {
            self.stored.fill(0);
            self.base = 1 << ARRIVAL_BITS;
        }
        self.longest = longest;
    }

    /// Notes that this search kept no way longer than `longest`, which puts off the next clearing.
    pub fn end(&mut self, longest: Length) {
        self.longest = self.longest.min(longest);
    }

    #[inline]
    pub fn prefetch(&self, node: usize) {
        memory::prefetch(&self.stored, node);
    }

    #[inline]
    pub fn get(&self, node: usize) -> Label {
        Label(self.stored[node].wrapping_sub(self.base))
    }

    /// Keeps `label` if it beats the node's, with no branch.
    #[inline]
    pub fn improve(&mut self, node: usize, label: Label) -> bool {
        let kept = &mut self.stored[node];
        let is_better = label.beats(Label(kept.wrapping_sub(self.base)));
        *kept = std::hint::select_unpredictable(is_better, label.0 + self.base, *kept);
        is_better
    }

    #[inline]
    pub fn set(&mut self, node: usize, label: Label) {
        self.stored[node] = label.0 + self.base;
    }
}
