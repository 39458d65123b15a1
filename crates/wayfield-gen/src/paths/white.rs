//! Four-way A* among scattered obstacles, with fresh noise on the estimate of each queued cell.

use std::{hint::select_unpredictable, ops::Range};

use rand::RngCore;
use wayfield::Cell;

use super::{Noise, Paths, STEPS, queue::Queue};
use crate::{
    field::gaussian,
    random::{Stream, scramble},
};

const BLOCKED: u32 = 0;
const UNSEEN: u32 = u32::MAX;
const MOST_AT_ONCE: usize = 4;
/// An end that reaches no more cells than this is found walled in with no search.
const POCKET: usize = 24;

/// The noise, and the liberties with the order of the queue that it drowns out.
pub struct NoiseTable {
    /// Drawing the noise costs a few random bits and one look-up.
    samples: [u32; 1024],
    /// How many low bits of an estimate the queue ignores: a fifteenth of the deviation at most.
    grain: u32,
    /// How many cells leave the queue before their neighbours enter it. Their work overlaps in
    /// the processor, which makes the search a third quicker.
    at_once: usize,
}

impl NoiseTable {
    pub fn new(paths: &Paths) -> Self {
        let (mean, deviation) = match paths.noise {
            Noise::White => (paths.noise_mean, paths.noise_deviation),
            _ => (0.0, 0.0),
        };
        // Evenly spread inputs to the transform give a far truer bell than random ones.
        let evenly = |index: u64| {
            (index << 54 | 1 << 53) | u64::from((index as u32).wrapping_mul(0x9E37_79B9))
        };
        let samples =
            std::array::from_fn(|index| (mean + deviation * gaussian(evenly(index as u64))) as u32);
        let grain = ((deviation / 15.0) as u32).max(1).ilog2();
        Self { samples, grain, at_once: if grain >= 4 { MOST_AT_ONCE } else { 1 } }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    cell: Cell,
    steps: u32,
}

pub struct Search<'a> {
    noise: &'a NoiseTable,
    width: usize,
    height: usize,
    /// A cell is an obstacle when its 16 random bits are below this.
    threshold: u32,
    /// For each cell, inside a blocked frame: four times the cells of the best way there, plus
    /// the last step of that way.
    marks: Vec<u32>,
    /// The rows of `marks` that are scattered for this draw. Most failed draws need few.
    ready: Range<usize>,
    obstacle_key: u64,
    queue: Queue<Visit>,
}

impl<'a> Search<'a> {
    pub fn new(paths: &Paths, noise: &'a NoiseTable) -> Self {
        let Paths { width, height, obstacles, .. } = *paths;
        let marks = vec![BLOCKED; (width + 2) * (height + 2)];
        let threshold = (obstacles * 65_536.0).round() as u32;
        Self {
            noise,
            width,
            height,
            threshold,
            marks,
            ready: 0..0,
            obstacle_key: 0,
            queue: Queue::new(),
        }
    }

    /// Scatters new obstacles, and finds a path between `ends` if there is one.
    pub fn run(&mut self, ends: [Cell; 2], random: &mut Stream) -> Option<Vec<Cell>> {
        self.obstacle_key = random.next_u64();
        let [start, goal] = ends;
        if self.is_walled_in(goal, start) || self.is_walled_in(start, goal) {
            return None;
        }
        self.ready = start.y.into()..start.y.into();
        self.scatter_around(start.y.into(), goal);
        let first = self.index(start);
        self.marks[first] = 4;
        self.queue.clear();
        self.queue.push(0, Visit { cell: start, steps: 1 });
        self.search(goal, random).then(|| self.way_back(ends))
    }

    /// Whether the queue leads to `goal`.
    fn search(&mut self, goal: Cell, random: &mut Stream) -> bool {
        let mut reached = [Visit::default(); 4 * MOST_AT_ONCE];
        loop {
            let mut count = 0;
            for taken in 0..self.noise.at_once {
                let Some(visit) = self.queue.pop() else {
                    if taken == 0 { return false } else { break }
                };
                if visit.cell == goal {
                    return true;
                }
                let row = usize::from(visit.cell.y);
                if row <= self.ready.start || row + 1 >= self.ready.end {
                    self.scatter_around(row, goal);
                }
                count = self.expand(visit, &mut reached, count);
            }
            for &visit in &reached[..count] {
                let estimate = u32::from(visit.cell.x.abs_diff(goal.x))
                    + u32::from(visit.cell.y.abs_diff(goal.y));
                let noise = self.noise.samples[(random.next_u64() >> 54) as usize];
                self.queue.push((visit.steps + estimate + noise) >> self.noise.grain, visit);
            }
        }
    }

