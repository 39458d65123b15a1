//! What each bot does in a plan.

use wayfield::{Cell, Grid, Moves};

use crate::compass::{Move, STAY, after, exits};

/// The moves of one bot, up to the step after which it stays on its goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub start: Cell,
    pub goal: Cell,
    pub moves: Vec<u8>,
}

impl Schedule {
    /// Adds the step that is taken after `tick` ticks, and the waiting before it.
    pub fn push(&mut self, tick: usize, step: Move) {
        self.moves.resize(tick, STAY as u8);
        self.moves.push(step as u8);
    }

    /// Where the bot stands at each tick from 0.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let later = self.moves.iter().scan(self.start, |cell, &step| {
            *cell = after(*cell, step.into());
            Some(*cell)
        });
        std::iter::once(self.start).chain(later)
    }

    pub fn cost(&self, grid: &Grid) -> f64 {
        match grid.costs() {
            None => self.moves.len() as f64,
            Some(costs) => self.cells().skip(1).fold(0.0, |sum, cell| sum + costs[cell]),
        }
    }
}

/// The moves that take every bot from its start to its goal with no collision.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(super) schedules: Vec<Schedule>,
    sum_of_costs: f64,
}

impl Plan {
    pub(super) fn new(grid: &Grid, schedules: Vec<Schedule>) -> Self {
        let sum_of_costs = schedules.iter().fold(0.0, |sum, schedule| sum + schedule.cost(grid));
        Self { schedules, sum_of_costs }
    }

    pub(super) fn fits(&self, grid: &Grid, moves: Moves) -> bool {
        let is_legal = |(cell, &step): (Cell, &u8)| {
            usize::from(step) == STAY || exits(grid, moves, cell) >> step & 1 == 1
        };
        self.schedules.iter().all(|schedule| {
            grid.is_walkable(schedule.start) && schedule.cells().zip(&schedule.moves).all(is_legal)
        })
    }

    /// The number of bots.
    pub fn bots(&self) -> usize {
        self.schedules.len()
    }

    /// The ticks until each bot is on its goal for good, added up. A diagonal step is one tick.
    /// On a map with cell costs, each tick counts as the cost of the cell on which it ends.
    pub fn sum_of_costs(&self) -> f64 {
        self.sum_of_costs
    }

    /// The ticks until the last bot is on its goal for good.
    pub fn makespan(&self) -> usize {
        self.schedules.iter().map(|schedule| schedule.moves.len()).max().unwrap_or(0)
    }

    /// Where one bot stands at each tick, from 0 until it is on its goal for good.
    ///
    /// # Panics
    /// If there is no such bot.
    pub fn path(&self, bot: usize) -> impl Iterator<Item = Cell> {
        self.schedules[bot].cells()
    }

    /// Where every bot stands at each tick, from 0 to the makespan.
    pub fn ticks(&self) -> impl Iterator<Item = Vec<Cell>> {
        let mut cells = Vec::from_iter(self.schedules.iter().map(|schedule| schedule.start));
        (0..=self.makespan()).map(move |tick| {
            let step = |(&cell, schedule): (&Cell, &Schedule)| {
                schedule.moves.get(tick).map_or(cell, |&step| after(cell, step.into()))
            };
            let next = cells.iter().zip(&self.schedules).map(step).collect();
            std::mem::replace(&mut cells, next)
        })
    }
}
