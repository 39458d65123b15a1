//! The units of what is typed and printed.

use wayfield::QueryError;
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

/// Puts the cell that an error of the engine names into the user's coordinates.
pub fn restate(error: anyhow::Error, coordinates: &Coordinates) -> anyhow::Error {
    let Some(cause) = error.downcast_ref::<QueryError>() else { return error };
    anyhow::Error::msg(
        format!("{error:#}").replace(&cause.to_string(), &coordinates.explain(cause)),
    )
}
