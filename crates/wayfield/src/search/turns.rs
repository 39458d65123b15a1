//! A* over cells and the directions in which they are entered, so that turning can have a cost.
//!
//! It counts in floats and sorts with a heap. So it also serves maps whose costs differ too widely
//! for the integers of the cell search.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::SQRT_2};

use super::{Ending, Observer, Pace, Scratch, Task};
use crate::{
    Cell, Grid, Moves,
    bits::ones_of,
    moves::{ahead, turned},
    path::Leg,
    successors::NO_ARRIVAL,
};

/// The best ways into one cell, by arrival.
#[derive(Clone, Debug)]
struct Visit {
    cell: Cell,
    costs: [f64; 9],
    /// The arrival at the cell before.
    earlier: [u8; 9],
    cheapest: u8,
}

/// An estimate and a cost as the bits of floats, which sort as the floats do, then a visit's
/// place and an arrival. Of equal estimates, the way that has come further goes first.
type Waiting = (Reverse<u64>, u64, u32, u8);

#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    /// By node: a place in `visits`, which counts only if that visit is of this cell.
    places: Vec<u32>,
    visits: Vec<Visit>,
    queue: BinaryHeap<Waiting>,
}

/// What the search pays besides the cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolls {
    pub turn: f64,
    /// No cell costs less.
    pub cheapest_cell: f64,
}

impl Tolls {
    /// No way to `target` costs less from `cell`, which was entered in the direction `arrival`.
    fn least_between(self, cell: Cell, arrival: usize, target: Cell, moves: Moves) -> f64 {
        let legs = Leg::pair(cell, target, moves);
        let length = |leg: Leg| f64::from(leg.steps) * [1.0, SQRT_2][leg.direction % 2];
        let must_turn = arrival != NO_ARRIVAL
            && legs.iter().any(|leg| leg.steps > 0 && leg.direction != arrival);
        (length(legs[0]) + length(legs[1])) * self.cheapest_cell
            + if must_turn { self.turn } else { 0.0 }
    }
}

pub(crate) fn search(
    grid: &Grid,
    task: &Task,
    tolls: Tolls,
    scratch: &mut Scratch,
    pace: &mut Pace,
    observer: &mut impl Observer,
) -> Ending {
    let ways = &mut scratch.ways;
    let left_from = |cell, arrival| {
        task.target
            .map_or(0.0, |target| tolls.least_between(cell, arrival, target, task.rule.moves()))
    };
    // Sums stop at the greatest float, so that a path too costly to state is still found.
    let offer = |ways: &mut Ways, cell, cost: f64, arrivals: [usize; 2]| {
        let (cost, estimate) = (cost.min(f64::MAX), cost + left_from(cell, arrivals[1]));
        estimate <= task.limit * (1.0 + 1e-9)
            && ways.offer(grid, cell, [cost, estimate], arrivals, tolls.turn)
    };
    if !pace.is_underway {
        ways.begin(grid);
        task.sources.iter().for_each(|&source| _ = offer(ways, source, 0.0, [NO_ARRIVAL; 2]));
    }
    while pace.steps_left > 0 {
        let Some((_, cost, place, arrival)) = ways.queue.pop() else {
            return pace.ended(Ending::Exhausted);
        };
        pace.steps_left -= 1;
        let (cost, arrival, visit) =
            (f64::from_bits(cost), arrival.into(), &ways.visits[place as usize]);
        let (from, least) = (visit.cell, visit.costs[usize::from(visit.cheapest)]);
        if cost > visit.costs[arrival] || cost > least + tolls.turn {
            continue;
        }
        if Some(from) == task.target {
            ways.retrace(grid, from, arrival, &mut scratch.stops);
            if !task.backward {
                scratch.stops.reverse();
            }
            return pace.ended(Ending::Found);
        }
        observer.expanded(from);
        // Only the cheapest way into a cell need turn there.
        let turning = if arrival == usize::from(visit.cheapest) { u8::MAX } else { 1 << arrival };
        for direction in ones_of((task.rule.exits(grid, from) & turning).into()) {
            let cell = ahead(from, direction, 1);
            let step =
                grid.cost(if task.backward { from } else { cell }) * [1.0, SQRT_2][direction % 2];
            let turn = if arrival == direction || arrival == NO_ARRIVAL { 0.0 } else { tolls.turn };
            if offer(ways, cell, cost + step + turn, [arrival, direction]) {
                observer.reached(cell, from);
            }
        }
    }
    pace.ended(Ending::Paused)
}

impl Ways {
    fn begin(&mut self, grid: &Grid) {
        if self.places.len() < grid.cell_count() {
            self.places = vec![0; grid.cell_count()];
        }
        self.visits.clear();
        self.queue.clear();
    }

    fn place(&self, grid: &Grid, cell: Cell) -> Option<usize> {
        let place = self.places[grid.node(cell)] as usize;
        self.visits.get(place).is_some_and(|visit| visit.cell == cell).then_some(place)
    }

    /// Queues a way, unless a known one is as good even after a `turn`.
    fn offer(
        &mut self,
        grid: &Grid,
        cell: Cell,
        [cost, estimate]: [f64; 2],
        [earlier, arrival]: [usize; 2],
        turn: f64,
    ) -> bool {
        let place = self.place(grid, cell).unwrap_or_else(|| {
            self.places[grid.node(cell)] = self.visits.len() as u32;
            self.visits.push(Visit {
                cell,
                costs: [f64::INFINITY; 9],
                earlier: [0; 9],
                cheapest: 0,
            });
            self.visits.len() - 1
        });
        let visit = &mut self.visits[place];
        let least = visit.costs[usize::from(visit.cheapest)];
        // A gain within rounding is none, or equal ways would displace each other over and over.
        if cost >= visit.costs[arrival].min(least + turn) * (1.0 - 4.0 * f64::EPSILON) {
            return false;
        }
        (visit.costs[arrival], visit.earlier[arrival]) = (cost, earlier as u8);
        if cost < least {
            visit.cheapest = arrival as u8;
        }
        self.queue.push((Reverse(estimate.to_bits()), cost.to_bits(), place as u32, arrival as u8));
        true
    }

    /// Lists the cells from `cell` back to a source.
    fn retrace(&self, grid: &Grid, mut cell: Cell, mut arrival: usize, stops: &mut Vec<Cell>) {
        stops.clear();
        stops.push(cell);
        while arrival != NO_ARRIVAL {
            let earlier = self.visits[self.places[grid.node(cell)] as usize].earlier[arrival];
            (cell, arrival) = (ahead(cell, turned(arrival, 4), 1), earlier.into());
            stops.push(cell);
        }
    }

    /// The cost and the arrival of the cheapest way to `cell`.
    pub(super) fn cheapest(&self, grid: &Grid, cell: Cell) -> Option<(f64, usize)> {
        let visit = &self.visits[self.place(grid, cell)?];
        Some((visit.costs[usize::from(visit.cheapest)], visit.cheapest.into()))
    }
}
