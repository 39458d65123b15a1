//! A map together with what stands on it.

use wayfield::{Grid, Layer};

/// A map together with what stands on it.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// Where one can walk.
    pub grid: Grid,
    /// The storeys of the building on each cell, 0 where there is none.
    pub storeys: Option<Layer<u8>>,
}

impl From<Grid> for World {
    fn from(grid: Grid) -> Self {
        Self { grid, storeys: None }
    }
}
