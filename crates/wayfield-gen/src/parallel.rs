//! Work that is shared between threads where the build has them.

/// The results of `work` for `0..count`, in order.
pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;
    #[cfg(feature = "threads")]
    let numbers = (0..count).into_par_iter();
    #[cfg(not(feature = "threads"))]
    let numbers = 0..count;
    numbers.map(work).collect()
}

/// How many threads [`map`] may use.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}
