//! Worlds for Wayfield. The same settings and seed give the same world on any platform.

mod blocks;
mod city;
mod error;
mod field;
mod frame;
pub mod geometry;
mod ground;
mod interior;
mod location;
mod measures;

mod paths;
mod places;
mod plan;
pub mod random;
mod raster;
mod recipe;
mod terrain;
mod traveller;
mod world;

pub use blocks::{Blocks, BlocksError};
pub use city::{City, Style};
pub use error::GenError;
pub use frame::{Frame, Metric};
pub use geometry::Point;
pub use ground::Surface;
pub use location::Location;
pub use measures::Measures;
pub use paths::{Noise, Paths};
pub use places::{NoPair, Places};
pub use plan::{Area, Building, LandUse, Plan, RoadClass, Street};
pub use recipe::Recipe;
pub use terrain::Terrain;
pub use traveller::Traveller;
use wayfield::support::parallel;
pub use world::World;
