//! Room for the large layers of a map.

use wayfield::support::memory::ask_for_huge_pages;

use crate::fault::{Fault, Reading};

/// Makes room for `more` values, or says that there is none.
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) -> Reading<()> {
    let is_new = values.capacity() == 0;
    values.try_reserve(more).map_err(|_| {
        let megabytes = ((values.len() + more) as u64 * size_of::<T>() as u64) >> 20;
        Fault::new(format!("the map needs another {megabytes} MB of memory, and there is less"))
    })?;
    if is_new {
        ask_for_huge_pages(values.spare_capacity_mut());
    }
    Ok(())
}
