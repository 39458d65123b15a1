//! One tick with no collision, by priority inheritance with backtracking (PIBT).
//!
//! Bots choose in turn. One that wants an occupied cell makes its occupant choose at once, and
//! tries its next move if the occupant cannot get away.

mod eviction;

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Layer, Rect};

use super::wish::Wish;
use crate::{
    compass::{Move, STAY, offsets, opposite, turned},
    prefetch::{AHEAD, prefetch},
};
use eviction::Eviction;

/// The place of a bot in the crowd's lists.
pub type Slot = u32;

const UNDECIDED: u8 = STAY as u8 + 1;

/// Who stands on a cell, and whether someone will after this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Seat(u32);

impl Seat {
    const CLAIMED: u32 = 1 << 31;

    #[inline]
    fn held_by(slot: Slot) -> Self {
        Self(slot + 1)
    }

    #[inline]
    fn occupant(self) -> Option<Slot> {
        (self.0 & !Self::CLAIMED).checked_sub(1)
    }

    #[inline]
    fn is_claimed(self) -> bool {
        self.0 & Self::CLAIMED != 0
    }
}

/// A bot's part in a tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(align(32))]
pub struct Mover {
    /// The index of its cell.
    index: u32,
    eviction: Option<Eviction>,
    /// The eviction that it will go on with in the next tick.
    #[serde(skip)]
    next_eviction: Option<Eviction>,
    #[serde(skip)]
    pub wish: Wish,
    /// Whether its best move ends on a goal where it will stay for good.
    #[serde(skip)]
    pub will_park: bool,

    choice: u8,
    /// The low bits of the slot whose turn it was when this one chose. If two match by chance,
    /// the worst outcome is a needless eviction.
    #[serde(skip)]
    leader: u16,
}

