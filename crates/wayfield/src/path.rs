//! The answer to a query.

use std::{f64::consts::SQRT_2, fmt, hint::select_unpredictable};

use crate::{
    Cell, Moves,
    moves::{Direction, ahead},
};

/// Cells are written this many at a time, which the compiler turns into vector stores.
const BURST: usize = 16;

/// A route over a map: its cost, its cells and its waypoints.
#[derive(Clone, Default)]
pub struct Path {
    pub(crate) cost: f64,
    pub(crate) waypoints: Vec<Cell>,
    pub(crate) is_partial: bool,
    /// Longer than the path, so that a burst can overshoot.
    cell_buffer: Vec<Cell>,
    cell_count: usize,
}

impl Path {
    /// The sum of its steps' costs.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Every cell from the start to the goal, both included.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cell_buffer[..self.cell_count]
    }

    /// Both ends, each stop and each turn. From one to the next is a straight or diagonal line of
    /// cells, unless the query asked for [any angle](crate::Query::any_angle).
    #[inline]
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Whether it stops short of the goal, as only [`Query::partial`](crate::Query::partial) allows.
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Goes on along `next`, which begins where this path ends.
    pub(crate) fn append(&mut self, next: &Self) {
        self.cost += next.cost;
        self.waypoints.extend(next.waypoints.iter().skip(1));
        self.cell_buffer.truncate(self.cell_count);
        self.cell_buffer.extend(next.cells().iter().skip(1));
        self.cell_count = self.cell_buffer.len();
    }

    pub(crate) fn clear(&mut self) {
        (self.cost, self.is_partial) = (0.0, false);
        self.waypoints.clear();
        self.cell_count = 0;
    }

    /// Becomes the path through `stops`, going from each to the next as [`Leg::pair`] does.
    pub(crate) fn trace(&mut self, stops: &[Cell], moves: Moves, wants_cells: bool) {
        self.clear();
        let (mut at, mut last_direction) = (stops[0], Direction::MAX);
        let (mut steps, mut diagonals) = (0, 0);
        for &stop in &stops[1..] {
            for leg in Leg::pair(at, stop, moves) {
                if leg.steps == 0 {
                    continue;
                }
                if leg.direction != last_direction {
                    self.waypoints.push(at);
                }
                (at, last_direction) = (ahead(at, leg.direction, leg.steps), leg.direction);
                steps += leg.steps;
                diagonals += leg.steps * (leg.direction as u32 % 2);
            }
        }
        self.waypoints.push(at);
        self.cost = f64::from(steps - diagonals) + f64::from(diagonals) * SQRT_2;
        if wants_cells {
            self.write_cells(steps as usize + 1);
        }
    }

    fn write_cells(&mut self, count: usize) {
        if self.cell_buffer.len() < count + BURST {
            self.cell_buffer.resize(count + BURST, Cell::default());
        }
        self.cell_count = count;
        let mut written = 0;
        for line in self.waypoints.windows(2) {
            let (dx, dy) = line[0].delta_to(line[1]);
            let length = dx.abs().max(dy.abs()) as usize;
            let (dx, dy) = (dx.signum(), dy.signum());
            let mut burst: [Cell; BURST] =
                std::array::from_fn(|i| line[0].offset(dx * i as i32, dy * i as i32));
            for at in (written..written + length).step_by(BURST) {
                self.cell_buffer[at..at + BURST].copy_from_slice(&burst);
                burst = burst.map(|cell| cell.offset(dx * BURST as i32, dy * BURST as i32));
            }
            written += length;
        }
        self.cell_buffer[written] = self.waypoints[self.waypoints.len() - 1];
    }
}

/// A number of equal steps.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub direction: Direction,
    pub steps: u32,
}

impl Leg {
    /// The spine and the rib of the canonical path over open ground. Either may have no steps.
    #[inline]
    pub fn pair(from: Cell, to: Cell, moves: Moves) -> [Self; 2] {
        let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
        let (west, north) = (usize::from(to.x < from.x), usize::from(to.y < from.y));
        let (along_x, along_y) = (4 * west, 2 + 4 * north);
        match moves {
            Moves::Four => {
                [Self { direction: along_x, steps: dx }, Self { direction: along_y, steps: dy }]
            }
            Moves::Eight => [
                Self { direction: 1 + 2 * (west ^ north) + 4 * north, steps: dx.min(dy) },
                Self {
                    direction: select_unpredictable(dx > dy, along_x, along_y),
                    steps: dx.abs_diff(dy),
                },
            ],
        }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost
            && self.is_partial == other.is_partial
            && self.waypoints == other.waypoints
            && self.cells() == other.cells()
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path")
            .field("cost", &self.cost)
            .field("waypoints", &self.waypoints)
            .finish_non_exhaustive()
    }
}
