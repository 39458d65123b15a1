//! A value that tells when it was replaced.

use std::{
    ops::Deref,
    sync::atomic::{AtomicU64, Ordering},
};

/// A value with a number that no other has, so that the renderer uploads only what is new.
#[derive(Debug)]
pub struct Stamped<T> {
    value: T,
    stamp: u64,
}

impl<T> Stamped<T> {
    /// Its number, which is never 0, and greater than that of any older value.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }
}

impl<T> From<T> for Stamped<T> {
    fn from(value: T) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self { value, stamp: NEXT.fetch_add(1, Ordering::Relaxed) }
    }
}

impl<T: Default> Default for Stamped<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> Deref for Stamped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
