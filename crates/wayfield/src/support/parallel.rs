//! Work that is shared between threads where the build has them. No result depends on how.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many threads share the work.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// The results of `work` for `0..count`, in order.
pub fn tabulate<T: Send>(count: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    let numbers = (0..count).into_par_iter();
    #[cfg(not(feature = "threads"))]
    let numbers = 0..count;
    numbers.map(work).collect()
}

/// The results of `work` for `items`, in order.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    map_in_pieces(items, 1, work)
}

/// As [`map`], where no thread takes fewer than `grain` items.
pub fn map_in_pieces<I: Sync, T: Send>(
    items: &[I],
    grain: usize,
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    return items.par_iter().with_min_len(grain).map(&work).collect();
    #[cfg(not(feature = "threads"))]
    items.chunks(grain).flatten().map(work).collect()
}

/// As [`map`], where each run of items shares a `state`.
pub fn map_with<I: Sync, S, T: Send>(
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

/// Does `work` on each of `items`, in pieces of `grain`.
pub fn for_each<T: Send>(items: &mut [T], grain: usize, work: impl Fn(&mut T) + Sync) {
    #[cfg(feature = "threads")]
    let pieces = items.par_chunks_mut(grain);
    #[cfg(not(feature = "threads"))]
    let pieces = items.chunks_mut(grain);
    pieces.for_each(|piece| piece.iter_mut().for_each(&work));
}

/// Does `work` on two lists of one length, in matching pieces of `grain` items.
pub fn for_each_piece<A: Send, B: Send>(
    (first, second): (&mut [A], &mut [B]),
    grain: usize,
    work: impl Fn((&mut [A], &mut [B])) + Send + Sync,
) {
    #[cfg(feature = "threads")]
    return first.par_chunks_mut(grain).zip(second.par_chunks_mut(grain)).for_each(work);
    #[cfg(not(feature = "threads"))]
    first.chunks_mut(grain).zip(second.chunks_mut(grain)).for_each(work);
}

/// Does two things: at once if it can, and if they are long enough to repay waking a thread.
pub fn join<A: Send>(is_long: bool, a: impl FnOnce() -> A + Send, b: impl FnOnce() + Send) -> A {
    if is_long {
        #[cfg(feature = "threads")]
        return rayon::join(a, b).0;
    }
    (a(), b()).0
}

/// Working memory that threads borrow in turn.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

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
