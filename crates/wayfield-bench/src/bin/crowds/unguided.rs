//! The yardstick for throughput: four-way PIBT as published (Okumura et al., 2022).
//!
//! Each bot ranks its moves by the exact distance to its goal, with ties broken at random, and the
//! bot that has been on its way the longest chooses first.

use std::{cmp::Reverse, collections::VecDeque};

use rand::{Rng, seq::SliceRandom};
use wayfield::{Cell, Finder, Grid, Layer};
use wayfield_gen::{
    Places,
    random::{Stream, stream},
};

struct Bot {
    cell: Cell,
    next: Option<Cell>,
    distances: Layer<u16>,
    /// The ticks since its last arrival, and a number that breaks ties.
    priority: (u32, u32),
}

struct Unguided<'a> {
    grid: &'a Grid,
    bots: Vec<Bot>,
    occupants: Layer<Option<u32>>,
    claimed: Layer<bool>,
    random: Stream,
}

/// The goals that bots from `starts` reach in `ticks`, taking a random one after each.
pub fn goals_reached(grid: &Grid, starts: &[Cell], ticks: u64) -> u64 {
    let (places, mut random) = (Places::new(&Finder::new(grid.clone())), stream(1, "unguided", 0));
    let new_goal = |cell, random: &mut Stream| {
        distances(grid, places.goal(cell, random).expect("a start has a neighbour"))
    };
    let bot = |&cell: &Cell| {
        let distances = new_goal(cell, &mut random);
        Bot { cell, next: None, distances, priority: (0, random.random()) }
    };
    let mut run = Unguided {
        grid,
        bots: starts.iter().map(bot).collect(),
        occupants: Layer::filled(grid.width(), grid.height(), None),
        claimed: Layer::filled(grid.width(), grid.height(), false),
        random,
    };
    let mut reached = 0;
    for _ in 0..ticks {
        run.tick();
        for bot in run.bots.iter_mut().filter(|bot| bot.distances[bot.cell] == 0) {
            (bot.distances, bot.priority.0) = (new_goal(bot.cell, &mut run.random), 0);
            reached += 1;
        }
    }
    reached
}

impl Unguided<'_> {
    fn tick(&mut self) {
        self.occupants.values_mut().fill(None);
        self.claimed.values_mut().fill(false);
        (0..).zip(&self.bots).for_each(|(number, bot)| self.occupants[bot.cell] = Some(number));
        let mut order = Vec::from_iter(0..self.bots.len());
        order.sort_by_key(|&bot| Reverse(self.bots[bot].priority));
        for bot in order {
            if self.bots[bot].next.is_none() {
                self.choose(bot);
            }
        }
        for bot in &mut self.bots {
            bot.cell = bot.next.take().expect("every bot has chosen");
            bot.priority.0 += 1;
        }
    }

    fn choose(&mut self, bot: usize) -> bool {
        let here = self.bots[bot].cell;
        let mut cells = Vec::from_iter(neighbours(self.grid, here).chain([here]));
        cells.shuffle(&mut self.random);
        cells.sort_by_key(|&cell| self.bots[bot].distances[cell]);
        for cell in cells {
            let other =
                self.occupants[cell].map(|other| other as usize).filter(|&other| other != bot);
            if self.claimed[cell] || other.is_some_and(|other| self.bots[other].next == Some(here))
            {
                continue;
            }
            (self.claimed[cell], self.bots[bot].next) = (true, Some(cell));
            if other.is_none_or(|other| self.bots[other].next.is_some() || self.choose(other)) {
                return true;
            }
        }
        (self.claimed[here], self.bots[bot].next) = (true, Some(here));
        false
    }
}

fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let cells = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
    cells.into_iter().filter(|&next| grid.is_walkable(next))
}

fn distances(grid: &Grid, goal: Cell) -> Layer<u16> {
    let mut distances = Layer::filled(grid.width(), grid.height(), u16::MAX);
    distances[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(grid, cell) {
            if distances[next] == u16::MAX {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
