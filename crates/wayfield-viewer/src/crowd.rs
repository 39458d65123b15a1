//! The bots. The simulation runs a tick ahead on a worker, while the last tick is shown.

use std::{collections::VecDeque, sync::Arc};

use glam::Vec2;
use wayfield::{Cell, Finder, Moves};
use wayfield_sim::{BotId, Settings, Simulation};

use crate::{
    Stamped,
    edits::Patch,
    scene::{Glide, centre},
    work::{Pending, Worker},
};

/// Above this many ticks a second, several are taken at once.
const FRAME_RATE: f32 = 60.0;
const TICKS_PER_SAMPLE: u64 = 10;
const SAMPLES: usize = 120;
/// Throughput is measured over this many samples.
const WINDOW: usize = 10;

/// How time passes for the bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// Whether they stand still.
    pub is_paused: bool,
    /// How many steps they take in a second, if the computer keeps up.
    pub ticks_per_second: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_paused: false, ticks_per_second: 10.0 }
    }
}

impl Pace {
    /// How many ticks are taken at once.
    fn stride(self) -> u32 {
        (self.ticks_per_second / FRAME_RATE).ceil().max(1.0) as u32
    }
}

/// Where the selected bot is going.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// Which bot.
    pub bot: BotId,
    /// Where it was selected or last got a goal.
    pub start: Cell,
    /// Its goal, if it has one.
    pub goal: Option<Cell>,
    /// The cells that it means to walk, from the one that it is entering.
    pub ahead: Vec<Cell>,
}

/// What the user asks of the simulation.
#[derive(Clone, Copy, PartialEq)]
struct Orders {
    count: u32,
    moves: Moves,
    selected: Option<BotId>,
}

/// The simulation after some ticks, as far as it is shown.
#[derive(Default)]
struct Report {
    bots: Vec<BotId>,
    glides: Stamped<Vec<Glide>>,
    journey: Option<Journey>,
    ticks: u64,
    goals_reached: u64,
    /// How many ticks it comes after the report before it.
    stride: u32,
}

/// The bots as they are shown.
pub struct Crowd {
    /// The bot whose route is shown.
    pub(crate) selected: Option<BotId>,
    worker: Worker<Run>,
    orders: Option<Orders>,
    /// The edits that wait for the next report, so that a slow crowd takes many at once.
    patches: Vec<Arc<Patch>>,
    running: Option<Pending<Report>>,
    ready: Option<Report>,
    shown: Report,
    /// How much of the shown report's time has passed, from 0 to 1.
    phase: f32,
    steps_owed: u32,
    /// Ticks, each with the goals reached by then.
    samples: VecDeque<(u64, u64)>,
}

impl Crowd {
    pub(crate) fn new(finder: Finder, seed: u64) -> Self {
        let settings = Settings::seeded(seed);
        let sim = Simulation::new(finder, settings.clone());
        Self {
            selected: None,
            worker: Worker::new(Run { sim, settings, facings: Vec::new(), journey: None }),
            orders: None,
            patches: Vec::new(),
            running: None,
            ready: None,
            shown: Report::default(),
            phase: 1.0,
            steps_owed: 0,
            samples: VecDeque::from([(0, 0)]),
        }
    }

    /// Each bot's present step.
    pub fn glides(&self) -> &Stamped<Vec<Glide>> {
        &self.shown.glides
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.shown.ticks
    }

    /// The number of arrivals so far.
    pub fn goals_reached(&self) -> u64 {
        self.shown.goals_reached
    }

    /// Where the selected bot is going.
    pub fn journey(&self) -> Option<&Journey> {
        self.shown.journey.as_ref().filter(|journey| Some(journey.bot) == self.selected)
    }

    /// The goals reached in 100 ticks, from long ago to now.
    pub fn throughput(&self) -> Vec<f32> {
        let rate = |last: usize| {
            let (then, now) = (self.samples[last.saturating_sub(WINDOW)], self.samples[last]);
            100.0 * (now.1 - then.1) as f32 / (now.0 - then.0) as f32
        };
        (1..self.samples.len()).map(rate).collect()
    }

