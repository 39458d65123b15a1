//! Hints that make memory quicker to reach. None of them changes a byte.

/// Hints that `items[index]` will soon be read. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// An empty list with room for `count` items, in huge pages where it is large enough.
pub fn with_room<T>(count: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(count);
    ask_for_huge_pages(items.spare_capacity_mut());
    items
}

/// `count` zeros, whose pages the system hands out only as they are first touched.
pub fn zeros<T: bytemuck::Zeroable>(count: usize) -> Vec<T> {
    let mut items = bytemuck::zeroed_vec(count);
    ask_for_huge_pages(&mut items);
    items
}

/// The items whose bytes these are.
pub fn read<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    let mut items = zeros(bytes.len().div_ceil(size_of::<T>()));
    bytemuck::cast_slice_mut(&mut items)[..bytes.len()].copy_from_slice(bytes);
    items
}

/// Touching small pages for the first time takes longer than filling them, and a search that
/// roams over many of them waits for their addresses. Call this before `items` is touched.
pub fn ask_for_huge_pages<T>(items: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        use rustix::mm::{Advice, madvise};
        const HUGE_PAGE: usize = 2 << 20;
        let start = items.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within `items`, and this advice changes no byte.
            let _ = unsafe { madvise(start.add(skipped).cast(), length, Advice::LinuxHugepage) };
        }
    }
    let _ = items;
}
