//! The phases of a crowd's tick: proposing the moves, and then making or forgetting them.

use wayfield::{Cell, Moves};
use wayfield_gen::random::scramble;

use super::{
    Crowd,
    ground::Presence,
    step::{Mover, Slot},
    turn,
    walker::{Guide, Walker},
    wish::Wish,
};
use crate::{
    compass::{Move, STAY, after},
    parallel,
    prefetch::{AHEAD, prefetch},
};

/// The fewest bots whose wishes are worth forming as a piece of work of their own.
const GRAIN: usize = 1024;
/// The same in the first tick, in which every bot needs a route.
const FIRST_GRAIN: usize = 32;

/// Is told what each bot does in a tick. `()` takes no notice.
pub trait Witness {
    /// `bot`, which stands on the cell with this index, will soon be told of.
    fn expect(&self, _bot: usize, _index: usize) {}

    /// `bot` went from one cell to another, or the same. It was held if it wanted to get nearer to
    /// its goal and did not.
    fn see(&mut self, _bot: usize, _step: (Cell, Cell), _is_held: bool) {}
}

impl Witness for () {}

impl Crowd {
    /// Settles every bot's move, those in `fixed` as it says. Fails only if they leave some bot no
    /// place. [`commit`](Self::commit) or [`cancel`](Self::cancel) must follow.
    pub fn propose(&mut self, fixed: &[(usize, Move)]) -> bool {
        self.keep_in_order();
        self.districts.chart_new(&self.ground, &self.atlas);
        self.form_wishes();
        let fixed: Vec<_> = fixed.iter().map(|&(bot, step)| (self.slots[bot], step)).collect();
        let period = self.renewal_period();
        let Self { ground, traffic, atlas, districts, stepper, order, tick, .. } = self;
        let renew = || {
            atlas.refresh(ground, traffic, turn(*tick, period, atlas.blocks.count()));
            districts.refresh(ground, atlas, turn(*tick + 1, period, districts.count()));
        };
        parallel::join(
            stepper.movers.len() > GRAIN,
            || stepper.settle(order.lists(), &fixed),
            renew,
        )
    }

    fn form_wishes(&mut self) {
        self.noise = scramble(self.noise);
        let guide = Guide { ground: &self.ground, atlas: &self.atlas, districts: &self.districts };
        let reviewed = turn(self.tick, self.renewal_period(), self.districts.count());
        let (tick, noise, parks) = (self.tick, self.noise, self.parks);
        let form = |walker: &mut Walker, mover: &mut Mover| {
            // A late bot keeps to its route, so that it cannot be sent to and fro for ever.
            if reviewed.contains(&walker.district.into()) && tick < walker.due {
                walker.review(guide);
            }
            let (cell, noise) = (walker.cell, scramble(noise ^ u64::from(walker.bot)));
            let window = if walker.is_resting() { None } else { walker.steer(guide) };
            mover.wish = match (window, guide.ground.moves) {
                (Some(window), Moves::Eight) => {
                    Wish::towards::<1>(guide.ground, window, cell, noise)
                }
                (Some(window), Moves::Four) => {
                    Wish::towards::<2>(guide.ground, window, cell, noise)
                }
                (None, _) => Wish::at_rest(guide.ground, cell, noise),
            };

            mover.will_park = parks && walker.goal == Some(after(cell, mover.wish.first.into()));
        };
        let grain = (self.walkers.len() / 64).max(if tick == 0 { FIRST_GRAIN } else { GRAIN });
        let lists = (&mut self.walkers[..], &mut self.stepper.movers[..]);
        parallel::for_each_piece(lists, grain, |(walkers, movers)| {
            for (place, mover) in movers.iter_mut().enumerate() {
                walkers.get(place + 2 * AHEAD).inspect(|later| later.prefetch_windows(guide.atlas));
                walkers.get(place + AHEAD).inspect(|later| later.prefetch(guide));
                form(&mut walkers[place], mover);
            }
        });
    }

    /// Makes the moves that were settled, and tells `witness` of each bot's.
    pub fn commit(&mut self, witness: &mut impl Witness) {
        let is_counted = self.traffic.counts(self.tick);
        for slot in 0..self.walkers.len() {
            self.prefetch_commit(slot + AHEAD, witness, is_counted);
            let (walker, mover) = (&mut self.walkers[slot], &self.stepper.movers[slot]);
            let (from, step, wish) = (walker.cell, mover.choice(), Move::from(mover.wish.first));
            let is_held = (mover.wish.forward != 0) & !mover.wish.is_forward(step);
            if self.stepper.commit(slot as Slot) {
                self.ground.patches[from].presence = Presence::NOBODY;
            }
            walker.cell = after(from, step);
            walker.note_tick(&self.ground, self.tick);
            self.ground.patches[walker.cell].presence =
                if walker.is_resting() { Presence::RESTING } else { Presence::heading(wish) };
            if is_counted {
                self.traffic.record(from, wish);
            }
            witness.see(walker.bot as usize, (from, walker.cell), is_held);
        }
        self.traffic.levy(self.tick, &mut self.ground);
        self.tick += 1;
    }

    #[inline]
    fn prefetch_commit(&self, slot: usize, witness: &impl Witness, is_counted: bool) {
        let Some(walker) = self.walkers.get(slot) else { return };
        let index = self.ground.patches.index_of(walker.cell);
        prefetch(self.ground.patches.values(), index);
        prefetch(self.ground.patches.values(), self.stepper.prefetch_commit(slot));
        witness.expect(walker.bot as usize, index);
        if is_counted {
            self.traffic.prefetch(index);
        }
    }

    /// Forgets the moves that were settled.
    pub fn cancel(&mut self) {
        self.stepper.cancel();
    }

    /// Makes moves that are known to keep the rules, while the other bots wait.
    pub fn dictate(&mut self, moves: impl Iterator<Item = (usize, Move)>) {
        moves.for_each(|(bot, step)| self.stepper.dictate(self.slots[bot], step));
        self.commit(&mut ());
    }

    /// The bots that the settled moves would take a step, each with its cell and its step.
    pub fn proposed_steps(&self) -> impl Iterator<Item = (usize, Cell, Move)> {
        let bots = self.walkers.iter().zip(&self.stepper.movers);
        let moves = bots.map(|(walker, mover)| (walker.bot as usize, walker.cell, mover.choice()));
        moves.filter(|&(.., step)| step != STAY)
    }
}
