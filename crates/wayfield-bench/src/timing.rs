//! The method of timing: the best of three passes.

use std::{hint::black_box, time::Instant};

use wayfield::{Finder, Path, Query, Scratch};

/// The seconds that the quickest of three runs of `work` takes.
pub fn best_of_three<T>(mut work: impl FnMut() -> T) -> f64 {
    let seconds = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed().as_secs_f64()
    };
    (0..3).map(seconds).fold(f64::INFINITY, f64::min)
}

/// The mean microseconds that `work` takes for each of `items`, in the best of three passes.
pub fn mean_us<I, T>(items: &[I], mut work: impl FnMut(&I) -> T) -> f64 {
    let pass = || items.iter().for_each(|item| drop(black_box(work(item))));
    best_of_three(pass) * 1e6 / items.len() as f64
}

/// The mean microseconds of a warm [`Finder::find_with`].
pub fn query_us(finder: &Finder, queries: &[Query]) -> f64 {
    let (mut scratch, mut path) = (Scratch::default(), Path::default());
    mean_us(queries, |query| {
        let outcome = finder.find_with(&mut scratch, query, &mut path);
        black_box(&path);
        outcome
    })
}
