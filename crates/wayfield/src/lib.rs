//! Exactly shortest paths on grids that can change at any moment.

mod bits;
mod cell;
mod error;
mod grid;
mod layer;

pub use cell::{Cell, Rect};
pub use error::GridError;
pub use grid::Grid;
pub use layer::Layer;
