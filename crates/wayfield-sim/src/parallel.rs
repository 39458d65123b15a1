//! Work that is shared between threads where the build has them. No result depends on how.

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub use wayfield_gen::parallel::map;

/// Does `work` on each pair of items. Up to `grain` pairs are not worth a second thread.
pub fn for_each_pair<A: Send, B: Send>(
    (first, second): (&mut [A], &mut [B]),
    grain: usize,
    work: impl Fn(&mut A, &mut B) + Send + Sync,
) {
    let work = |(first, second): (&mut [A], &mut [B])| {
        first.iter_mut().zip(second).for_each(|(a, b)| work(a, b));
    };
    #[cfg(feature = "threads")]
    return first.par_chunks_mut(grain).zip(second.par_chunks_mut(grain)).for_each(work);
    #[cfg(not(feature = "threads"))]
    first.chunks_mut(grain).zip(second.chunks_mut(grain)).for_each(work);
}

/// Does two things, at once if it can.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(a, b);
    #[cfg(not(feature = "threads"))]
    (a(), b())
}
