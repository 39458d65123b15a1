//! Bots that never collide: the machinery of both endless runs and one-off plans.
//!
//! In each tick every bot reads the [`window`] of its next beacon in the [`atlas`] and forms a
//! [`wish`]. The [`step`] grants what it can. The outcome is counted as [`traffic`], which sets
//! the tolls on the [`ground`], from which the windows and the routes are renewed in turns.

mod anchors;
mod atlas;
mod districts;
mod ground;
mod route;
mod step;
mod traffic;
mod walker;
mod window;
mod wish;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Grid, Moves};
use wayfield_gen::random::scramble;

use crate::{
    compass::{Move, after},
    parallel,
};
use atlas::Atlas;
use districts::Districts;
use ground::{Ground, Presence, STEP};
use step::{Mover, Slot, Stepper};
use traffic::Traffic;
use walker::{Guide, Walker};
use wish::Wish;

/// Windows and routes are renewed in about the time that it takes to cross this part of the map.
const RENEWALS_A_CROSSING: u32 = 8;
/// The traffic is remembered for this many renewals.
const MEMORY: u32 = 2;
/// A bot is late when its trip has taken this many times the straight way, and a renewal.
const PATIENCE: u32 = 4;
/// The bots whose wishes are formed as one piece of work.
const GRAIN: usize = 128;

/// The part of `0..count` whose turn it is, when each has one turn in `period` ticks.
fn turn(tick: u64, period: u32, count: usize) -> Range<usize> {
    let (phase, period) = (tick % u64::from(period), u64::from(period));
    let edge = |phase: u64| (phase * count as u64 / period) as usize;
    edge(phase)..edge(phase + 1)
}

/// What became of one bot in a tick.
#[derive(Clone, Copy)]
pub struct Stride {
    pub bot: usize,
    pub from: Cell,
    pub step: Move,
    /// Whether it wanted to get nearer to its goal, and did not.
    pub is_held: bool,
}

/// Bots are numbered from 0 with no gaps, and every goal must be connected to its bot.
#[derive(Debug, Serialize, Deserialize)]
pub struct Crowd {
    ground: Ground,
    traffic: Traffic,
    atlas: Atlas,
    districts: Districts,
    stepper: Stepper,
    /// By slot. Slots follow the bots' places on the map, so that a tick reads memory in order.
    walkers: Vec<Walker>,
    /// The slot of each bot.
    slots: Vec<Slot>,
    /// The slots by priority, or none if bots have come or gone since they were ranked.
    order: Vec<Slot>,
    /// The ticks in which every window and route is renewed once.
    period: u32,
    /// Whether bots stay on their goals for good.
    parks: bool,
    tick: u64,
    noise: u64,
}

impl Crowd {
    pub fn new(grid: &Grid, moves: Moves, seed: u64, parks: bool) -> Self {
        let side = (grid.cell_count() as u32).isqrt().next_power_of_two();
        let period = (side / RENEWALS_A_CROSSING).clamp(16, 512);
        let ground = Ground::new(grid, moves);
        let atlas = Atlas::new(&ground);
        Self {
            traffic: Traffic::new(grid.bounds(), atlas.blocks, MEMORY * period),
            districts: Districts::new(grid.bounds()),
            stepper: Stepper::new(grid.bounds()),
            ground,
            atlas,
            walkers: Vec::new(),
            slots: Vec::new(),
            order: Vec::new(),
            period,
            parks,
            tick: 0,
            noise: seed,
        }
    }

    /// The bot on `cell`.
    pub fn occupant(&self, cell: Cell) -> Option<usize> {
        self.stepper.occupant(cell).map(|slot| self.walkers[slot as usize].bot as usize)
    }

    /// Adds the next bot on an empty floor cell.
    pub fn add(&mut self, cell: Cell) {
        self.slots.push(self.walkers.len() as Slot);
        self.walkers.push(Walker::new(self.walkers.len() as u32, cell));
        self.stepper.add(cell);
        self.ground.patches[cell].presence = Presence::RESTING;
        self.order.clear();
    }

    /// Removes `bot`, whose number goes to the last one.
    pub fn swap_remove(&mut self, bot: usize) {
        let slot = self.slots[bot];
        let gone = self.walkers.swap_remove(slot as usize);
        self.stepper.swap_remove(slot);
        self.ground.patches[gone.cell].presence = Presence::NOBODY;
        if let Some(moved) = self.walkers.get(slot as usize) {
            self.slots[moved.bot as usize] = slot;
        }
        self.slots.swap_remove(bot);
        if let Some(&renumbered) = self.slots.get(bot) {
            self.walkers[renumbered as usize].bot = bot as u32;
        }
        self.order.clear();
    }

    /// Lifts `bot` to an empty floor cell.
    pub fn relocate(&mut self, bot: usize, cell: Cell) {
        let walker = &mut self.walkers[self.slots[bot] as usize];
        self.ground.patches[walker.cell].presence = Presence::NOBODY;
        self.ground.patches[cell].presence = Presence::RESTING;
        walker.cell = cell;
        walker.forget_route();
        self.stepper.relocate(self.slots[bot], cell);
    }