impl Mover {
    /// Its move, once the tick is settled.
    #[inline]
    pub fn choice(&self) -> Move {
        usize::from(self.choice).min(STAY)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Stepper {
    #[serde(with = "crate::sparse")]
    seats: Layer<Seat>,
    offsets: [u32; 9],
    pub movers: Vec<Mover>,
    /// The bots that wait for the one they push to choose.
    #[serde(skip)]
    pushers: Vec<Slot>,
    /// Whether a move failed in this turn because of what was chosen in an earlier one.
    #[serde(skip)]
    met_earlier_choice: bool,
}

impl Stepper {
    pub fn new(map: Rect) -> Self {
        Self {
            seats: Layer::filled(map.width, map.height, Seat::default()),
            offsets: offsets(map.width),
            movers: Vec::new(),
            pushers: Vec::new(),
            met_earlier_choice: false,
        }
    }

    pub fn occupant(&self, cell: Cell) -> Option<Slot> {
        self.seats[cell].occupant()
    }

    /// Puts a bot on an empty cell, in the next slot.
    pub fn add(&mut self, cell: Cell) {
        self.seats[cell] = Seat::held_by(self.movers.len() as Slot);
        self.movers.push(Mover {
            index: self.seats.index_of(cell) as u32,
            eviction: None,
            next_eviction: None,
            wish: Wish::default(),
            will_park: false,
            choice: UNDECIDED,
            leader: 0,
        });
    }

    /// Removes a bot, whose slot goes to the last one.
    pub fn swap_remove(&mut self, slot: Slot) {
        let gone = self.movers.swap_remove(slot as usize);
        *self.seat_mut(gone.index) = Seat::default();
        if let Some(moved) = self.movers.get(slot as usize) {
            *self.seat_mut(moved.index) = Seat::held_by(slot);
        }
    }

    /// Lifts a bot to an empty cell.
    pub fn relocate(&mut self, slot: Slot, cell: Cell) {
        let mover = &mut self.movers[slot as usize];
        self.seats.values_mut()[mover.index as usize] = Seat::default();
        (mover.index, mover.eviction) = (self.seats.index_of(cell) as u32, None);
        self.seats[cell] = Seat::held_by(slot);
    }

    /// Gives the bots new slots, in the order of their old ones in `slots`.
    pub fn rearrange(&mut self, slots: &[Slot]) {
        self.movers = slots.iter().map(|&slot| self.movers[slot as usize]).collect();
        for (slot, mover) in (0..).zip(&self.movers) {
            self.seats.values_mut()[mover.index as usize] = Seat::held_by(slot);
        }
    }

    /// Settles the move of every bot: those in `fixed` as it says, and the rest by their wishes,
    /// in the order of the lists. Fails only if the fixed moves leave some bot no place.
    pub fn settle(&mut self, orders: [&[Slot]; 3], fixed: &[(Slot, Move)]) -> bool {
        for &(slot, step) in fixed {
            if !self.is_free(slot, step, slot) {
                return false;
            }
            self.choose(slot, step, slot);
        }
        for &(slot, step) in fixed {
            if self.undecided_at(slot, step).is_some_and(|displaced| !self.take_turn(displaced)) {
                return false;
            }
        }

        orders.into_iter().for_each(|order| self.take_turns(order));
        true
    }

    fn take_turns(&mut self, order: &[Slot]) {
        for (place, &slot) in order.iter().enumerate() {
            self.prefetch_turn(&order[place..]);
            let mover = &mut self.movers[slot as usize];
            if let Some(eviction) = mover.eviction.take() {
                self.evict(slot, eviction);
            }
            // A bot that wants to stay has no turn, so that anyone may push it.
            let mover = &self.movers[slot as usize];
            if mover.choice == UNDECIDED && mover.wish.forward != 0 {
                self.take_turn(slot);
            }
        }
    }

    #[inline]
    fn prefetch_turn(&self, order: &[Slot]) {
        if let Some(&later) = order.get(2 * AHEAD) {
            prefetch(&self.movers, later as usize);
            let sooner = &self.movers[order[AHEAD] as usize];
            let target = sooner.index.wrapping_add(self.offsets[Move::from(sooner.wish.first)]);
            prefetch(self.seats.values(), target as usize);
            prefetch(self.seats.values(), sooner.index as usize);
        }
    }

    #[inline]
    pub fn prefetch_seat(&self, index: usize) {
        prefetch(self.seats.values(), index);
    }

    /// Lets `leader` choose, and all whom it pushes. Tells whether it found a place.
    #[inline]
    fn take_turn(&mut self, leader: Slot) -> bool {
        self.met_earlier_choice = false;
        let mut slot = leader;
        loop {
            let Some(step) = self.movers[slot as usize].wish.take_best() else {
                // Its cell is claimed already, by the bot that now has to choose again.
                self.choose(slot, STAY, leader);
                let Some(pusher) = self.pushers.pop() else { return false };
                slot = pusher;
                if slot == leader && !self.met_earlier_choice {
                    self.notice_trap(leader);
                }
                continue;
            };
            if !self.is_free(slot, step, leader) {
                continue;
            }
            let pushed = self.undecided_at(slot, step).filter(|&other| other != slot);
            if pushed.is_some_and(|pushed| slot == leader && self.would_shut_in(slot, step, pushed))
            {
                self.begin_eviction(slot, step);
                continue;
            }
            self.choose(slot, step, leader);
            let Some(pushed) = pushed else {
                self.pushers.clear();
                return true;
            };
            let wish = &self.movers[slot as usize].wish;
            let onward = if step == Move::from(wish.first) { wish.onward.into() } else { step };
            let other = &mut self.movers[pushed as usize];
            other.wish.make_way(onward);
            other.leader = leader as u16;
            self.pushers.push(slot);
            slot = pushed;
        }
    }

    /// Whether `step` meets no move that has been chosen.
    #[inline(always)]
    fn is_free(&mut self, slot: Slot, step: Move, leader: Slot) -> bool {
        let seat = self.seat_at(slot, step);
        if seat.is_claimed() {
            let is_earlier = |other: Slot| self.movers[other as usize].leader != leader as u16;
            self.met_earlier_choice |= seat.occupant().is_none_or(is_earlier);
            return false;
        }
        let goes = |seat: Seat, way: Move| {
            seat.occupant().is_some_and(|other| self.movers[other as usize].choice == way as u8)
        };
        // Only the bot on one cell beside a diagonal can cross it, going to the other.
        let crosses = |side, way| goes(self.seat_at(slot, turned(step, side)), turned(step, way));
        step == STAY
            || !(goes(seat, opposite(step)) || step % 2 == 1 && (crosses(7, 2) || crosses(1, 6)))
    }

    #[inline]
    fn choose(&mut self, slot: Slot, step: Move, leader: Slot) {
        let mover = &mut self.movers[slot as usize];
        (mover.choice, mover.leader) = (step as u8, leader as u16);
        let target = mover.index.wrapping_add(self.offsets[step]);
        self.seat_mut(target).0 |= Seat::CLAIMED;
    }

    /// Makes the settled move of `slot`. Tells whether its old cell is empty, unless a bot that
    /// is yet to be moved enters it.
    #[inline]
    pub fn commit(&mut self, slot: Slot) -> bool {
        let mover = &mut self.movers[slot as usize];
        let from = mover.index;
        let to = from.wrapping_add(self.offsets[mover.choice()]);
        (mover.index, mover.choice, mover.eviction) = (to, UNDECIDED, mover.next_eviction.take());

        let left = self.seat_mut(from);
        let is_vacated = left.occupant() == Some(slot);
        left.0 *= u32::from(!is_vacated);
        *self.seat_mut(to) = Seat::held_by(slot);
        is_vacated
    }

    /// Forgets the moves that were settled.
    pub fn cancel(&mut self) {
        for mover in &mut self.movers {
            let target = mover.index.wrapping_add(self.offsets[mover.choice()]);
            self.seats.values_mut()[target as usize].0 &= !Seat::CLAIMED;
            (mover.choice, mover.eviction, mover.next_eviction) = (UNDECIDED, None, None);
        }
    }

    /// Sets a move that is known to meet no other.
    pub fn dictate(&mut self, slot: Slot, step: Move) {
        self.choose(slot, step, slot);
    }

    #[inline]
    fn seat_at(&self, slot: Slot, step: Move) -> Seat {
        let index = self.movers[slot as usize].index.wrapping_add(self.offsets[step]);
        self.seats.values()[index as usize]
    }

    #[inline]
    fn seat_mut(&mut self, index: u32) -> &mut Seat {
        &mut self.seats.values_mut()[index as usize]
    }

    #[inline]
    fn undecided_at(&self, slot: Slot, step: Move) -> Option<Slot> {
        let occupant = self.seat_at(slot, step).occupant();
        occupant.filter(|&other| self.movers[other as usize].choice == UNDECIDED)
    }
}
