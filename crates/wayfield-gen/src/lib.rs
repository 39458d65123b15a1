//! Worlds for Wayfield. The same settings and seed give the same world on any platform.

mod blocks;
pub mod geometry;
mod places;
mod plan;
pub mod random;
mod terrain;
mod world;

pub use blocks::{Blocks, BlocksError};
pub use geometry::Point;
pub use places::{NoPair, Places};
pub use plan::{Area, Building, LandUse, Plan, RoadClass, Street};
pub use terrain::Terrain;
pub use world::World;
