//! The prepared tier: indexes that take a moment to build and then answer in microseconds.

mod distances;
mod file;
mod hubs;
mod index;
mod preparing;
mod progress;
mod sections;

pub use file::IndexError;
pub(crate) use hubs::{HubScratch, Hubs};
pub use index::{Index, IndexKind};
pub use preparing::Preparation;
pub use progress::Cancelled;
pub(crate) use progress::Progress;
pub(crate) use sections::impl_sections;
