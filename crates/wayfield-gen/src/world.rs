//! A map together with what stands on it.

use wayfield::{Grid, Layer, Link};

use crate::{Frame, Location, Plan, Recipe, Terrain};

/// A map together with what stands on it.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// Where one can walk.
    pub grid: Grid,
    /// The floors above `grid`, which is floor 0.
    pub floors: Vec<Grid>,
    /// Stairs, lifts and portals.
    pub links: Vec<Link>,
    /// The storeys of the building on each cell, 0 where there is none.
    pub storeys: Option<Layer<u8>>,
    /// What covers each cell.
    pub terrain: Option<Layer<Terrain>>,
    /// The streets, buildings and land as lines and outlines.
    pub plan: Option<Plan>,
    /// Where it lies on the Earth.
    pub location: Option<Location>,
    /// How its cells lie in the coordinates of the file that it came from.
    pub frame: Frame,
    /// How it was generated.
    pub recipe: Option<Recipe>,
}

impl From<Grid> for World {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            floors: Vec::new(),
            links: Vec::new(),
            storeys: None,
            terrain: None,
            plan: None,
            location: None,
            frame: Frame::default(),
            recipe: None,
        }
    }
}
