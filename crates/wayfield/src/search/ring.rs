//! The queue of the cell search, where an estimate grows by at most two diagonals a step: a ring
//! of stacks, which takes an entry or leaves it with no branch.

use super::{BUCKET_SHIFT, Entry};
use crate::moves::{DIAGONAL, Length};

const BUCKETS: usize = (((2 * DIAGONAL) >> BUCKET_SHIFT) as usize + 2).next_power_of_two();

#[derive(Clone, Debug, Default)]
struct Stack {
    entries: Vec<Entry>,
    len: usize,
}

impl Stack {
    #[cold]
    fn grow(&mut self) {
        self.entries.resize(2 * self.len + 16, Entry::default());
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ring {
    stacks: [Stack; BUCKETS],
    current: Length,
}

impl Ring {
    /// Empties the queue. No estimate will be below `least_estimate`.
    pub fn begin(&mut self, least_estimate: Length) {
        self.stacks.iter_mut().for_each(|stack| stack.len = 0);
        self.current = least_estimate >> BUCKET_SHIFT;
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, estimate: Length, entry: Entry) {
        let stack = &mut self.stacks[(estimate >> BUCKET_SHIFT) as usize % BUCKETS];
        if stack.len >= stack.entries.len() {
            stack.grow();
        }
        stack.entries[stack.len] = entry;
        stack.len += usize::from(wanted);
    }

    /// Up to `most` of the newest entries of the lowest bucket, unless all that is left is
    /// estimated at `bound` or more.
    #[inline]
    pub fn pop(&mut self, most: usize, bound: Length) -> Option<&[Entry]> {
        let is_used = |&bucket: &Length| self.stacks[bucket as usize % BUCKETS].len > 0;
        self.current = (self.current..self.current + BUCKETS as Length).find(is_used)?;
        let stack = &mut self.stacks[self.current as usize % BUCKETS];
        let top = stack.len;
        stack.len = top.saturating_sub(most);
        (self.current << BUCKET_SHIFT < bound).then(|| &stack.entries[stack.len..top])
    }
}
