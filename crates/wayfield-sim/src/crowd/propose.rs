//! The first half of a crowd's tick: every bot wishes, and the moves are settled.

use wayfield::Cell;
use wayfield_gen::random::scramble;

use super::{
    Crowd,
    step::Mover,
    turn,
    walker::{Guide, Walker},
    wish::Wish,
};
use crate::{
    compass::{Move, STAY, after},
    parallel,
    prefetch::AHEAD,
};

/// The fewest bots whose wishes are worth forming as a piece of work of their own.
const GRAIN: usize = 1024;
/// The same for bots that each need a route, as all do in the first tick.
const ROUTE_GRAIN: usize = 32;
/// In a crowd of this many, a bot's next window is far from any cache, and is seldom looked at.
const VAST: usize = 1 << 15;
const TICKS_A_LOOK_AHEAD: u64 = 3;

impl Crowd {
    /// Settles every bot's move, those in `fixed` as it says. Fails only if they leave some bot no
    /// place. [`commit`](Self::commit) or [`cancel`](Self::cancel) must follow.
    pub fn propose(&mut self, fixed: &[(usize, Move)]) -> bool {
        self.keep_in_order();
        self.districts.chart_new(&self.ground, &self.atlas);
        self.form_wishes();
        let fixed: Vec<_> = fixed.iter().map(|&(bot, step)| (self.slots[bot], step)).collect();
        let period = self.renewal_period();
        let Self { ground, traffic, atlas, districts, stepper, walkers, order, tick, .. } = self;
        let renew = || {
            atlas.refresh(ground, traffic, turn(*tick, period, atlas.blocks.count()));
            let renewed = turn(*tick, period, districts.count());
            districts.refresh(ground, atlas, renewed.clone());
            // A late bot keeps to its route, so that it cannot be sent to and fro for ever.
            let is_due = |walker: &&mut Walker| {
                renewed.contains(&walker.district.into()) && *tick < walker.due
            };
            let mut due = Vec::from_iter(walkers.iter_mut().filter(is_due));
            let guide = Guide { ground, atlas, districts };
            parallel::for_each(&mut due, ROUTE_GRAIN, |walker| walker.review(guide));
        };
        let is_large = stepper.movers.len() > GRAIN;
        parallel::join(is_large, || stepper.settle(order.lists(), &fixed), renew)
    }

    fn form_wishes(&mut self) {
        self.noise = scramble(self.noise);
        let guide = Guide { ground: &self.ground, atlas: &self.atlas, districts: &self.districts };
        let (tick, noise, parks) = (self.tick, self.noise, self.parks);
        let looks_ahead = self.walkers.len() < VAST || tick.is_multiple_of(TICKS_A_LOOK_AHEAD);
        let form = |walker: &mut Walker, mover: &mut Mover| {
            let (cell, noise) = (walker.cell, scramble(noise ^ u64::from(walker.bot)));
            let window = if walker.is_resting() { None } else { walker.steer(guide, looks_ahead) };
            mover.wish = match window {
                Some(window) => Wish::towards(guide.ground, window, cell, noise),
                None => Wish::at_rest(guide.ground, cell, noise),
            };
            mover.will_park = parks && walker.goal == Some(after(cell, mover.wish.first.into()));
        };
        let grain = (self.walkers.len() / 64).max(if tick == 0 { ROUTE_GRAIN } else { GRAIN });
        let lists = (&mut self.walkers[..], &mut self.stepper.movers[..]);
        parallel::for_each_piece(lists, grain, |(walkers, movers)| {
            for (place, mover) in movers.iter_mut().enumerate() {
                walkers.get(place + 2 * AHEAD).inspect(|later| later.prefetch_windows(guide.atlas));
                walkers.get(place + AHEAD).inspect(|later| later.prefetch(guide, looks_ahead));
                form(&mut walkers[place], mover);
            }
        });
    }

    /// Forgets the moves that were settled.
    pub fn cancel(&mut self) {
        self.stepper.cancel();
    }

    /// The bots that the settled moves would take a step, each with its cell and its step.
    pub fn proposed_steps(&self) -> impl Iterator<Item = (usize, Cell, Move)> {
        let bots = self.walkers.iter().zip(&self.stepper.movers);
        let moves = bots.map(|(walker, mover)| (walker.bot as usize, walker.cell, mover.choice()));
        moves.filter(|&(.., step)| step != STAY)
    }
}
