//! What can be wrong with an order to a simulation, a request for a plan, or a saved run.

use thiserror::Error;
use wayfield::{Cell, End};
use wayfield_gen::NoPair;

use crate::BotId;

/// Why an order was refused. The simulation is then as it was.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SimError {
    /// A start or a goal is a wall, or off the map.
    #[error("{0} is not a floor cell of the map")]
    NotFloor(Cell),
    /// Another bot stands on a start.
    #[error("{bot} already stands on {cell}")]
    Occupied {
        /// The start.
        cell: Cell,
        /// The bot that stands there.
        bot: BotId,
    },
    /// Every cell from which a bot could go somewhere is taken.
    #[error("the map has room for only {0} bots")]
    Full(usize),
    /// The bot was removed, or never spawned.
    #[error("there is no {0}")]
    NoSuchBot(BotId),
    /// A bot could go nowhere on this map.
    #[error(transparent)]
    NoPair(#[from] NoPair),
}

/// What is wrong with the trips that a plan was asked for. Bots are numbered as the trips are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PlanError {
    /// There are more bots than floor cells.
    #[error("{bots} bots do not fit on the map's {cells} floor cells")]
    TooManyBots {
        /// The number of bots.
        bots: usize,
        /// The number of floor cells.
        cells: usize,
    },
    /// A start or a goal is a wall, or off the map.
    #[error("the {end} {cell} of bot {bot} is not a floor cell of the map")]
    NotFloor {
        /// Which bot.
        bot: usize,
        /// Which end of its trip.
        end: End,
        /// That end.
        cell: Cell,
    },
    /// Two bots have one start, or one goal.
    #[error("bots {} and {} have the same {end}, {cell}", bots[0], bots[1])]
    Shared {
        /// Which bots.
        bots: [usize; 2],
        /// Which end of their trips.
        end: End,
        /// That end.
        cell: Cell,
    },
}

/// Why a saved run could not be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes do not begin as a saved run does.
    #[error("this is not a saved Wayfield run")]
    NotARun,
    /// A later release wrote it.
    #[error("the run was saved in format version {found}, and this Wayfield reads up to {known}")]
    Newer {
        /// The version of the saved run.
        found: u32,
        /// The latest version that this release reads.
        known: u32,
    },
    /// It was cut short or changed since it was saved.
    #[error("the saved run is cut short or damaged")]
    Damaged,
}
