//! Files and pictures for Wayfield. [`load`] and [`save`] choose the format by the extension.
//!
//! ```
//! use wayfield_io::{LoadOptions, Overlay, load, save};
//!
//! let folder = tempfile::tempdir()?;
//! let world = wayfield_gen::World::from("..#\n...".parse::<wayfield::Grid>()?);
//! save(folder.path().join("room.png"), &world, &Overlay::default())?;
//! save(folder.path().join("room.map"), &world, &Overlay::default())?;
//! assert_eq!(load(folder.path().join("room.map"), &LoadOptions::default())?, world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod atomic;
pub mod colors;
mod coordinates;
mod error;
mod lines;
mod load;
pub mod model;
mod movingai;
mod picture;
mod routes;
mod save;
mod scenario;
mod size;
mod streets;
mod trace;

pub use answer::push_answer_json;
pub use atomic::{AtomicFile, write_atomically};
pub use coordinates::{Coordinates, PlaceError, Position};
pub use error::Error;
pub use load::{LoadOptions, load};
pub use picture::{Animation, ContactSheet, Overlay, Route, Terminal};
pub use routes::RouteFile;
pub use save::{check_output, save};
pub use scenario::{Trip, load_trips, save_trips};
pub use size::parse_size;
pub use streets::write_paths_json;
pub use trace::Trace;
