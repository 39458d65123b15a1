//! What can be wrong with an order to a simulation.

use thiserror::Error;
use wayfield::Cell;
use wayfield_gen::NoPair;

use crate::BotId;

/// Why an order was refused. The simulation is then as it was.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SimError {
    /// A start or a goal is a wall, or off the map.
    #[error("{0} is not a floor cell of the map")]
    NotFloor(Cell),
    /// The bot belongs to another simulation.
    #[error("there is no bot {}", .0.index())]
    NoSuchBot(BotId),
    /// A bot could go nowhere on this map.
    #[error(transparent)]
    NoPair(#[from] NoPair),
}