    pub(crate) fn update(&mut self, seconds: f32, pace: Pace, count: u32, moves: Moves) {
        self.phase += seconds * pace.ticks_per_second / pace.stride() as f32;
        self.ready = self.ready.take().or_else(|| Pending::take(&mut self.running));
        match self.ready.take_if(|_| self.phase >= 1.0) {
            Some(report) => self.show(report),
            None => self.phase = self.phase.min(1.0),
        }
        if self.running.is_some() || self.ready.is_some() {
            return;
        }
        let stride = if pace.is_paused { 0 } else { pace.stride() };
        let owed = self.steps_owed.min(TICKS_PER_SAMPLE as u32);
        self.steps_owed -= owed;
        let stride = stride.max(owed);
        let orders = Orders { count, moves, selected: self.selected };
        let has_news = self.orders.replace(orders) != Some(orders) || !self.patches.is_empty();
        if has_news || (stride > 0 && count > 0) {
            let patches = std::mem::take(&mut self.patches);
            self.running = Some(self.worker.ask(move |run| run.advance(&patches, orders, stride)));
        }
    }

    fn show(&mut self, report: Report) {
        self.phase = if report.stride == 0 { 1.0 } else { (self.phase - 1.0).min(0.5) };
        if report.ticks < self.shown.ticks {
            self.samples = VecDeque::from([(0, 0)]);
        }
        if self.samples.back().is_some_and(|last| report.ticks >= last.0 + TICKS_PER_SAMPLE) {
            self.samples.push_back((report.ticks, report.goals_reached));
            self.samples.drain(..self.samples.len().saturating_sub(SAMPLES));
        }
        self.selected.take_if(|bot| !report.bots.contains(bot));
        self.shown = report;
    }

    pub(crate) fn step(&mut self, ticks: u32) {
        self.steps_owed = self.steps_owed.saturating_add(ticks);
    }

    pub(crate) fn edit(&mut self, patch: Arc<Patch>) {
        self.patches.push(patch);
    }

    pub(crate) fn ask<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&Simulation) -> T + Send + 'static,
    ) -> Pending<T> {
        self.worker.ask(|run| job(&run.sim))
    }

    pub(crate) fn glide(&self) -> f32 {
        self.phase
    }

    pub(crate) fn finish_glide(&mut self) {
        self.phase = 1.0;
    }

    pub(crate) fn is_busy(&self) -> bool {
        let is_unheard = self.orders.is_some_and(|orders| orders.selected != self.selected);
        self.running.is_some() || self.ready.is_some() || self.steps_owed > 0 || is_unheard
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.phase < 1.0
    }

    /// The bot that is nearest to `point`, and its distance.
    pub(crate) fn nearest(&self, point: Vec2) -> Option<(BotId, f32)> {
        let distances = self.glides().iter().map(|glide| self.place_of(glide).distance(point));
        self.shown.bots.iter().copied().zip(distances).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Where the selected bot is, and its heading in radians clockwise from north.
    pub(crate) fn selected_place(&self) -> Option<(Vec2, f32)> {
        let selected = self.selected?;
        let glide = &self.glides()[self.shown.bots.iter().position(|&bot| bot == selected)?];
        let [east, south] = glide.facing[1].map(f32::from);
        Some((self.place_of(glide), east.atan2(-south)))
    }

    fn place_of(&self, glide: &Glide) -> Vec2 {
        centre(glide.from).lerp(centre(glide.to), self.phase)
    }
}

/// The worker's side of the crowd.
struct Run {
    sim: Simulation,
    settings: Settings,
    /// The last step of each bot.
    facings: Vec<[i8; 2]>,
    journey: Option<Journey>,
}

impl Run {
    fn advance(&mut self, patches: &[Arc<Patch>], orders: Orders, stride: u32) -> Report {
        let edited = self.sim.edit(|map| patches.iter().try_for_each(|patch| patch.edit(map)));
        edited.expect("the same patches suited the same map");
        self.obey(orders);
        for _ in 0..stride {
            self.sim.step();
        }
        self.journey = orders.selected.and_then(|bot| self.journey_of(bot));
        Report {
            bots: self.sim.bots().to_vec(),
            glides: self.glides().into(),
            journey: self.journey.clone(),
            ticks: self.sim.ticks(),
            goals_reached: self.sim.goals_reached(),
            stride,
        }
    }

    fn obey(&mut self, orders: Orders) {
        if orders.moves != self.settings.moves {
            self.settings.moves = orders.moves;
            self.sim = Simulation::new(self.sim.finder().clone(), self.settings.clone());
        }
        self.sim.truncate(orders.count as usize);
        // A map with no room for more gets as many as fit.
        while self.sim.bots().len() < orders.count as usize && self.sim.spawn_anywhere().is_ok() {}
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
