//! The second half of a crowd's tick: the settled moves are made, and counted.

use wayfield::Cell;

use super::{Crowd, ground::Presence, step::Slot};
use crate::{
    compass::{Move, after},
    parallel,
    prefetch::{AHEAD, prefetch},
};

/// The fewest bots whose moves are worth a piece of work of their own.
const GRAIN: usize = 8192;

/// What one bot did in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub bot: u32,
    pub from: Cell,
    pub to: Cell,
    /// Whether it wanted to get nearer to its goal, and did not.
    pub is_held: bool,
    wish: u8,
    presence: Presence,
}

impl Crowd {
    /// Makes the moves that were settled, while `witness` is shown them.
    pub fn commit(&mut self, witness: impl FnOnce(&[Stride]) + Send) {
        self.take_strides();
        let Self { ground, traffic, stepper, strides, tick, .. } = self;
        let occupy = || {
            let patches = &mut ground.patches;
            for (slot, stride) in strides.iter().enumerate() {
                if let Some(later) = strides.get(slot + AHEAD) {
                    for index in [later.from, later.to].map(|cell| patches.index_of(cell)) {
                        prefetch(patches.values(), index);
                        stepper.prefetch_seat(index);
                    }
                }
                if stepper.commit(slot as Slot) {
                    patches[stride.from].presence = Presence::NOBODY;
                }
                patches[stride.to].presence = stride.presence;
            }
        };
        let count = || {
            witness(strides);
            if traffic.counts(*tick) {
                for (slot, stride) in strides.iter().enumerate() {
                    strides.get(slot + AHEAD).inspect(|later| traffic.prefetch(later.from));
                    traffic.record(stride.from, stride.wish.into());
                }
            }
        };
        parallel::join(strides.len() > GRAIN, occupy, count);
        traffic.levy(*tick, ground);
        *tick += 1;
    }

    fn take_strides(&mut self) {
        let Self { ground, walkers, strides, stepper, slots, tick, .. } = self;
        strides.resize(walkers.len(), Stride::default());
        parallel::for_each_piece((walkers, strides), GRAIN, |(walkers, strides)| {
            let movers = &stepper.movers[slots[walkers[0].bot as usize] as usize..];
            for ((walker, stride), mover) in walkers.iter_mut().zip(strides).zip(movers) {
                let (from, step, wish) = (walker.cell, mover.choice(), mover.wish.first);
                walker.cell = after(from, step);
                walker.note_tick(ground, *tick);
                let presence = if walker.is_resting() {
                    Presence::RESTING
                } else {
                    Presence::heading(wish.into())
                };
                let is_held = (mover.wish.forward != 0) & !mover.wish.is_forward(step);
                *stride =
                    Stride { bot: walker.bot, from, to: walker.cell, is_held, wish, presence };
            }
        });
    }

    /// Makes moves that are known to keep the rules, while the other bots wait.
    pub fn dictate(&mut self, moves: impl Iterator<Item = (usize, Move)>) {
        moves.for_each(|(bot, step)| self.stepper.dictate(self.slots[bot], step));
        self.commit(|_| {});
    }
}
