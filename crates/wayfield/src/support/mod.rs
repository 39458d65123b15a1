//! What the other crates of Wayfield share with the engine. It is no part of the public interface.

pub mod memory;
pub mod parallel;

pub use crate::moves::{STEPS, exits};
