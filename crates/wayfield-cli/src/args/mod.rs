//! Arguments that several commands share.

mod map;
mod outputs;
mod prepare;
mod route_outputs;
mod search;
mod seed;
mod units;
mod values;

pub use map::ReadArgs;
pub use outputs::Outputs;
pub use prepare::PrepareArgs;
pub use route_outputs::RouteOutputs;
pub use search::{MovesArg, SearchArgs};
pub use seed::SeedArg;
pub use units::UnitsArg;
pub use values::{Size, one_of};
