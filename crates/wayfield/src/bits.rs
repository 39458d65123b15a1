//! A matrix of bits with a clear border, so that scans need no test for the map's edge.

use std::ops::Range;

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
        Self { words: vec![0; (height + 2) * row_words + 2], row_words, width, height }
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
        let first = 1 + (y + 1) * self.row_words;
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
    pub fn index(&self, x: usize, y: usize) -> usize {
        self.row_span(y).start * 64 + x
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

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }
}
