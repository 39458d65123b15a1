//! What a tick reports.

use wayfield::Cell;

/// Names a bot. Bots are numbered from 0 in the order of their spawning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BotId(pub(crate) u32);

impl BotId {
    /// Its place in [`positions`](crate::Simulation::positions) and
    /// [`goals`](crate::Simulation::goals).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something that happened to a bot in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The bot stands on its goal.
    Arrived {
        /// Which bot.
        bot: BotId,
        /// The goal that it reached.
        goal: Cell,
    },
    /// No path leads to the bot's goal. It waits until it is given another.
    Stranded {
        /// Which bot.
        bot: BotId,
        /// The goal that it cannot reach.
        goal: Cell,
    },
}
