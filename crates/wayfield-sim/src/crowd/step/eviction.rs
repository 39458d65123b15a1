//! Letting a bot out of a dead end.
//!
//! Pushing locks up at a dead end, whose occupant can leave only through the bot that pushes it.
//! So a bot that finds such a trap evicts the occupant: it lends its priority and is pushed back,
//! until the occupant can step aside. Each eviction leaves one bot fewer in its way.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{Mover, Seat, Slot, Stepper, UNDECIDED};
use crate::compass::{Move, STAY, opposite, steps_in};

/// A neighbour that a bot is letting out of a dead end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Eviction(NonZeroU8);

impl Eviction {
    /// `towards` leads from the bot to the neighbour. `back` would take the neighbour back in, or is
    /// [`STAY`] if it has yet to move.
    fn new(towards: Move, back: Move) -> Self {
        Self(NonZeroU8::MIN | (back << 4 | towards << 1) as u8)
    }

    fn steps(self) -> (Move, Move) {
        (Move::from(self.0.get() >> 1 & 7), Move::from(self.0.get() >> 4))
    }
}

impl Stepper {
    /// The bot that `leader` pushed is stuck, and would be even if nobody had chosen before.
    pub(super) fn notice_trap(&mut self, leader: Slot) {
        let Mover { wish, choice, .. } = self.movers[leader as usize];
        if wish.is_forward(choice.into()) && !wish.can_go_forward() {
            self.begin_eviction(leader, choice.into());
        }
    }

    /// Whether the bot would park in a corridor, ahead of a bot that has to get past it.
    #[inline]
    pub(super) fn would_shut_in(&self, slot: Slot, step: Move, pushed: Slot) -> bool {
        let (mover, other) = (&self.movers[slot as usize], &self.movers[pushed as usize].wish);
        mover.will_park
            && step == Move::from(mover.wish.first)
            && other.forward == 1 << opposite(step)
            && steps_in(u8::MAX).filter(|&step| other.allows(step)).count() <= 2
    }

    pub(super) fn begin_eviction(&mut self, slot: Slot, towards: Move) {
        let mover = &mut self.movers[slot as usize];
        mover.next_eviction = Some(Eviction::new(towards, STAY));
        mover.wish.insist(STAY);
    }

    /// Gives the turn of `slot` to the bot that it lets out, if both have yet to choose.
    #[cold]
    pub(super) fn evict(&mut self, slot: Slot, eviction: Eviction) {
        let (mover, (towards, back)) = (&self.movers[slot as usize], eviction.steps());
        if mover.choice != UNDECIDED || !mover.wish.allows(towards) {
            return;
        }
        let Some(leaver) = self.undecided_at(slot, towards) else { return };
        let Mover { wish, will_park, .. } = &mut self.movers[leaver as usize];
        (wish.forward, wish.onward, *will_park) = (0, STAY as u8, false);
        if back != STAY {
            wish.rule_out(back);
            if self.push_aside(slot, towards, leaver) {
                return;
            }
        }
        let out = opposite(towards);
        self.movers[leaver as usize].wish.insist(out);
        self.take_turn(leaver);
        if self.movers[leaver as usize].choice() == out {
            let mover = &mut self.movers[slot as usize];
            mover.next_eviction = Some(Eviction::new(opposite(mover.choice()), towards));
        }
    }

    /// Takes the cell of `leaver` if that bot can step aside, so that nobody else slips in first.
    /// Otherwise both have yet to choose.
    fn push_aside(&mut self, slot: Slot, towards: Move, leaver: Slot) -> bool {
        if !self.is_free(slot, towards, leaver) {
            return false;
        }
        self.choose(slot, towards, leaver);
        self.movers[leaver as usize].leader = leaver as u16;
        let before = self.movers[leaver as usize];
        let has_left = self.take_turn(leaver);
        if !has_left {
            self.movers[leaver as usize] = before;
            self.movers[slot as usize].choice = UNDECIDED;
            *self.seat_mut(before.index) = Seat::held_by(leaver);
        }
        has_left
    }
}
