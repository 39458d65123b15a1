//! Bots that never collide: the machinery of both endless runs and one-off plans.
//!
//! In each tick every bot reads the [`window`] of its next beacon in the [`atlas`] and forms a
//! [`wish`]. The [`step`] grants what it can. The outcome is counted as [`traffic`], which sets
//! the tolls on the [`ground`], from which the windows and the routes are renewed in turns.

mod anchors;
mod atlas;
mod commit;
mod districts;
mod ground;
mod order;
mod outlook;
mod propose;
mod route;
mod step;
mod traffic;
mod walker;
mod window;
mod wish;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Grid, Moves};

use crate::parallel;
use atlas::Atlas;
pub use commit::Stride;
use districts::Districts;
use ground::{Ground, Presence, STEP};
use order::Order;
use step::{Slot, Stepper};
use traffic::Traffic;
use walker::{Guide, Walker};

/// Windows and routes are renewed this many times while a bot crosses the map.
const RENEWALS_A_CROSSING: u32 = 16;
const LEAST_PERIOD: u32 = 16;
const MOST_PERIOD: u32 = 256;
/// With fewer bots for each beacon than this, renewals are rarer in proportion.
const BOTS_A_BEACON: u32 = 32;
/// The traffic is remembered for this many renewals.
const MEMORY: u32 = 4;
/// A bot is late when its trip has taken this many times the straight way, and as many renewals.
const PATIENCE: u32 = 12;

/// The part of `0..count` whose turn it is, when each has one turn in `period` ticks.
fn turn(tick: u64, period: u32, count: usize) -> Range<usize> {
    let (phase, period) = (tick % u64::from(period), u64::from(period));
    let edge = |phase: u64| (phase * count as u64 / period) as usize;
    edge(phase)..edge(phase + 1)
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
    order: Order,
    /// By slot: the last tick.
    #[serde(skip)]
    strides: Vec<Stride>,
    /// The shortest time in which every window and route is renewed once.
    period: u32,
    /// Whether bots stay on their goals for good.
    parks: bool,
    tick: u64,
    noise: u64,
}

impl Crowd {
    pub fn new(grid: &Grid, moves: Moves, seed: u64, parks: bool) -> Self {
        let side = (grid.cell_count() as u32).isqrt().next_power_of_two();
        let period = (side / RENEWALS_A_CROSSING).clamp(LEAST_PERIOD, MOST_PERIOD);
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
            order: Order::default(),
            strides: Vec::new(),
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
        (walker.goal, walker.has_arrived) = (goal, goal == Some(walker.cell) && self.parks);
        walker.forget_route();
        if let Some(goal) = goal {
            walker.district = self.districts.want(goal);
            let allowed = PATIENCE * (self.ground.span(walker.cell, goal) / STEP + self.period);
            walker.due = self.tick + u64::from(allowed);
            if !self.parks && walker.take_right_of_way(&self.ground) {
                self.order.add_leaver(self.slots[bot]);
            }
        }
    }

    /// Follows the change of `cells`, which `grid` already shows, and on which no bot is walled
    /// in. Returns the bots that lost their routes.
    pub fn repair(&mut self, grid: &Grid, cells: &[Cell]) -> Vec<usize> {
        cells.iter().for_each(|&cell| self.ground.repair(grid, cell));
        let damage = self.atlas.repair(&self.ground, cells);
        let mut broken = vec![false; self.walkers.len()];
        parallel::for_each_piece((&mut self.walkers, &mut broken), 1024, |(walkers, broken)| {
            for (walker, broken) in walkers.iter_mut().zip(broken) {
                *broken = walker.repair(&self.atlas, &damage);
            }
        });
        let walkers = self.walkers.iter().zip(broken);
        walkers.filter(|pair| pair.1).map(|(walker, _)| walker.bot as usize).collect()
    }

    /// The cells that `bot` would walk if it were alone.
    pub fn preview(&self, bot: usize) -> Vec<Cell> {
        self.walkers[self.slots[bot] as usize].preview(self.guide())
    }

    fn guide(&self) -> Guide<'_> {
        Guide { ground: &self.ground, atlas: &self.atlas, districts: &self.districts }
    }

    /// The ticks in which every window and route is renewed once.
    fn renewal_period(&self) -> u32 {
        let thinness = self.atlas.anchors.len() * BOTS_A_BEACON as usize / (self.walkers.len() + 1);
        self.period * thinness.clamp(1, 16) as u32
    }
}
