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
//!
//! | For | Use |
//! |---|---|
//! | Maps | [`load`], [`save`], [`save_map`]; with no disk, [`load_files`] and [`save_bytes`] |
//! | Queries | [`load_trips`], [`save_trips`]; their options by name, [`QueryOptions`] and [`Choice`] |
//! | Routes | [`Answer`], [`RouteFile`]; in a picture, [`Overlay`] |
//! | Fields | [`FieldFile`], [`save_table`] |
//! | Bots | [`Recording`] |
//! | Places in metres or in a file's own numbers | [`Coordinates`] |
//! | Losing no file | [`check_files`], [`write_atomically`] |

mod answer;
mod atomic;
mod canvas;
mod choice;
mod colors;
mod coordinates;
mod draft;
mod error;
mod fault;
mod field;
mod format;
mod guard;
mod image;
mod input;
mod lines;
mod load;
mod load_options;
mod memory;
pub mod model;
mod movingai;
mod parts;
mod picture;
mod queries;
mod query_options;
mod recording;
mod ros;
mod routes;
mod save;
mod saved;
mod scenario;
mod scene;
mod sheet;
mod size;
mod streets;
mod table;
mod tiled;
mod trace;
mod writers;

pub use answer::Answer;
pub use atomic::{AtomicFile, write_atomically};
pub use choice::Choice;
pub use coordinates::{Coordinates, PlaceError, Position};
pub use error::Error;
pub use field::{FieldFile, flow_table};
pub use format::Format;
pub use guard::check_files;
pub use load::{load, load_bytes, load_files};
pub use load_options::{LoadOptions, Span};
pub use parts::Dropped;
pub use picture::{ContactSheet, Overlay, Route, Terminal};
pub use queries::{Trip, load_trips};
pub use query_options::QueryOptions;
pub use recording::Recording;
pub use routes::RouteFile;
pub use save::{check_format, save, save_bytes, save_map};
pub use saved::read_saved;
pub use scenario::save_trips;
pub use size::parse_size;
pub use streets::write_paths_json;
pub use table::write::save_table;
pub use tiled::load_marked_cells;
