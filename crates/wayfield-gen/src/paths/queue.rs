//! A priority queue for small whole keys that may fall as well as rise, as noisy estimates do.

const WINDOW: usize = 64 * 64;

/// A stack for each key in a window, and two levels of bits that tell which stacks hold anything.
///
/// Keys past the window wait until it is empty and moves up. From then on a key below it counts
/// as its first.
pub struct Queue<T> {
    /// Each item, with the place of the one below it on its stack. Place 0 is no item.
    items: Vec<(T, u32)>,
    tops: Box<[u32; WINDOW]>,
    keys_used: [u64; 64],
    words_used: u64,
    first_key: u32,
    waiting: Vec<(u32, T)>,
}

impl<T: Copy + Default> Queue<T> {
    pub fn new() -> Self {
        let (items, tops) = (vec![Default::default()], Box::new([0; WINDOW]));
        Self { items, tops, keys_used: [0; 64], words_used: 0, first_key: 0, waiting: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.items.truncate(1);
        self.tops.fill(0);
        self.waiting.clear();
        (self.keys_used, self.words_used, self.first_key) = ([0; 64], 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, item: T) {
        let slot = key.saturating_sub(self.first_key) as usize;
        if slot >= WINDOW {
            return self.wait(key, item);
        }
        let below = std::mem::replace(&mut self.tops[slot], self.items.len() as u32);
        self.items.push((item, below));
        self.keys_used[slot / 64] |= 1 << (slot % 64);
        self.words_used |= 1 << (slot / 64);
    }

    /// The latest item of the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.words_used == 0 {
            self.move_window()?;
        }
        let word = self.words_used.trailing_zeros() as usize % 64;
        let keys = self.keys_used[word];
        let slot = word * 64 + keys.trailing_zeros() as usize % 64;
        let (item, below) = self.items[self.tops[slot] as usize];
        self.tops[slot] = below;
        // Whether a stack runs out is a coin toss, so arithmetic beats a branch.
        self.keys_used[word] = keys & keys.wrapping_sub(u64::from(below == 0));
        self.words_used &= self.words_used.wrapping_sub(u64::from(self.keys_used[word] == 0));
        Some(item)
    }

    #[cold]
    fn wait(&mut self, key: u32, item: T) {
        self.waiting.push((key, item));
    }

    #[cold]
    fn move_window(&mut self) -> Option<()> {
        self.first_key = self.waiting.iter().map(|&(key, _)| key).min()?;
        std::mem::take(&mut self.waiting).into_iter().for_each(|(key, item)| self.push(key, item));
        Some(())
    }
}
