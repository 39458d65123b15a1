//! The order in which bots choose, and the order in which they lie in memory.

use serde::{Deserialize, Serialize};
use wayfield::Cell;

use super::{Crowd, step::Slot, walker::Walker};

/// A crowd is ranked anew after a tick for every so many bots, up to a limit.
const BOTS_A_TICK_UNRANKED: u64 = 256;
const MOST_TICKS_UNRANKED: u64 = 32;
/// A crowd of this many bots outgrows the cache, and is laid out by place now and then.
const LARGE: usize = 4096;
const TICKS_A_LAYOUT: u64 = 64;
/// A bot that is this many ticks late goes even before those that have the right of way.
const DESPERATE: u32 = 400;
/// At most one bot in this many does, or a long queue would shut in every bot that leaves.
const BOTS_A_DESPERATE: usize = 256;
/// Bots this near to where they park are ranked by the length of their whole trips, which does not
/// change, or two would push each other to and fro.
const NEARLY_THERE: u32 = 24;
// The last rank of each class of bots.
const LATE: u32 = 1 << 30;
const ON_TIME: u32 = 2 << 30;
const PUSHED_OFF: u32 = u32::MAX - 1;

/// Who chooses before whom.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Order {
    /// The slots by rank, or none if they have to be ranked anew.
    ranked: Vec<Slot>,
    /// How many of the first are desperate.
    desperate: usize,
    /// The bots that have the right of way.
    leavers: Vec<Slot>,
}

impl Order {
    pub fn clear(&mut self) {
        self.ranked.clear();
    }

    pub fn add_leaver(&mut self, slot: Slot) {
        self.leavers.push(slot);
    }

    /// The slots in the order of their turns. One may be listed again.
    pub fn lists(&self) -> [&[Slot]; 3] {
        let (desperate, others) = self.ranked.split_at(self.desperate);
        [desperate, &self.leavers, others]
    }
}

impl Crowd {
    pub(super) fn keep_in_order(&mut self) {
        if self.walkers.len() >= LARGE && self.tick.is_multiple_of(TICKS_A_LAYOUT) {
            self.lay_out();
        }
        let period =
            (self.walkers.len() as u64 / BOTS_A_TICK_UNRANKED).clamp(1, MOST_TICKS_UNRANKED);
        let has_right = |slot: &Slot| self.walkers[*slot as usize].right_of_way > 0;
        if !(self.order.ranked.is_empty() || self.tick.is_multiple_of(period)) {
            return self.order.leavers.retain(has_right);
        }
        let ranked = self.slots_by(|walker| self.rank(walker));
        let is_desperate =
            |&slot: &Slot| self.rank(&self.walkers[slot as usize]) < LATE - DESPERATE;
        let mut leavers = Vec::from_iter((0..ranked.len() as Slot).filter(has_right));
        leavers.sort_by_key(|&slot| self.walkers[slot as usize].due);
        let desperate =
            ranked[..ranked.len().div_ceil(BOTS_A_DESPERATE)].partition_point(is_desperate);
        self.order = Order { ranked, desperate, leavers };
    }

    /// The latest bot chooses first, so that none starves. Among the rest, the nearest to its goal
    /// gives the most arrivals; but where bots park, it is the furthest, which would otherwise push
    /// them off their goals long after they got there. Those come last, or nobody could pass them.
    fn rank(&self, walker: &Walker) -> u32 {
        match self.tick.checked_sub(walker.due).map(|late| late.min((LATE - 1).into()) as u32) {
            _ if walker.is_resting() => u32::MAX,
            late if walker.has_arrived => PUSHED_OFF - late.unwrap_or(0),
            Some(late) => LATE - late,
            None if self.parks => match walker.steps_left(&self.ground) {
                far if far > NEARLY_THERE => ON_TIME - LATE / 2 - far,
                _ => ON_TIME - (walker.due - self.tick) as u32,
            },
            None => LATE + 1 + walker.steps_left(&self.ground),
        }
    }

    /// Gives the bots slots from west to east, in one strip of rows after another.
    fn lay_out(&mut self) {
        let slots = self.slots_by(|at| u32::from(at.cell.y / 16) << 16 | u32::from(at.cell.x));
        self.stepper.rearrange(&slots);
        let vacant = || Walker::new(0, Cell::default());
        let take = |&slot: &Slot| std::mem::replace(&mut self.walkers[slot as usize], vacant());
        self.walkers = slots.iter().map(take).collect();
        (0..).zip(&self.walkers).for_each(|(slot, walker)| self.slots[walker.bot as usize] = slot);
        self.order.clear();
    }

    fn slots_by(&self, key: impl Fn(&Walker) -> u32) -> Vec<Slot> {
        let walkers = self.walkers.iter().zip(0u64..);
        let mut keys =
            Vec::from_iter(walkers.map(|(walker, slot)| u64::from(key(walker)) << 32 | slot));
        keys.sort_unstable();
        keys.into_iter().map(|key| key as Slot).collect()
    }
}
