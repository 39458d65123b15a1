//! The bots of a run, as lists with no gaps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wayfield::Cell;

use crate::BotId;

/// A bot's present trip.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Trip {
    pub start: Cell,
    /// The tick at which it began.
    pub began: u64,
    /// How many goals the bot has drawn, which names the random stream of the next.
    pub draws: u64,
    pub is_stranded: bool,
    /// Whether an edit has changed its way.
    pub is_disturbed: bool,
}

/// Each list has an entry a bot, in the same order.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    pub ids: Vec<BotId>,
    pub positions: Vec<Cell>,
    pub previous: Vec<Cell>,
    pub goals: Vec<Option<Cell>>,
    pub trips: Vec<Trip>,
    /// The places of the bots whose place is not their number.
    moved: BTreeMap<BotId, u32>,
    spawned: u64,
}

impl Roster {
    /// The name that the next bot will get.
    pub fn next_id(&self) -> BotId {
        BotId(self.spawned)
    }

    pub fn add(&mut self, cell: Cell) -> usize {
        self.ids.push(self.next_id());
        self.spawned += 1;
        self.positions.push(cell);
        self.previous.push(cell);
        self.goals.push(None);
        self.trips.push(Trip::default());
        self.note_place(self.ids.len() - 1);
        self.ids.len() - 1
    }

    pub fn swap_remove(&mut self, index: usize) {
        self.moved.remove(&self.ids.swap_remove(index));
        self.positions.swap_remove(index);
        self.previous.swap_remove(index);
        self.goals.swap_remove(index);
        self.trips.swap_remove(index);
        self.note_place(index);
    }

    fn note_place(&mut self, index: usize) {
        if let Some(&bot) = self.ids.get(index).filter(|bot| bot.0 != index as u64) {
            self.moved.insert(bot, index as u32);
        }
    }

    pub fn index_of(&self, bot: BotId) -> Option<usize> {
        let own_place =
            usize::try_from(bot.0).ok().filter(|&index| self.ids.get(index) == Some(&bot));
        own_place.or_else(|| self.moved.get(&bot).map(|&index| index as usize))
    }
}
