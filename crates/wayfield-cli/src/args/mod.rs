//! Arguments that several commands share.

mod map;
mod outputs;
mod search;
mod seed;
mod values;

pub use map::ReadArgs;
pub use outputs::Outputs;
pub use search::{MovesArg, SearchArgs};
pub use seed::SeedArg;
pub use values::{Size, parse_cell};
