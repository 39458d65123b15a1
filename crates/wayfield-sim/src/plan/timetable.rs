//! Who stands on each cell of a plan, and when.

use wayfield::{Cell, Layer, Rect};

use super::schedule::Schedule;
use crate::compass::{Move, STAY, after, opposite, turned};

/// The last tick of a bot that stays for good.
pub const EVER: u32 = u32::MAX;

/// A bot's time on a cell, both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    pub from: u32,
    pub until: u32,
    pub bot: u32,
    /// The step by which it leaves.
    exit: u8,
}

pub struct Timetable {
    /// The place of each cell's list. The first list is that of the cells with none.
    places: Layer<u32>,
    lists: Vec<Vec<Stay>>,
}

impl Timetable {
    pub fn new(map: Rect, schedules: &[Schedule]) -> Self {
        let places = Layer::filled(map.width, map.height, 0);
        let mut table = Self { places, lists: vec![Vec::new()] };
        for (bot, schedule) in schedules.iter().enumerate() {
            stays(bot, schedule).for_each(|(cell, stay)| table.list_mut(cell).push(stay));
        }
        table.lists.iter_mut().for_each(|list| list.sort_unstable_by_key(|stay| stay.from));
        table
    }

    /// The stays on `cell`, the earliest first.
    #[inline]
    pub fn at(&self, cell: Cell) -> &[Stay] {
        &self.lists[self.places[cell] as usize]
    }

    pub fn insert(&mut self, bot: usize, schedule: &Schedule) {
        for (cell, stay) in stays(bot, schedule) {
            let list = self.list_mut(cell);
            list.insert(list.partition_point(|other| other.from < stay.from), stay);
        }
    }

    pub fn remove(&mut self, bot: usize, schedule: &Schedule) {
        for (cell, stay) in stays(bot, schedule) {
            let list = self.list_mut(cell);
            list.remove(list.partition_point(|other| other.from < stay.from));
        }
    }

    /// The stay on `cell` at `tick`.
    #[inline]
    pub fn during(&self, cell: Cell, tick: u32) -> Option<&Stay> {
        let list = self.at(cell);
        list.get(list.partition_point(|stay| stay.until < tick)).filter(|stay| stay.from <= tick)
    }

    /// The bot that would swap cells with one that takes `step` from `cell` after `tick`, or cross
    /// its way diagonally.
    #[inline]
    pub fn met_halfway(&self, cell: Cell, step: Move, tick: u32) -> Option<u32> {
        let leaves = |side: Move, way: Move| {
            let stay = self.during(after(cell, side), tick)?;
            (stay.until == tick && Move::from(stay.exit) == way).then_some(stay.bot)
        };
        let crosses =
            |side, way| (step % 2 == 1).then(|| leaves(turned(step, side), turned(step, way)))?;
        leaves(step, opposite(step)).or_else(|| crosses(7, 2)).or_else(|| crosses(1, 6))
    }

    fn list_mut(&mut self, cell: Cell) -> &mut Vec<Stay> {
        if self.places[cell] == 0 {
            self.places[cell] = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        &mut self.lists[self.places[cell] as usize]
    }
}

fn stays(bot: usize, schedule: &Schedule) -> impl Iterator<Item = (Cell, Stay)> {
    let ticks = (0..).zip(schedule.cells().zip(schedule.moves.iter().copied()));
    let departures = ticks.filter(|&(_, (_, step))| Move::from(step) != STAY);
    let mut from = 0;
    departures.chain([(EVER, (schedule.goal, STAY as u8))]).map(move |(until, (cell, exit))| {
        let from = std::mem::replace(&mut from, until.wrapping_add(1));
        (cell, Stay { from, until, bot: bot as u32, exit })
    })
}
