//! Worlds for Wayfield. The same settings and seed give the same world on any platform.
//!
//! [`Blocks`], [`Paths`] and [`City`] are the generators. Each is a struct of settings that makes a
//! [`World`].
//!
//! ```
//! use wayfield_gen::{City, Places, random::stream};
//!
//! let world = City { width: 200, height: 160, ..City::default() }.generate(1)?;
//! let finder = wayfield::Finder::new(world.grid);
//! let (start, goal) = Places::new(&finder).pair(&mut stream(1, "example", 0))?;
//! assert!(finder.find(start, goal)?.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod city;
mod error;
mod field;
mod frame;
// Shared with Wayfield's own renderers, and no part of the public interface.
#[doc(hidden)]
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

pub use blocks::Blocks;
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
