//! Connected areas, kept as labels on the runs of floor in each row.
//!
//! A legal diagonal can be replaced by two straight steps, so the areas are the same for
//! four-way and eight-way movement. Only `Diagonals::Always` joins more.

use std::{collections::VecDeque, ops::Range};

use crate::{
    Cell, Grid,
    bits::ones_of,
    moves::{STEPS, turned},
};

/// A connected part of a map. Equal areas are the same part, until the next edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Area(u32);

/// The floor cells `start..end` of a row.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u16,
    end: u16,
    label: u32,
}

/// Labels that stand for the same area, as a disjoint-set forest.
#[derive(Clone, Debug, Default)]
struct Labels {
    parents: Vec<u32>,
    ranks: Vec<u8>,
}

impl Labels {
    fn fresh(&mut self) -> u32 {
        let label = self.parents.len() as u32;
        self.parents.push(label);
        self.ranks.push(0);
        label
    }

    #[inline]
    fn root(&self, mut label: u32) -> u32 {
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        label
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        let (lower, higher) = if self.ranks[a] < self.ranks[b] { (a, b) } else { (b, a) };
        self.parents[lower] = higher as u32;
        self.ranks[higher] += u8::from(a != b && self.ranks[a] == self.ranks[b]);
        higher as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Areas {
    rows: Vec<Vec<Run>>,
    labels: Labels,
}

/// The cells that tie for lying nearest a goal in a straight line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearest {
    pub cells: Vec<Cell>,
    /// The square of their distance.
    pub gap: u64,
}

impl Nearest {
    pub fn gap(a: Cell, b: Cell) -> u64 {
        u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.gap = u64::MAX;
    }

    /// Returns whether `cell` is among the nearest so far.
    pub fn offer(&mut self, goal: Cell, cell: Cell) -> bool {
        let gap = Self::gap(goal, cell);
        if gap < self.gap {
            self.cells.clear();
            self.gap = gap;
        }
        self.cells.extend((gap == self.gap).then_some(cell));
        gap == self.gap
    }
}

/// A flood that gives its own label to the runs it takes.
struct Flood {
    label: u32,
    frontier: VecDeque<(usize, Run)>,
}

impl Areas {
    pub fn new(grid: &Grid) -> Self {
        Self::joining::<0>(grid)
    }

    /// The areas when cells that touch at a corner are joined. They cannot be repaired.
    pub fn joined_at_corners(grid: &Grid) -> Self {
        Self::joining::<1>(grid)
    }

    /// Runs in neighbouring rows are joined if they overlap once widened by `REACH`.
    fn joining<const REACH: u32>(grid: &Grid) -> Self {
        let overlaps = |end: u16, start: u16| u32::from(end) + REACH > u32::from(start);
        let (mut rows, mut labels) =
            (Vec::<Vec<Run>>::with_capacity(grid.height().into()), Labels::default());
        let mut edges = Vec::new();
        for y in 0..grid.height().into() {
            find_edges(grid.floor().row(y), &mut edges);
            let mut above = rows.last().map_or(&[][..], Vec::as_slice);
            let runs = edges.as_chunks().0.iter().map(|&[start, end]| {
                above = &above[above.iter().take_while(|run| !overlaps(run.end, start)).count()..];
                let touching =
                    above.iter().take_while(|run| overlaps(end, run.start)).map(|run| run.label);
                let label =
                    touching.reduce(|a, b| labels.join(a, b)).unwrap_or_else(|| labels.fresh());
                Run { start, end, label }
            });
            rows.push(runs.collect());
        }
        Self { rows, labels }
    }

    /// The area of the floor cell `cell`.
    #[inline]
    pub fn of(&self, cell: Cell) -> Area {
        Area(self.labels.root(self.run_at(cell).label))
    }

    /// Offers `nearest` the cells of `area` that lie nearest `cell` in a straight line. It looks at
    /// the runs round `cell`, no further out than the nearest so far.
    pub fn find_nearest(&self, area: Area, cell: Cell, nearest: &mut Nearest) {
        for dy in 0..self.rows.len() as i32 {
            if u64::from(dy.unsigned_abs()).pow(2) > nearest.gap {
                break;
            }
            for y in
                [-dy, dy].into_iter().skip(usize::from(dy == 0)).map(|dy| i32::from(cell.y) + dy)
            {
                let Some(row) = self.rows.get(y as usize) else { continue };
                let (left, right) = row.split_at(row.partition_point(|run| run.end <= cell.x));
                let mut is_done_at = |run: &Run| {
                    let closest = Cell::new(cell.x.clamp(run.start, run.end - 1), y as u16);
                    Nearest::gap(cell, closest) > nearest.gap
                        || Area(self.labels.root(run.label)) == area && nearest.offer(cell, closest)
                };
                _ = (right.iter().any(&mut is_done_at), left.iter().rev().any(is_done_at));
            }
        }
    }

    #[inline]
    fn run_at(&self, cell: Cell) -> Run {
        let row = &self.rows[usize::from(cell.y)];
        row[row.partition_point(|run| run.end <= cell.x)]
    }

