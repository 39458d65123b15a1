//! Sweeps: every combination of some world, routing and simulation options, a row of results each.
//!
//! A [`Sweep`] is a numbered list of [`Job`]s. A job depends on nothing but its own settings and
//! can be sent anywhere through serde, so any executor gets the same [`Row`]s. [`Results`] runs
//! them on all cores into a CSV file that survives interruption.
//!
//! ```
//! let sweep: wayfield_sweep::Sweep = r#"
//!     seeds = [1, 2, 3]
//!     [blocks]
//!     size = "40x30"
//!     walls = [0.1, 0.3]
//!     [route]
//!     queries = 20
//! "#.parse()?;
//! assert_eq!(sweep.len(), 6);
//! let row = sweep.job(5).expect("the last one").run();
//! assert_eq!(row.get("walkable_share"), Some(&0.7.into()));
//! # Ok::<(), wayfield_sweep::SweepError>(())
//! ```

mod contact_sheet;
mod error;
mod job;
mod results;
mod section;
mod spec;
mod stages;
mod sweep;

pub use contact_sheet::{check_contact_sheet, save_contact_sheet};
pub use error::SweepError;
pub use job::{Job, Row};
pub use results::{Results, write_rows};
pub use sweep::Sweep;
