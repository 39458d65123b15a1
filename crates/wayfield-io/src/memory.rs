//! Room for the large layers of a map.

use crate::fault::{Fault, Reading};

/// Makes room for `more` values, or says that there is none.
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) -> Reading<()> {
    let is_new = values.capacity() == 0;
    values.try_reserve(more).map_err(|_| {
        let megabytes = ((values.len() + more) as u64 * size_of::<T>() as u64) >> 20;
        Fault::new(format!("the map needs another {megabytes} MB of memory, and there is less"))
    })?;
    if is_new {
        ask_for_huge_pages(values);
    }
    Ok(())
}

/// Touching small pages for the first time takes longer than reading what goes into them.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(values: &mut Vec<T>) {
    use rustix::mm::{Advice, madvise};
    const HUGE_PAGE: usize = 2 << 20;
    let room = values.spare_capacity_mut();
    let (bytes, start) = (size_of_val(room), room.as_mut_ptr().cast::<u8>());
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within the vector's memory, and this advice changes no byte.
        let _ = unsafe { madvise(start.add(skipped).cast(), length, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_values: &mut Vec<T>) {}
