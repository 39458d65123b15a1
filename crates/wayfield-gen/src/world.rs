//! A map together with what stands on it.

use wayfield::{Cell, Grid, Layer, Link};

use crate::{Frame, Location, Metric, Plan, Recipe, Terrain};

/// A map together with what stands on it.
///
/// ```
/// let world = wayfield_gen::World::from("..# ...".parse::<wayfield::Grid>()?);
/// assert_eq!((world.grid.walkable_count(), world.metric()), (5, None));
/// # Ok::<(), wayfield::GridError>(())
/// ```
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

impl World {
    /// Where exports put it on the Earth: a world with streets always has a place.
    pub fn place_on_earth(&self) -> Option<Location> {
        self.location.or(self.plan.as_ref().map(|_| Location::default()))
    }

    /// Its place and scale in metres: that of its file, or else that of its streets.
    pub fn metric(&self) -> Option<Metric> {
        let of_streets = |location: Location| Metric::at_origin(location.metres_per_cell);
        self.frame.metric.or(self.place_on_earth().map(of_streets))
    }

    /// The cells of a city that were walled or opened after it was made, row by row.
    pub fn edited_cells(&self) -> impl Iterator<Item = Cell> {
        let cells =
            self.terrain.iter().flat_map(|kinds| kinds.bounds().cells().zip(kinds.values()));
        cells
            .filter(|&(cell, kind)| self.grid.is_walkable(cell) != kind.is_walkable())
            .map(|(cell, _)| cell)
    }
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
