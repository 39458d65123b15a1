//! Arguments that several commands share.

mod map;
mod outputs;
mod seed;
mod values;

pub use map::ReadArgs;
pub use outputs::Outputs;
pub use seed::SeedArg;
pub use values::Size;