    /// The places in row `y` of the runs that share a column with `start..end`.
    fn overlapping(&self, y: usize, start: u16, end: u16) -> Range<usize> {
        let row = self.rows.get(y).map_or(&[][..], Vec::as_slice);
        let first = row.partition_point(|run| run.end <= start);
        first..first + row[first..].iter().take_while(|run| run.start < end).count()
    }

    /// Follows the change of one cell, which `grid` already shows. Returns the runs visited.
    pub fn repair(&mut self, grid: &Grid, cell: Cell) -> usize {
        // Edits only ever add labels; starting afresh now and then keeps their number bounded.
        if self.labels.parents.len() > grid.cell_count() + 64 {
            *self = Self::new(grid);
            0
        } else if grid.is_walkable(cell) {
            self.add_floor(grid, cell);
            0
        } else {
            self.remove_floor(cell);
            self.split_around(grid, cell)
        }
    }

    fn add_floor(&mut self, grid: &Grid, cell: Cell) {
        let neighbours =
            [0, 2, 4, 6].map(|direction| cell.offset(STEPS[direction].0, STEPS[direction].1));
        let labels = neighbours.map(|next| grid.is_walkable(next).then(|| self.run_at(next).label));
        let joined = labels.into_iter().flatten().reduce(|a, b| self.labels.join(a, b));
        let label = joined.unwrap_or_else(|| self.labels.fresh());
        let beside =
            self.overlapping(cell.y.into(), cell.x.saturating_sub(1), cell.x.saturating_add(2));
        let row = &mut self.rows[usize::from(cell.y)];
        let widen = |run: Run, other: &Run| Run {
            start: run.start.min(other.start),
            end: run.end.max(other.end),
            label,
        };
        let run =
            row[beside.clone()].iter().fold(Run { start: cell.x, end: cell.x + 1, label }, widen);
        row.splice(beside, [run]);
    }

    fn remove_floor(&mut self, cell: Cell) {
        let run = self.run_at(cell);
        let place = self.overlapping(cell.y.into(), cell.x, cell.x + 1);
        let parts = [Run { end: cell.x, ..run }, Run { start: cell.x + 1, ..run }];
        self.rows[usize::from(cell.y)]
            .splice(place, parts.into_iter().filter(|part| part.start < part.end));
    }

    /// Floods from each side of a new wall in turns. Floods that meet become one, a flood that
    /// runs dry has found an area of its own, and the last one left keeps the old label. So the
    /// work is bounded by the smaller side, or by the way round.
    fn split_around(&mut self, grid: &Grid, wall: Cell) -> usize {
        let floor_at = |direction: usize| {
            Some(wall.offset(STEPS[direction].0, STEPS[direction].1))
                .filter(|&cell| grid.is_walkable(cell))
        };
        let joins_next_side =
            |side: usize| floor_at(side + 1).and(floor_at(turned(side, 2))).is_some();
        let sides = [0, 2, 4, 6].into_iter().filter(|&side| !joins_next_side(side));
        let seeds: Vec<Cell> = sides.filter_map(floor_at).collect();
        if seeds.len() < 2 {
            return 0;
        }
        let old_label = self.run_at(seeds[0]).label;
        let first_new_label = self.labels.parents.len() as u32;
        let mut floods: VecDeque<Flood> =
            seeds.into_iter().map(|seed| self.start_flood(seed)).collect();
        let mut visited = 0;
        while floods.len() > 1
            && let Some(mut flood) = floods.pop_front()
        {
            self.spread(&mut flood, first_new_label);
            visited += 1;
            let root = self.labels.root(flood.label);
            match floods.iter_mut().find(|other| self.labels.root(other.label) == root) {
                Some(other) => other.frontier.append(&mut flood.frontier),
                None if flood.frontier.is_empty() => {}
                None => floods.push_back(flood),
            }
        }
        self.labels.join(floods[0].label, old_label);
        visited
    }

    fn start_flood(&mut self, seed: Cell) -> Flood {
        let (y, label) = (usize::from(seed.y), self.labels.fresh());
        let place = self.overlapping(y, seed.x, seed.x + 1).start;
        self.rows[y][place].label = label;
        Flood { label, frontier: [(y, self.rows[y][place])].into() }
    }

    fn spread(&mut self, flood: &mut Flood, first_new_label: u32) {
        let Some((y, run)) = flood.frontier.pop_front() else { return };
        for y in [y.wrapping_sub(1), y + 1] {
            for place in self.overlapping(y, run.start, run.end) {
                let next = &mut self.rows[y][place];
                if next.label < first_new_label {
                    next.label = flood.label;
                    flood.frontier.push_back((y, *next));
                } else if next.label != flood.label {
                    self.labels.join(next.label, flood.label);
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let rows: usize =
            self.rows.iter().map(|row| size_of_val(row) + row.capacity() * size_of::<Run>()).sum();
        rows + self.labels.parents.capacity() * (size_of::<u32>() + size_of::<u8>())
    }
}

/// Lists the columns at which a row changes from wall to floor or back.
fn find_edges(row: &[u64], edges: &mut Vec<u16>) {
    edges.clear();
    let mut carry = 0;
    for (i, &word) in row.iter().enumerate() {
        edges.extend(ones_of(word ^ (word << 1 | carry)).map(|bit| (i * 64 + bit) as u16));
        carry = word >> 63;
    }
}
