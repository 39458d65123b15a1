//! A priority queue for small whole keys that may fall as well as rise, as noisy estimates do.

/// A stack for each key, and two levels of bits that tell which stacks hold anything.
#[derive(Default)]
pub struct Queue<T> {
    /// Each item, with the place of the one below it on its stack. Place 0 is no item.
    items: Vec<(T, u32)>,
    tops: Vec<u32>,
    keys_used: Vec<u64>,
    words_used: Vec<u64>,
    /// No word of `words_used` before this one has a bit set.
    lowest: usize,
}

impl<T: Copy + Default> Queue<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.items.push(Default::default());
        self.tops.clear();
        self.keys_used.clear();
        self.words_used.clear();
        self.lowest = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: usize, item: T) {
        if key >= self.tops.len() {
            self.grow(key);
        }
        let below = std::mem::replace(&mut self.tops[key], self.items.len() as u32);
        self.items.push((item, below));
        self.keys_used[key / 64] |= 1 << (key % 64);
        self.words_used[key / 4096] |= 1 << (key / 64 % 64);
        self.lowest = self.lowest.min(key / 4096);
    }

    /// The latest item of the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        while *self.words_used.get(self.lowest)? == 0 {
            self.lowest += 1;
        }
        let word = self.lowest * 64 + self.words_used[self.lowest].trailing_zeros() as usize;
        let key = word * 64 + self.keys_used[word].trailing_zeros() as usize;
        let (item, below) = self.items[self.tops[key] as usize];
        self.tops[key] = below;
        // Whether a stack runs out is a coin toss, so arithmetic beats a branch.
        self.keys_used[word] &= !(u64::from(below == 0) << (key % 64));
        self.words_used[self.lowest] &= !(u64::from(self.keys_used[word] == 0) << (word % 64));
        Some(item)
    }

    #[cold]
    fn grow(&mut self, key: usize) {
        let words = key / 4096 + 1;
        self.tops.resize(words * 4096, 0);
        self.keys_used.resize(words * 64, 0);
        self.words_used.resize(words, 0);
    }
}
