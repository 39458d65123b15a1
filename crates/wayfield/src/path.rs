//! The answer to a query.

use std::{f64::consts::SQRT_2, fmt, hint::select_unpredictable};

use crate::{Cell, Moves, moves::Direction};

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
        let lines = stops.windows(2).flat_map(|hop| [bend(hop[0], hop[1], moves, true), hop[1]]);
        self.follow(stops[0], lines, 2 * stops.len(), wants_cells);
    }

    /// Becomes the path through `bends`, each in a straight or diagonal line from the last.
    pub(crate) fn trace_bends(&mut self, bends: &[Cell], wants_cells: bool) {
        self.follow(bends[0], bends[1..].iter().copied(), bends.len(), wants_cells);
    }

    /// Has no branch, since whether a bend is a real turn cannot be predicted.
    #[inline]
    fn follow(
        &mut self,
        start: Cell,
        bends: impl Iterator<Item = Cell>,
        most_turns: usize,
        wants_cells: bool,
    ) {
        self.waypoints.resize(most_turns, start);
        let (mut at, mut heading, mut turns) = (start, 0, 0);
        let (mut steps, mut four_way_steps) = (0, 0);
        bends.for_each(|bend| {
            let (dx, dy) = at.delta_to(bend);
            let onward = select_unpredictable(at == bend, heading, dx.signum() + 3 * dy.signum());
            self.waypoints[turns] = at;
            turns += usize::from(onward != heading);
            steps += dx.abs().max(dy.abs());
            four_way_steps += dx.abs() + dy.abs();
            (at, heading) = (bend, onward);
        });
        self.waypoints.truncate(turns);
        self.waypoints.push(at);
        let diagonals = four_way_steps - steps;
        self.cost = f64::from(steps - diagonals) + f64::from(diagonals) * SQRT_2;
        self.cell_count = 0;
        if wants_cells {
            self.write_cells(steps as usize + 1);
        }
    }

    fn write_cells(&mut self, count: usize) {
        if self.cell_buffer.len() < count + BURST {
            self.cell_buffer.resize(count + BURST, Cell::default());
        }
        self.cell_count = count;
        // As one number each, cells and steps add up in a single lane.
        let buffer: &mut [u32] = bytemuck::cast_slice_mut(&mut self.cell_buffer);
        let mut written = 0;
        for line in self.waypoints.windows(2) {
            let (dx, dy) = line[0].delta_to(line[1]);
            let end = written + dx.abs().max(dy.abs()) as usize;
            let offsets = &BURSTS[(4 + dx.signum() + 3 * dy.signum()) as usize];
            let mut first: u32 = bytemuck::cast(line[0]);
            loop {
                let burst: [u32; BURST] = std::array::from_fn(|i| first.wrapping_add(offsets[i]));
                buffer[written..][..BURST].copy_from_slice(&burst);
                (first, written) = (first.wrapping_add(offsets[BURST]), written + BURST);
                if written >= end {
                    break;
                }
            }
            written = end;
        }
        self.cell_buffer[written] = self.waypoints[self.waypoints.len() - 1];
    }
}

/// For each step, row by row from (-1, -1): what 0 to [`BURST`] such steps add to a cell's bits.
static BURSTS: [[u32; BURST + 1]; 9] = {
    let [right, down]: [u32; 2] = bytemuck::must_cast([Cell::new(1, 0), Cell::new(0, 1)]);
    let (mut table, mut i) = ([[0; BURST + 1]; 9], 0);
    while i < 9 * (BURST + 1) {
        let (step, count) = (i % 9, i / 9);
        let (dx, dy) = (step as i32 % 3 - 1, step as i32 / 3 - 1);
        table[step][count] = ((dx * right as i32 + dy * down as i32) * count as i32) as u32;
        i += 1;
    }
    table
};

/// Where a shortest path over open ground turns from its spine onto its rib, or the reverse.
#[inline]
pub(crate) fn bend(from: Cell, to: Cell, moves: Moves, spine_first: bool) -> Cell {
    let (spine_end, other) = select_unpredictable(spine_first, (from, to), (to, from));
    let (dx, dy) = spine_end.delta_to(other);
    let diagonals = dx.abs().min(dy.abs());
    match moves {
        Moves::Eight => {
            spine_end.offset(dx.max(-diagonals).min(diagonals), dy.max(-diagonals).min(diagonals))
        }
        Moves::Four => spine_end.offset(dx, 0),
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
