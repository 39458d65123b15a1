//! Plain A* beside the fast strategy: the engine's own searches, recorded and played back.

use wayfield::{Cell, Finder, Layer, Observer, Preparation, Query, QueryError, Strategy};

use crate::{
    Stamped,
    overlay::ramp,
    scene::{Mark, centre},
};

/// Playback begins at this many steps a second, and gains as many as it has shown each second,
/// so that a search of fifty steps and one of a million can both be watched.
const FIRST_PACE: f64 = 6.0;
const COLORS: [u32; 4] = [0x5a4fd8, 0x2f8fe8, 0x2fd0c8, 0xc8f05a];

/// One search, step by step. A step takes a cell from the queue and looks onward from it.
#[derive(Debug)]
pub struct Recording {
    /// Its name.
    pub name: &'static str,
    /// A line to each cell that it touched, in order.
    pub(crate) marks: Stamped<Vec<Mark>>,
    /// How many cells it had touched before each step.
    touched_before: Vec<u32>,
}

impl Recording {
    pub(crate) fn of_both(finder: &Finder, query: &Query) -> Result<[Self; 2], QueryError> {
        let record = |name, strategy, least_width| {
            let seen = Layer::filled(finder.grid().width(), finder.grid().height(), false);
            let mut recorder = Recorder { seen, hops: Vec::new(), touched_before: Vec::new() };
            finder.watch(&query.clone().strategy(strategy), &mut recorder)?;
            Ok(recorder.finish(name, least_width))
        };
        // An index answers with no search at all.
        let is_prepared = finder.is_prepared(&Preparation::like(query));
        let fast = if is_prepared { "Prepared index" } else { "Fast strategy" };
        Ok([record("Plain A*", Strategy::AStar, 1.6)?, record(fast, Strategy::Auto, 2.4)?])
    }

    /// The number of its steps.
    pub fn steps(&self) -> usize {
        self.touched_before.len()
    }

    /// How many different cells it had touched after `steps`.
    pub fn touched(&self, steps: usize) -> u32 {
        self.touched_before.get(steps).copied().unwrap_or(self.marks.len() as u32)
    }
}

struct Recorder {
    seen: Layer<bool>,
    hops: Vec<[Cell; 2]>,
    touched_before: Vec<u32>,
}

impl Observer for Recorder {
    fn expanded(&mut self, cell: Cell) {
        self.touched_before.push(self.hops.len() as u32);
        self.reached(cell, cell);
    }

    fn reached(&mut self, cell: Cell, from: Cell) {
        if !std::mem::replace(&mut self.seen[cell], true) {
            self.hops.push([from, cell]);
        }
    }
}

impl Recorder {
    fn finish(self, name: &'static str, least_width: f32) -> Recording {
        let mark = |(index, &[from, to]): (usize, &[Cell; 2])| Mark {
            from: centre(from),
            to: centre(to),
            width: [0.35, least_width],
            color: ramp(&COLORS, index as f32 / self.hops.len() as f32, 255),
        };
        let marks: Vec<Mark> = self.hops.iter().enumerate().map(mark).collect();
        Recording { name, marks: marks.into(), touched_before: self.touched_before }
    }
}

/// How far the race has been played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// The number of steps shown. Both searches take the same number.
    pub steps: f64,
    /// Whether it runs on by itself.
    pub is_playing: bool,
}

impl Playback {
    /// Playing, from the first step.
    pub const START: Self = Self { steps: 0.0, is_playing: true };

    /// Stops, and shows one step more.
    pub fn step(&mut self) {
        *self = Self { steps: self.steps.floor() + 1.0, is_playing: false };
    }

    pub(crate) fn update(&mut self, seconds: f32, searches: &[Recording; 2]) {
        let last = searches[0].steps().max(searches[1].steps()) as f64;
        if self.is_playing {
            self.steps += (FIRST_PACE + self.steps) * f64::from(seconds);
        }
        self.is_playing &= self.steps < last;
        self.steps = self.steps.min(last);
    }
}
