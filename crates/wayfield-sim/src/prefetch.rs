//! Asking for memory ahead of its use. A large crowd waits on memory for most of a tick without it.

/// How many bots ahead of the present one a loop asks for.
pub const AHEAD: usize = 12;

/// Starts to load `values[index]` into the cache. Any index is harmless.
#[inline(always)]
pub fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// As [`prefetch`], for the 3×3 values around `index` in rows of `width`.
#[inline(always)]
pub fn prefetch_around<T>(values: &[T], index: usize, width: usize) {
    for middle in [index.wrapping_sub(width), index, index + width] {
        prefetch(values, middle.wrapping_sub(1));
        prefetch(values, middle.wrapping_add(1));
    }
}
