//! What a tick reports.

use std::fmt;

use serde::{Deserialize, Serialize};
use wayfield::Cell;

/// Names a bot. Bots are numbered from 0 in the order of their spawning, and no number is used
/// twice. [`index_of`](crate::Simulation::index_of) gives a bot's place in the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BotId(pub u64);

impl fmt::Display for BotId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bot {}", self.0)
    }
}

/// Something that happened to a bot in a tick, or through an edit just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// The bot stands on its goal.
    Arrived {
        /// Which bot.
        bot: BotId,
        /// The goal that it reached.
        goal: Cell,
        /// How long the trip took.
        ticks: u64,
    },
    /// An edit spoilt the bot's route, and it has taken another.
    Rerouted {
        /// Which bot.
        bot: BotId,
    },
    /// No path leads to the bot's goal. It waits until one opens or it is given another goal.
    Stranded {
        /// Which bot.
        bot: BotId,
        /// The goal that it cannot reach.
        goal: Cell,
    },
    /// A path has opened for a bot that was stranded.
    Resumed {
        /// Which bot.
        bot: BotId,
        /// The goal that it is going to again.
        goal: Cell,
    },
    /// The bot's cell became a wall, so it was put on the nearest free cell that it could have
    /// walked to before the edit.
    Displaced {
        /// Which bot.
        bot: BotId,
        /// The cell that became a wall.
        from: Cell,
        /// Where it was put.
        to: Cell,
    },
    /// The bot's cell became a wall and there was no such free cell, so it is gone.
    Removed {
        /// Which bot.
        bot: BotId,
        /// The cell that became a wall.
        from: Cell,
    },
}

impl Event {
    /// The bot that it happened to.
    pub fn bot(self) -> BotId {
        match self {
            Self::Arrived { bot, .. }
            | Self::Rerouted { bot }
            | Self::Stranded { bot, .. }
            | Self::Resumed { bot, .. }
            | Self::Displaced { bot, .. }
            | Self::Removed { bot, .. } => bot,
        }
    }
}
