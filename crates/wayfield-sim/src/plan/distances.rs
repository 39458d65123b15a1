//! The least cost of the way to a goal, as a plan counts it: by ticks, so that a diagonal step
//! costs no more than a straight one.

use std::{cmp::Reverse, collections::BinaryHeap};

use wayfield::{Cell, Grid, Layer, Moves, Query};

use super::{Planner, schedule::Schedule};
use crate::{
    compass::{after, exits, span, steps_in},
    parallel,
};

/// The least cost of each bot's trip.
pub fn least_costs(planner: &Planner, schedules: &[Schedule]) -> Vec<f64> {
    if planner.moves == Moves::Four {
        let cost = |bot: usize| {
            let query = Query::new(schedules[bot].start, schedules[bot].goal).moves(Moves::Four);
            let path = planner.finder.query(&query.waypoints_only()).ok().flatten();
            path.map_or(f64::INFINITY, |path| path.cost())
        };
        return parallel::tabulate(schedules.len(), cost);
    }
    let shares = Vec::from_iter(schedules.chunks(schedules.len() / parallel::threads() + 1));
    let costs = |share: usize| {
        let mut distances = Distances::new(planner.finder.grid(), planner.moves);
        Vec::from_iter(shares[share].iter().map(|schedule| distances.begin(schedule)))
    };
    parallel::tabulate(shares.len(), costs).concat()
}

#[derive(Clone, Copy, Default)]
struct Label {
    cost: f64,
    /// The search that wrote it.
    stamp: u32,
    is_settled: bool,
    exits: u8,
}

/// An A* from the goal towards the start, which goes on whenever it is asked about a new cell.
pub struct Distances<'a> {
    grid: &'a Grid,
    moves: Moves,
    /// The cost of the cheapest cell.
    pub cheapest: f64,
    labels: Layer<Label>,
    stamp: u32,
    start: Cell,
    queue: Queue,
}

enum Queue {
    /// With no costs a step raises an estimate by 0, 1 or 2, so a stack for each of those will do.
    Level { stacks: [Vec<Cell>; 4], lowest: usize },
    /// By estimate, whose bits are ordered as it is, and then by the ticks to the start.
    Weighted(BinaryHeap<Reverse<(u64, u32, Cell)>>),
}

impl Queue {
    fn begin(&mut self, least_estimate: u32) {
        match self {
            Self::Level { stacks, lowest } => {
                stacks.iter_mut().for_each(Vec::clear);
                *lowest = least_estimate as usize;
            }
            Self::Weighted(heap) => heap.clear(),
        }
    }

    #[inline]
    fn push(&mut self, estimate: f64, ticks_left: u32, cell: Cell) {
        match self {
            Self::Level { stacks, .. } => stacks[estimate as u32 as usize % 4].push(cell),
            Self::Weighted(heap) => heap.push(Reverse((estimate.to_bits(), ticks_left, cell))),
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Cell> {
        match self {
            Self::Level { stacks, lowest } => {
                *lowest =
                    (*lowest..*lowest + 4).find(|estimate| !stacks[estimate % 4].is_empty())?;
                stacks[*lowest % 4].pop()
            }
            Self::Weighted(heap) => heap.pop().map(|Reverse((.., cell))| cell),
        }
    }
}

impl<'a> Distances<'a> {
    pub fn new(grid: &'a Grid, moves: Moves) -> Self {
        let mut labels = Layer::filled(grid.width(), grid.height(), Label::default());
        let mut cheapest = f64::INFINITY;
        for cell in grid.bounds().cells().filter(|&cell| grid.is_walkable(cell)) {
            labels[cell].exits = exits(grid, moves, cell);
            cheapest = cheapest.min(grid.cost(cell));
        }
        let queue = match grid.costs() {
            None => Queue::Level { stacks: Default::default(), lowest: 0 },
            Some(_) => Queue::Weighted(BinaryHeap::new()),
        };
        Self { grid, moves, cheapest, labels, stamp: 0, start: Cell::default(), queue }
    }

    /// The legal steps from a floor cell, a bit each.
    #[inline]
    pub fn exits(&self, cell: Cell) -> u8 {
        self.labels[cell].exits
    }

    /// Turns to the trip of `schedule`, and gives its least cost.
    pub fn begin(&mut self, schedule: &Schedule) -> f64 {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.labels.values_mut().iter_mut().for_each(|label| label.stamp = 0);
            1
        });
        self.start = schedule.start;
        self.queue.begin(self.ticks_left(schedule.goal));
        self.offer(schedule.goal, 0.0);
        self.cost_from(schedule.start)
    }

    /// The least cost from `cell` to the goal.
    #[inline]
    pub fn cost_from(&mut self, cell: Cell) -> f64 {
        while !(self.labels[cell].stamp == self.stamp && self.labels[cell].is_settled) {
            let Some(next) = self.queue.pop() else { return f64::INFINITY };
            let label = &mut self.labels[next];
            if !std::mem::replace(&mut label.is_settled, true) {
                let cost = label.cost + self.grid.cost(next);
                steps_in(label.exits).for_each(|step| self.offer(after(next, step), cost));
            }
        }
        self.labels[cell].cost
    }

    #[inline]
    fn offer(&mut self, cell: Cell, cost: f64) {
        let label = &mut self.labels[cell];
        if label.stamp != self.stamp || cost < label.cost && !label.is_settled {
            *label = Label { cost, stamp: self.stamp, is_settled: false, ..*label };
            let left = self.ticks_left(cell);
            self.queue.push(cost + f64::from(left) * self.cheapest, left, cell);
        }
    }

    #[inline]
    fn ticks_left(&self, cell: Cell) -> u32 {
        let (straight, diagonal) = span(self.moves, self.start, cell);
        straight + diagonal
    }
}
