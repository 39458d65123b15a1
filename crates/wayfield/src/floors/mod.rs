//! Floors.

mod link;

pub use link::{Link, Spot};