    pub fn set_goal(&mut self, bot: usize, goal: Option<Cell>) {
        let walker = &mut self.walkers[self.slots[bot] as usize];
        walker.goal = goal;
        walker.forget_route();
        if let Some(goal) = goal {
            walker.district = self.districts.want(goal);
            let allowed = PATIENCE * (self.ground.span(walker.cell, goal) / STEP) + self.period;
            walker.due = self.tick + u64::from(allowed);
        }
    }

    /// Follows the change of `cells`, which `grid` already shows, and on which no bot is walled
    /// in. Returns the bots that lost their routes.
    pub fn repair(&mut self, grid: &Grid, cells: &[Cell]) -> Vec<usize> {
        cells.iter().for_each(|&cell| self.ground.repair(grid, cell));
        let damage = self.atlas.repair(&self.ground, cells);
        let mut broken = vec![false; self.walkers.len()];
        parallel::for_each_pair((&mut self.walkers, &mut broken), 8 * GRAIN, |walker, broken| {
            *broken = walker.repair(&self.atlas, &damage);
        });
        let walkers = self.walkers.iter().zip(broken);
        walkers.filter(|pair| pair.1).map(|(walker, _)| walker.bot as usize).collect()
    }

    /// The cells that `bot` would walk if it were alone.
    pub fn preview(&self, bot: usize) -> Vec<Cell> {
        let guide = Guide { ground: &self.ground, atlas: &self.atlas, districts: &self.districts };
        self.walkers[self.slots[bot] as usize].preview(guide)
    }

    /// Settles every bot's move, those in `fixed` as it says. Fails only if they leave some bot no
    /// place. [`commit`](Self::commit) or [`cancel`](Self::cancel) must follow.
    pub fn propose(&mut self, fixed: &[(usize, Move)]) -> bool {
        let sort_period = (self.walkers.len() as u64 / 256).clamp(1, 16);
        if self.order.is_empty() || self.tick.is_multiple_of(sort_period) {
            self.sort();
        }
        self.districts.chart_new(&self.ground, &self.atlas);
        self.form_wishes();
        let fixed: Vec<_> = fixed.iter().map(|&(bot, step)| (self.slots[bot], step)).collect();
        let Self { ground, traffic, atlas, districts, stepper, order, tick, period, .. } = self;
        let renew = || {
            atlas.refresh(ground, traffic, turn(*tick, *period, atlas.blocks.count()));
            districts.refresh(ground, atlas, turn(*tick + 1, *period, districts.count()));
        };
        parallel::join(|| stepper.settle(order, &fixed), renew).0
    }

    fn form_wishes(&mut self) {
        self.noise = scramble(self.noise);
        let guide = Guide { ground: &self.ground, atlas: &self.atlas, districts: &self.districts };
        let reviewed = turn(self.tick, self.period, self.districts.count());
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
        parallel::for_each_pair((&mut self.walkers, &mut self.stepper.movers), GRAIN, form);
    }

    /// Makes the moves that were settled, and reports on each bot.
    pub fn commit(&mut self, mut report: impl FnMut(Stride)) {
        for (slot, walker) in (0..).zip(&mut self.walkers) {
            let mover = &self.stepper.movers[slot as usize];
            let (from, step, wish) = (walker.cell, mover.choice(), Move::from(mover.wish.first));
            let is_held = mover.wish.forward != 0 && !mover.wish.is_forward(step);
            if self.stepper.commit(slot) {
                self.ground.patches[from].presence = Presence::NOBODY;
            }
            walker.cell = after(from, step);
            self.ground.patches[walker.cell].presence =
                if walker.is_resting() { Presence::RESTING } else { Presence::heading(wish) };
            self.traffic.record(from, wish, is_held);
            report(Stride { bot: walker.bot as usize, from, step, is_held });
        }
        self.traffic.levy(self.tick, &mut self.ground);
        self.tick += 1;
    }

    /// Lays the bots out by their places, and ranks them: the late by how late they are, which
    /// lets none starve, and then the rest.
    fn sort(&mut self) {
        let mut keys: Vec<u64> = Vec::with_capacity(self.walkers.len());
        let mut sorted = |walkers: &[Walker], key: &dyn Fn(&Walker) -> u32| -> Vec<Slot> {
            keys.clear();
            keys.extend((0..).zip(walkers).map(|(slot, at)| u64::from(key(at)) << 32 | slot));
            keys.sort_unstable();
            keys.iter().map(|&key| key as Slot).collect()
        };
        if self.walkers.len() > 4096 && self.tick.is_multiple_of(32) {
            let place =
                |walker: &Walker| u32::from(walker.cell.y / 32) << 16 | u32::from(walker.cell.x);
            let slots = sorted(&self.walkers, &place);
            self.stepper.rearrange(&slots);
            let mut take = |&slot: &Slot| {
                std::mem::replace(&mut self.walkers[slot as usize], Walker::new(0, Cell::default()))
            };
            self.walkers = slots.iter().map(&mut take).collect();
            (0..).zip(&self.walkers).for_each(|(slot, at)| self.slots[at.bot as usize] = slot);
        }
        const ON_TIME: u32 = 1 << 31;
        let rank = |walker: &Walker| match self.tick.checked_sub(walker.due) {
            _ if walker.is_resting() => u32::MAX,
            Some(late) => ON_TIME - late.min(ON_TIME.into()) as u32,
            None => ON_TIME + 1 + walker.legs_left(),
        };
        self.order = sorted(&self.walkers, &rank);
    }
}
