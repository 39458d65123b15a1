//! The worker's side of the crowd: it takes orders, steps the simulation and reports.

use std::{collections::VecDeque, sync::Arc};

use wayfield::{Cell, Grid, Moves};
use wayfield_sim::{BotId, Settings, Simulation};

use crate::{Journey, Stamped, edits::Patch, scene::Glide};

const TICKS_PER_SAMPLE: u64 = 10;
const SAMPLES: usize = 130;
/// Throughput is measured over this many samples.
const WINDOW: usize = 10;

/// What the user asks of the simulation.
#[derive(Clone, Copy, PartialEq)]
pub struct Orders {
    pub count: u32,
    pub moves: Moves,
    pub selected: Option<BotId>,
}

/// The simulation after some ticks, as far as it is shown.
#[derive(Default)]
pub struct Report {
    pub bots: Vec<BotId>,
    pub glides: Stamped<Vec<Glide>>,
    pub journey: Option<Journey>,
    pub ticks: u64,
    pub goals_reached: u64,
    pub throughput: Vec<f32>,
    /// How many ticks it comes after the report before it.
    pub stride: u32,
}

pub struct Run {
    pub sim: Simulation,
    settings: Settings,
    /// The last step of each bot.
    facings: Vec<[i8; 2]>,
    journey: Option<Journey>,
    /// The goals reached at each of the last samples.
    samples: VecDeque<u64>,
}

impl Run {
    pub fn new(grid: Grid, settings: Settings) -> Self {
        let sim = Simulation::new(grid, settings.clone());
        Self { sim, settings, facings: Vec::new(), journey: None, samples: [0].into() }
    }

    pub fn advance(&mut self, patches: &[Arc<Patch>], orders: Orders, stride: u32) -> Report {
        let edited = self.sim.edit(|map| patches.iter().try_for_each(|patch| patch.edit(map)));
        edited.expect("the same patches suited the same map");
        self.obey(orders);
        for _ in 0..stride {
            self.sim.step();
            if self.sim.ticks().is_multiple_of(TICKS_PER_SAMPLE) {
                self.samples.push_back(self.sim.goals_reached());
                self.samples.drain(..self.samples.len().saturating_sub(SAMPLES));
            }
        }
        self.journey = orders.selected.and_then(|bot| self.journey_of(bot));
        Report {
            bots: self.sim.bots().to_vec(),
            glides: self.glides().into(),
            journey: self.journey.clone(),
            ticks: self.sim.ticks(),
            goals_reached: self.sim.goals_reached(),
            throughput: self.throughput(),
            stride,
        }
    }

    fn obey(&mut self, orders: Orders) {
        if orders.moves != self.settings.moves {
            *self = Self::new(
                self.sim.finder().grid().clone(),
                self.settings.clone().moves(orders.moves),
            );
        }
        self.sim.truncate(orders.count as usize);
        // A map with no room for more gets as many as fit.
        while self.sim.bots().len() < orders.count as usize && self.sim.spawn_anywhere().is_ok() {}
    }

    /// The goals reached in 100 ticks, up to each sample.
    fn throughput(&self) -> Vec<f32> {
        let rate = |last: usize| {
            let first = last.saturating_sub(WINDOW);
            let ticks = (last - first) as u64 * TICKS_PER_SAMPLE;
            100.0 * (self.samples[last] - self.samples[first]) as f32 / ticks as f32
        };
        // Once old samples have been dropped, the first few have no full window.
        let first = if self.samples.len() < SAMPLES { 1 } else { WINDOW };
        (first..self.samples.len()).map(rate).collect()
    }

    fn glides(&mut self) -> Vec<Glide> {
        self.facings.resize(self.sim.bots().len(), [1, 0]);
        let steps = self.sim.previous_positions().iter().zip(self.sim.positions());
        let glide = |((&from, &to), facing): ((&Cell, &Cell), &mut [i8; 2])| {
            let ((dx, dy), before) = (from.delta_to(to), *facing);
            if from != to {
                *facing = [dx, dy].map(|step| step.signum() as i8);
            }
            Glide { from: from.into(), to: to.into(), facing: [before, *facing] }
        };
        steps.zip(&mut self.facings).map(glide).collect()
    }

    fn journey_of(&self, bot: BotId) -> Option<Journey> {
        let index = self.sim.index_of(bot)?;
        let goal = self.sim.goals()[index];
        let so_far = self.journey.as_ref().filter(|old| (old.bot, old.goal) == (bot, goal));
        let start = so_far.map_or(self.sim.positions()[index], |old| old.start);
        Some(Journey { bot, start, goal, ahead: self.sim.route(bot).ok()? })
    }
}
