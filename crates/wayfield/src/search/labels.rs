//! The best known way to each node, forgotten in constant time between searches.

use crate::moves::Length;

const ARRIVAL_BITS: u32 = 4;
const ARRIVAL_MASK: u64 = (1 << ARRIVAL_BITS) - 1;
const EPOCH: u64 = 1 << (48 + ARRIVAL_BITS);

/// The search's number, the length of a way (negated) and the direction of its arrival, packed
/// so that greater is better. Anything from an earlier search, or zero, is worse than any way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Label(u64);

impl Label {
    #[inline]
    pub fn length(self) -> Length {
        (!self.0 % EPOCH) >> ARRIVAL_BITS
    }

    #[inline]
    pub fn arrival(self) -> usize {
        (self.0 & ARRIVAL_MASK) as usize
    }

    /// The label of this way, made longer by `length`.
    #[inline]
    pub fn extended(self, length: Length, arrival: usize) -> Self {
        Self((self.0 & !ARRIVAL_MASK) - (length << ARRIVAL_BITS) + arrival as u64)
    }

    /// Whether this way is strictly shorter than the other.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        self.0 > other.0 | ARRIVAL_MASK
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// Plain integers, so that the system can hand out zeroed pages as they are first touched.
    packed: Vec<u64>,
    epoch: u64,
}

impl Labels {
    /// Forgets all ways, and gives the label of the empty way.
    pub fn begin(&mut self, nodes: usize) -> Label {
        if self.packed.len() < nodes {
            self.packed = vec![0; nodes + nodes / 8];
        }
        self.epoch = self.epoch.checked_add(EPOCH).unwrap_or_else(|| {
            self.packed.fill(0);
            EPOCH
        });
        Label(self.epoch + (EPOCH - 1))
    }

    #[inline]
    pub fn get(&self, node: usize) -> Label {
        Label(self.packed[node])
    }

    /// Keeps `label` if it beats the node's, with no branch.
    #[inline]
    pub fn improve(&mut self, node: usize, label: Label) -> bool {
        let kept = &mut self.packed[node];
        let is_better = label.beats(Label(*kept));
        *kept = std::hint::select_unpredictable(is_better, label.0, *kept);
        is_better
    }

    #[inline]
    pub fn set(&mut self, node: usize, label: Label) {
        self.packed[node] = label.0;
    }
}
