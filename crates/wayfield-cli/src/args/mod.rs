//! Arguments that several commands share.

mod outputs;
mod prepare;
mod recording;
mod rules;
mod search;
mod seed;
mod size;
mod units;

pub use outputs::{Outputs, has_extension};
pub use prepare::PrepareArgs;
pub use recording::RecordingArgs;
pub use rules::RuleArgs;
pub use search::{MovesArg, SearchArgs};
pub use seed::SeedArg;
pub use size::Size;
pub use units::{UnitsArg, restate};
