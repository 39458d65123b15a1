//! Asking for memory ahead of its use. A large crowd waits on memory for most of a tick without it.

pub use wayfield::support::memory::prefetch;

/// How many bots ahead of the present one a loop asks for.
pub const AHEAD: usize = 12;

/// As [`prefetch`], for the 3×3 values around `index` in rows of `width`.
#[inline(always)]
pub fn prefetch_around<T>(values: &[T], index: usize, width: usize) {
    for middle in [index.wrapping_sub(width), index, index + width] {
        prefetch(values, middle.wrapping_sub(1));
        prefetch(values, middle.wrapping_add(1));
    }
}
