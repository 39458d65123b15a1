//! Arguments that several commands share.

mod errand;
mod floors;
mod map;
mod outputs;
mod place;
mod prepare;
mod route_outputs;
mod rules;
mod search;
mod seed;
mod units;
mod values;

pub use errand::ErrandArgs;
pub use floors::FloorArgs;
pub use map::ReadArgs;
pub use outputs::Outputs;
pub use place::Place;
pub use prepare::PrepareArgs;
pub use route_outputs::RouteOutputs;
pub use rules::RuleArgs;
pub use search::{MovesArg, SearchArgs};
pub use seed::SeedArg;
pub use units::{UnitsArg, restate};
pub use values::{Size, one_of};
