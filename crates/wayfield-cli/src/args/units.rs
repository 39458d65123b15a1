//! The units of what is typed and printed.

use wayfield_gen::World;
use wayfield_io::{Coordinates, PlaceError};

#[derive(clap::Args)]
pub struct UnitsArg {
    /// Take and give places, lengths and costs in metres, on a map that has a scale
    #[arg(long, alias = "meters")]
    metres: bool,
}

impl UnitsArg {
    pub fn of(&self, world: &World) -> Result<Coordinates, PlaceError> {
        if self.metres { Coordinates::metres(world) } else { Ok(Coordinates::cells(world)) }
    }
}
