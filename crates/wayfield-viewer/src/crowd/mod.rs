//! The bots. The simulation runs a tick ahead on a worker, while the last tick is shown.

mod run;

use std::sync::Arc;

use glam::Vec2;
use wayfield::{Cell, Grid, Moves};
use wayfield_sim::{BotId, Settings, Simulation};

use crate::{
    Stamped,
    edits::Patch,
    scene::{Glide, centre},
    work::{Pending, Worker},
};
use run::{Orders, Report, Run};

/// Above this many ticks a second, several are taken at once.
const FRAME_RATE: f32 = 60.0;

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
}

impl Crowd {
    pub(crate) fn new(grid: Grid, seed: u64) -> Self {
        Self {
            selected: None,
            worker: Worker::new(move || Run::new(grid, Settings::seeded(seed))),
            orders: None,
            patches: Vec::new(),
            running: None,
            ready: None,
            shown: Report::default(),
            phase: 1.0,
            steps_owed: 0,
        }
    }

    /// Each bot's present step.
    pub fn glides(&self) -> &Stamped<Vec<Glide>> {
        &self.shown.glides
    }

    /// Whether the first bots are still being placed.
    pub fn is_gathering(&self) -> bool {
        self.running.is_some()
            && self.shown.bots.is_empty()
            && self.orders.is_some_and(|orders| orders.count > 0)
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
    pub fn throughput(&self) -> &[f32] {
        &self.shown.throughput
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
        let stride = stride.max(std::mem::take(&mut self.steps_owed));
        let orders = Orders { count, moves, selected: self.selected };
        let has_news = self.orders.replace(orders) != Some(orders) || !self.patches.is_empty();
        if has_news || (stride > 0 && count > 0) {
            let patches = std::mem::take(&mut self.patches);
            self.running = Some(self.worker.ask(move |run| run.advance(&patches, orders, stride)));
        }
    }

    fn show(&mut self, report: Report) {
        self.phase = if report.stride == 0 { 1.0 } else { (self.phase - 1.0).min(0.5) };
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
