//! Work that is shared between threads where the build has them.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// The results of `work` for `items`, in order.
pub(crate) fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    map_with(items, || (), |(), item| work(item))
}

/// As [`map`], where each run of items shares a `state`.
pub(crate) fn map_with<I: Sync, S, T: Send>(
    items: &[I],
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &I) -> T + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    return items.par_iter().map_init(&state, &work).collect();
    #[cfg(not(feature = "threads"))]
    {
        let mut state = state();
        items.iter().map(|item| work(&mut state, item)).collect()
    }
}

/// Working memory that threads borrow in turn.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// A spare one, or else a `new` one. It returns to the pool when dropped.
    pub fn borrow(&self, new: impl FnOnce() -> T) -> Borrowed<'_, T> {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Borrowed { pool: self, item: spare.or_else(|| Some(Box::new(new()))) }
    }
}

pub(crate) struct Borrowed<'a, T> {
    pool: &'a Pool<T>,
    item: Option<Box<T>>,
}

impl<T> Borrowed<'_, T> {
    pub fn get(&mut self) -> &mut T {
        self.item.as_mut().expect("it is taken only when dropped")
    }
}

impl<T> Drop for Borrowed<'_, T> {
    fn drop(&mut self) {
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.item.take());
    }
}
