//! The queue of the cell search: a ring of stacks, which takes an entry or leaves it with no
//! branch. What lies beyond the ring waits in a heap.
//!
//! A search is `STEADY` if a step raises an estimate by at most two diagonals and never lowers it.
//! A few of the stacks then do, and nothing need be checked.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{BUCKET_SHIFT, Entry};
use crate::moves::{DIAGONAL, Length};

const STEADY_BUCKETS: usize = (((2 * DIAGONAL) >> BUCKET_SHIFT) as usize + 2).next_power_of_two();
const BUCKETS: usize = 256;

const fn buckets(steady: bool) -> Length {
    (if steady { STEADY_BUCKETS } else { BUCKETS }) as Length
}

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

#[derive(Clone, Debug)]
pub(super) struct Ring {
    stacks: Box<[Stack; BUCKETS]>,
    beyond: BinaryHeap<Reverse<(Length, Entry)>>,
    current: Length,
    /// A bucket spans `1 << shift` units.
    shift: u32,
}

impl Default for Ring {
    fn default() -> Self {
        let stacks = Box::new(std::array::from_fn(|_| Stack::default()));
        Self { stacks, beyond: BinaryHeap::new(), current: 0, shift: 0 }
    }
}

impl Ring {
    /// Empties the queue, and makes the bucket of `least_estimate` the lowest.
    pub fn begin<const STEADY: bool>(&mut self, least_estimate: Length, shift: u32) {
        self.stacks[..buckets(STEADY) as usize].iter_mut().for_each(|stack| stack.len = 0);
        self.beyond.clear();
        (self.current, self.shift) = (least_estimate >> shift, shift);
    }

    #[inline(always)]
    pub fn push_if<const STEADY: bool>(&mut self, wanted: bool, estimate: Length, entry: Entry) {
        let bucket = if STEADY {
            estimate >> BUCKET_SHIFT
        } else {
            (estimate >> self.shift).max(self.current)
        };
        if !STEADY && bucket - self.current >= buckets(STEADY) {
            return self.put_off(wanted, estimate, entry);
        }
        let stack = &mut self.stacks[(bucket % buckets(STEADY)) as usize];
        if stack.len >= stack.entries.len() {
            stack.grow();
        }
        stack.entries[stack.len] = entry;
        stack.len += usize::from(wanted);
    }

    #[cold]
    fn put_off(&mut self, wanted: bool, estimate: Length, entry: Entry) {
        if wanted {
            self.beyond.push(Reverse((estimate, entry)));
        }
    }

    /// Up to `most` of the newest entries of the lowest bucket, unless all that is left is
    /// estimated at `bound` or more.
    #[inline]
    pub fn pop<const STEADY: bool>(&mut self, most: usize, bound: Length) -> Option<&[Entry]> {
        let place = |bucket: Length| (bucket % buckets(STEADY)) as usize;
        let mut ring = self.current..self.current + buckets(STEADY);
        let lowest = ring.find(|&bucket| self.stacks[place(bucket)].len > 0);
        if STEADY || self.beyond.is_empty() {
            self.current = lowest?;
        } else {
            self.turn_to(lowest);
        }
        let stack = &mut self.stacks[place(self.current)];
        let top = stack.len;
        stack.len = top.saturating_sub(most);
        (self.current << self.shift < bound).then(|| &stack.entries[stack.len..top])
    }

    /// Moves on to the `lowest` bucket in use, and takes in the entries that the ring then covers.
    fn turn_to(&mut self, lowest: Option<Length>) {
        let first_beyond = |ring: &Self| ring.beyond.peek().map(|first| first.0.0 >> ring.shift);
        self.current = lowest.or(first_beyond(self)).unwrap_or(self.current);
        while first_beyond(self).is_some_and(|bucket| bucket < self.current + buckets(false))
            && let Some(Reverse((estimate, entry))) = self.beyond.pop()
        {
            self.push_if::<false>(true, estimate, entry);
        }
    }

    /// No entry given out so far was estimated higher.
    pub fn reached(&self) -> Length {
        (self.current + 1) << self.shift
    }
}
