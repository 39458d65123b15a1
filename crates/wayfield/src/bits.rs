//! A matrix of bits with a clear border, so that scans need no test for the map's edge.

use std::ops::Range;

use crate::Cell;

/// Clear words at both ends, so that a window can start on any bit of the border.
const GUARD_WORDS: usize = 2;

/// Rows of bits laid end to end. Every row ends in at least one clear bit, which is also the left
/// neighbour of the next row, and a clear row lies above and below.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
    row_words: usize,
    width: usize,
    height: usize,
}

impl Bits {
    pub fn new(width: usize, height: usize) -> Self {
        let row_words = width / 64 + 1;
        Self {
            words: vec![0; (height + 2) * row_words + 2 * GUARD_WORDS],
            row_words,
            width,
            height,
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn row_span(&self, y: usize) -> Range<usize> {
        let first = GUARD_WORDS + (y + 1) * self.row_words;
        first..first + self.row_words
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[self.row_span(y)]
    }

    /// The caller keeps the bits past the width clear.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let span = self.row_span(y);
        &mut self.words[span]
    }

    /// The place of a bit among all the bits.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        self.row_span(cell.y.into()).start * 64 + usize::from(cell.x)
    }

    /// How far apart the indexes of two rows are.
    #[inline]
    pub fn stride(&self) -> usize {
        self.row_words * 64
    }

    /// The greatest index. [`reversed`](Self::reversed) has bit `i` at `last_index() - i`.
    pub fn last_index(&self) -> usize {
        self.words.len() * 64 - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    pub fn fill(&mut self, indexes: Range<usize>, value: bool) {
        for i in indexes.start / 64..indexes.end.div_ceil(64) {
            let from = |index: usize| u64::MAX.unbounded_shl(index.saturating_sub(i * 64) as u32);
            let mask = from(indexes.start) & !from(indexes.end);
            self.words[i] = if value { self.words[i] | mask } else { self.words[i] & !mask };
        }
    }

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn window(&self, index: usize) -> u64 {
        let pair = &self.words[index / 64..index / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    /// How many set bits follow each other from `index` on. Counting may stop at `enough`.
    #[inline]
    pub fn ones_from(&self, index: usize, enough: u32) -> u32 {
        let mut count = 0;
        loop {
            let window = self.window(index + count as usize);
            if window != u64::MAX {
                return count + window.trailing_ones();
            }
            count += 64;
            if count >= enough {
                return count;
            }
        }
    }

    /// How many set bits come directly before `index`.
    pub fn ones_before(&self, index: usize) -> u32 {
        let mut count = 0;
        while self.window(index - count - 64) == u64::MAX {
            count += 64;
        }
        count as u32 + self.window(index - count - 64).leading_ones()
    }

    /// The bit at `index` and the eight around it, row by row from bit 0.
    #[inline(always)]
    pub fn around(&self, index: usize) -> usize {
        let (first, shift) = ((index - 1) / 64 - self.row_words, (index - 1) % 64);
        let rows = &self.words[first..][..2 * self.row_words + 2];
        let three = |row: usize| {
            let word = row * self.row_words;
            ((u128::from(rows[word + 1]) << 64 | u128::from(rows[word])) >> shift) as usize & 7
        };
        three(0) | three(1) << 3 | three(2) << 6
    }

    /// The cells whose bit is set, row by row.
    pub fn ones(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| {
            let words = self.row(y).iter().enumerate();
            words.flat_map(move |(i, &word)| {
                ones_of(word).map(move |bit| Cell::new((i * 64 + bit) as u16, y as u16))
            })
        })
    }

    /// Those of the set bits for which `rule` holds, given the bits around them.
    #[inline]
    pub fn select(&self, rule: impl Fn(Patch) -> u64) -> Self {
        let mut selected = self.blank();
        let rows = self.row_span(0).start..self.row_span(self.height).start;
        let from = |first: usize| self.words[first - 1..].windows(3);
        let neighbours = from(rows.start - self.row_words)
            .zip(from(rows.start))
            .zip(from(rows.start + self.row_words));
        for (word, ((above, own), below)) in selected.words[rows].iter_mut().zip(neighbours) {
            let shifted = |w: &[u64]| [w[1] << 1 | w[0] >> 63, w[1], w[1] >> 1 | w[2] << 63];
            *word = own[1] & rule(Patch([shifted(above), shifted(own), shifted(below)]));
        }
        selected
    }

    /// Whether [`select`](Self::select) would keep the bit at `index`.
    pub fn selects(&self, index: usize, rule: impl Fn(Patch) -> u64) -> bool {
        let around = self.around(index) as u64;
        let patch = Patch([0, 3, 6].map(|row| [0, 1, 2].map(|column| around >> (row + column))));
        patch.at(0, 0) & rule(patch) & 1 != 0
    }

    /// Copies each set bit to the one before it, for as long as the copied bit is set in `through`.
    pub fn spread_back(mut self, through: &Self) -> Self {
        let mut carried = 0;
        for (word, &through) in self.words.iter_mut().zip(&through.words).rev() {
            let (mut set, mut passing) = (*word | carried << 63, through >> 1);
            for distance in [1, 2, 4, 8, 16, 32] {
                set |= set >> distance & passing;
                passing &= passing >> distance;
            }
            (*word, carried) = (set, set & through & 1);
        }
        self
    }

    /// A clear matrix of this shape.
    pub fn blank(&self) -> Self {
        Self::new(self.width, self.height)
    }

    /// The same bits back to front, so that a scan forwards runs backwards over the original.
    pub fn reversed(&self) -> Self {
        Self { words: self.words.iter().rev().map(|word| word.reverse_bits()).collect(), ..*self }
    }

    /// The matrix whose rows are the columns of this one.
    pub fn transposed(&self) -> Self {
        let mut columns = Self::new(self.height, self.width);
        for top in (0..self.height).step_by(64) {
            for left in (0..self.width).step_by(64) {
                let mut block = [0; 64];
                for (word, y) in block.iter_mut().zip(top..self.height) {
                    *word = self.row(y)[left / 64];
                }
                transpose_block(&mut block);
                for (word, x) in block.into_iter().zip(left..self.width) {
                    columns.row_mut(x)[top / 64] = word;
                }
            }
        }
        columns
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }
}

/// The 3×3 neighbourhoods of 64 bits at once.
#[derive(Clone, Copy)]
pub(crate) struct Patch([[u64; 3]; 3]);

impl Patch {
    /// For each of the bits, its neighbour `dx` along and `dy` rows on.
    #[inline(always)]
    pub fn at(self, dx: isize, dy: isize) -> u64 {
        self.0[(dy + 1) as usize][(dx + 1) as usize]
    }
}

/// The places of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Swaps the off-diagonal quarters of the block, then those of each quarter, and so on.
fn transpose_block(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & left_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
