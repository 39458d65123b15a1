//! The queue of the jump search, where one jump can raise an estimate by any amount: a list for
//! each bucket, and a bit for each list that is in use.

use super::{BUCKET_SHIFT, Entry};
use crate::moves::Length;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    entry: Entry,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BucketQueue {
    /// The newest slot of each bucket.
    heads: Vec<u32>,
    /// A bit for each bucket that may hold something.
    used: Vec<u64>,
    slots: Vec<Slot>,
    free: u32,
    least_estimate: Length,
    current: usize,
    furthest: usize,
}

impl BucketQueue {
    /// Empties the queue. The bucket of `least_estimate` is the lowest.
    pub fn begin(&mut self, least_estimate: Length) {
        if self.heads.is_empty() {
            self.grow(0);
        }
        for word in self.current / 64..=self.furthest / 64 {
            for bit in crate::bits::ones_of(std::mem::take(&mut self.used[word])) {
                self.heads[word * 64 + bit] = NONE;
            }
        }
        self.slots.clear();
        (self.free, self.least_estimate, self.current, self.furthest) =
            (NONE, least_estimate, 0, 0);
    }

    #[cold]
    fn grow(&mut self, bucket: usize) {
        let words = (bucket + bucket / 2) / 64 + 16;
        self.used.resize(words, 0);
        self.heads.resize(words * 64, NONE);
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: Length, entry: Entry) {
        // Landmarks are rounded, so an estimate can fall a little below the one before.
        let bucket = ((estimate.saturating_sub(self.least_estimate) >> BUCKET_SHIFT) as usize)
            .max(self.current);
        if bucket >= self.heads.len() {
            self.grow(bucket);
        }
        let slot = Slot { entry, next: self.heads[bucket] };
        if let Some(reused) = self.slots.get_mut(self.free as usize) {
            self.heads[bucket] = self.free;
            self.free = std::mem::replace(reused, slot).next;
        } else {
            self.heads[bucket] = self.slots.len() as u32;
            self.slots.push(slot);
        }
        self.used[bucket / 64] |= 1 << (bucket % 64);
        self.furthest = self.furthest.max(bucket);
    }

    /// An entry of the lowest bucket, unless all that is left is estimated at `bound` or more.
    #[inline(always)]
    pub fn pop(&mut self, bound: Length) -> Option<Entry> {
        let mut word = self.current / 64;
        while self.used[word] == 0 {
            word += 1;
            if word > self.furthest / 64 {
                return None;
            }
        }
        self.current = word * 64 + self.used[word].trailing_zeros() as usize;
        if self.least_estimate + ((self.current as Length) << BUCKET_SHIFT) >= bound {
            return None;
        }
        let head = self.heads[self.current];
        let slot = &mut self.slots[head as usize];
        let next = std::mem::replace(&mut slot.next, self.free);
        self.free = head;
        self.heads[self.current] = next;
        self.used[word] ^= u64::from(next == NONE) << (self.current % 64);
        Some(slot.entry)
    }
}
