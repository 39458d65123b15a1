//! Exactly shortest paths on grids that can change at any moment.
//!
//! ```
//! use wayfield::{Finder, Grid, Rect};
//!
//! let mut finder = Finder::new(Grid::new(64, 64)?);
//! finder.edit(|map| map.block(Rect::new(10, 0, 2, 60)))?;
//! let path = finder.find((0, 0), (20, 0))?.expect("there is a gap below the wall");
//! assert_eq!(path.cells().len(), 124);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A straight step is 1 long and a diagonal √2. A diagonal needs both cells beside it free, so no
//! path cuts a corner or slips between two touching walls.

mod areas;
mod bits;
mod borders;
mod cell;
mod clearance;
mod costs;
mod edit;
mod error;
mod field;
mod finder;
mod floors;
mod grid;
mod journey;
mod jumps;
mod landmarks;
mod layer;
mod live;
mod moves;
mod options;
mod path;
mod prepared;
mod query;
mod search;
mod sight;
mod successors;
#[doc(hidden)]
pub mod support;
mod units;
mod weights;

pub use areas::Area;
pub use cell::{Cell, Rect};
pub use clearance::Size;
pub use costs::CostTable;
pub use edit::{Changes, Editor};
pub use error::{EditError, End, GridError, QueryError};
pub use field::Field;
pub use finder::Finder;
pub use floors::{Floors, Itinerary, Link, Spot, Stretch};
pub use grid::Grid;
pub use journey::Search;
pub use layer::Layer;
pub use moves::{Diagonals, Moves};
pub use path::Path;
pub use prepared::{Cancelled, Index, IndexError, IndexKind, Preparation};
pub use query::{Outcome, Query, Strategy};
pub use search::{Observer, Scratch};
use support::{memory, parallel};