    /// Adds the neighbours to which `visit` is a better way to the first `count` of `reached`,
    /// and returns their new count. Which they are is a coin toss, so it uses no branch.
    #[inline(always)]
    fn expand(
        &mut self,
        visit: Visit,
        reached: &mut [Visit; 4 * MOST_AT_ONCE],
        mut count: usize,
    ) -> usize {
        let (here, stride) = (self.index(visit.cell), self.width + 2);
        let around = &mut self.marks[here - stride..=here + stride];
        let steps = visit.steps + 1;
        let is_current = around[stride] / 4 == visit.steps;
        let to_beat = select_unpredictable(is_current, steps * 4 + 3, UNSEEN);
        for (step, place) in [stride + 1, stride - 1, 2 * stride, 0].into_iter().enumerate() {
            let is_better = to_beat < around[place];
            around[place] = select_unpredictable(is_better, steps * 4 + step as u32, around[place]);
            reached[count % reached.len()] =
                Visit { cell: visit.cell.offset(STEPS[step].0, STEPS[step].1), steps };
            count += usize::from(is_better);
        }
        count
    }

    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + 1) * (self.width + 2) + usize::from(cell.x) + 1
    }

    /// Whether each of the four cells from column `4 * group` of `row` is open.
    #[inline]
    fn openings(&self, group: usize, row: usize) -> [bool; 4] {
        let bits = scramble(self.obstacle_key ^ ((row as u64) << 16 | group as u64));
        [0, 16, 32, 48].map(|shift| u32::from((bits >> shift) as u16) >= self.threshold)
    }

    /// Makes `row` and the rows beside it ready.
    fn scatter_around(&mut self, row: usize, goal: Cell) {
        let Range { start, end } = self.ready;
        self.ready = start.min(row.saturating_sub(1))..end.max(self.height.min(row + 2));
        for row in (self.ready.start..start).chain(end..self.ready.end) {
            let first = self.index(Cell::new(0, row as u16));
            let mut marks = std::mem::take(&mut self.marks);
            let (groups, rest) = marks[first..first + self.width].as_chunks_mut::<4>();
            let fresh =
                |group| self.openings(group, row).map(|is_open| u32::from(is_open) * UNSEEN);
            groups.iter_mut().enumerate().for_each(|(group, marks)| *marks = fresh(group));
            rest.copy_from_slice(&fresh(groups.len())[..self.width % 4]);
            if row == usize::from(goal.y) {
                marks[self.index(goal)] = UNSEEN;
            }
            self.marks = marks;
        }
    }

    /// Whether `end` lies in a small pocket without `other`. A search would flood the map to learn it.
    fn is_walled_in(&self, end: Cell, other: Cell) -> bool {
        let mut pocket = Vec::with_capacity(POCKET + 4);
        pocket.push(end);
        for visited in 0..POCKET {
            let Some(&cell) = pocket.get(visited) else { return true };
            for next in STEPS.map(|(dx, dy)| cell.offset(dx, dy)) {
                let (x, y) = (usize::from(next.x), usize::from(next.y));
                if next == other || pocket.len() > POCKET {
                    return false;
                }
                if x < self.width
                    && y < self.height
                    && self.openings(x / 4, y)[x % 4]
                    && !pocket.contains(&next)
                {
                    pocket.push(next);
                }
            }
        }
        false
    }

    fn way_back(&self, [start, goal]: [Cell; 2]) -> Vec<Cell> {
        let before = |&cell: &Cell| {
            let (dx, dy) = STEPS[self.marks[self.index(cell)] as usize % 4];
            (cell != start).then(|| cell.offset(-dx, -dy))
        };
        let mut cells: Vec<Cell> = std::iter::successors(Some(goal), before).collect();
        cells.reverse();
        cells
    }
}
