//! Work that is shared between threads where the build has them. No result depends on how.

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub use wayfield_gen::parallel::{map, threads};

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
