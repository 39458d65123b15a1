//! The costs of a map as whole numbers, and the steps that are worth trying from each cell.

use std::{
    f64::consts::SQRT_2,
    hint::select_unpredictable,
    ops::Range,
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::{
    Cell, Grid, Layer, Rect,
    memory::{self, prefetch},
    moves::{Direction, Length, Rule, ahead, is_floor},
    search::{ENDLESS, Ground, Scale, Task, Tiling},
    successors::{self, NO_ARRIVAL, Pruning, dominated},
};

/// Added to a float below it, this leaves the nearest whole number in the low bits.
const ROUNDER: f64 = (1u64 << 52) as f64;
/// The units in a cheap step. With fewer, rounding would show in the sixth decimal of a path's
/// cost; more would only make the labels run out sooner.
const FEWEST_UNITS: f64 = (1u64 << 29) as f64;
const MOST_UNITS: f64 = (1u64 << 37) as f64;
/// All that a search reads about a cell, side by side so that it takes one miss of the cache.
#[derive(Debug, Default)]
#[repr(align(16))]
struct Record {
    cost: f64,
    /// A byte for each arrival, with a bit for each direction *not* worth taking. Each is worked
    /// out when a search first needs it, and is 0 until then.
    skipped: AtomicU64,
}

/// By node.
type Records = Box<[Record]>;

#[derive(Debug)]
pub(crate) struct Weights {
    /// No floor cell costs less.
    cheapest: f64,
    dearest: f64,
    /// No less than the cost of all floor cells together.
    total: f64,
    /// A cost that about an eighth of the floor is below.
    cheap: f64,
    /// The units in a cost of 1.
    units: f64,
    /// By rule, forwards and backwards.
    tables: [[OnceLock<Records>; 2]; 4],
}

impl Weights {
    pub fn new(grid: &Grid, costs: &Layer<f64>) -> Self {
        let (mut cheapest, mut dearest, mut total) = (f64::MAX, 0.0, 0.0);
        for cost in grid.floor().ones().map(|cell| costs[cell]) {
            cheapest = if cost < cheapest { cost } else { cheapest };
            dearest = if cost > dearest { cost } else { dearest };
            total += cost;
        }
        let cheap = cheap_cost(grid, costs).unwrap_or(cheapest);
        // Half the room is left for edits.
        let most = (most_units(dearest, total) / 2.0).min(MOST_UNITS / cheap).min(f64::MAX / 2.0);
        let power_of_two = f64::from_bits(most.to_bits() >> 52 << 52);

        Self { cheapest, dearest, total, cheap, units: power_of_two, tables: Default::default() }
    }

    pub fn cheapest(&self) -> f64 {
        self.cheapest
    }

    /// `None` if the costs differ too widely for whole numbers.
    pub fn scale(&self) -> Option<Scale> {
        let is_fine = self.cheap * self.units >= FEWEST_UNITS && self.cheapest * self.units >= 2.0;
        let steps = |cost: f64| self.per_step().map(|units| whole(cost * units));
        (is_fine && self.units <= most_units(self.dearest, self.total)).then(|| Scale {
            units: self.units,
            least_steps: steps(self.cheapest),
            longest_step: steps(self.dearest)[1],
            longest: ENDLESS - 2,
            bucket_shift: steps(self.cheap)[0].ilog2() - 1,
        })
    }

    fn per_step(&self) -> [f64; 2] {
        [self.units, self.units * SQRT_2]
    }

    /// The map as the cell search walks it.
    pub fn ground<'a>(&'a self, grid: &'a Grid, task: &Task) -> Option<Weighted<'a>> {
        let (scale, Task { rule, backward, textbook, .. }) = (self.scale()?, *task);
        let records =
            self.tables[rule as usize][usize::from(backward)].get_or_init(|| records(grid));
        Some(Weighted { grid, records, per_step: self.per_step(), rule, backward, textbook, scale })
    }

    /// Follows a change of the cells `changed`. Returns whether the weights are still of use.
    pub fn repair(&mut self, grid: &Grid, changed: impl Iterator<Item = Cell>) -> bool {
        for cell in changed {
            if grid.is_walkable(cell) {
                let cost = grid.cost(cell);
                (self.cheapest, self.dearest) = (self.cheapest.min(cost), self.dearest.max(cost));
                self.total += cost;
            }
            for records in self.tables.iter_mut().flatten().filter_map(OnceLock::get_mut) {
                for near in Rect::from(cell).grown(1, grid.bounds()).cells() {
                    records[Tiling::of(grid).node(near)] =
                        Record { cost: grid.cost(near), ..Record::default() };
                }
            }
        }
        self.scale().is_some()
    }

    pub fn bytes(&self) -> usize {
        let tables = self.tables.iter().flatten().filter_map(OnceLock::get);
        tables.map(|records| size_of_val(&**records)).sum()
    }
}

fn records(grid: &Grid) -> Records {
    let tiling = Tiling::of(grid);
    let mut records = memory::with_room(tiling.nodes());
    records.resize_with(tiling.nodes(), Record::default);
    grid.floor().ones().for_each(|cell| records[tiling.node(cell)].cost = grid.cost(cell));
    records.into()
}

/// The most units in a cost of 1 with which every step and every path can be counted.
fn most_units(dearest: f64, total: f64) -> f64 {
    (ROUNDER / 2.0 / dearest).min(ENDLESS as f64 / 1.5 / (total + dearest))
}

fn cheap_cost(grid: &Grid, costs: &Layer<f64>) -> Option<f64> {
    let nodes = (0..grid.cell_count()).step_by((grid.cell_count() / 1021) | 1);
    let floor = nodes.map(|node| costs.cell_at(node)).filter(|&cell| grid.is_walkable(cell));
    let mut sample: Vec<f64> = floor.map(|cell| costs[cell]).collect();
    let place = sample.len() / 8;
    (!sample.is_empty()).then(|| *sample.select_nth_unstable_by(place, f64::total_cmp).1)
}

#[inline(always)]
fn whole(units: f64) -> Length {
    (units + ROUNDER).to_bits() % (1 << 52)
}

/// A map with costs.
#[derive(Clone, Copy)]
pub(crate) struct Weighted<'a> {
    grid: &'a Grid,
    records: &'a [Record],
    /// Whether every legal step is to be taken.
    textbook: bool,
    per_step: [f64; 2],
    rule: Rule,
    backward: bool,
    scale: Scale,
}

impl Weighted<'_> {
    /// Works out the steps from every cell now.
    pub fn warm_up(&self) {
        for cell in self.grid.floor().ones() {
            let node = Tiling::of(self.grid).node(cell);
            if self.records[node].skipped.load(Ordering::Relaxed).to_le_bytes().contains(&0) {
                self.work_out(cell, node, 0..NO_ARRIVAL);
            }
        }
    }

    #[inline(never)]
    fn work_out_successors(&self, cell: Cell, node: usize, arrival: usize) -> u8 {
        if self.textbook || arrival == NO_ARRIVAL {
            return self.rule.exits(self.grid, cell);
        }
        let skipped =
            match (self.rule, self.backward) {
                // With these known, the compiler leaves no branch in the commonest case.
                (Rule::Eight, false) => Self { rule: Rule::Eight, backward: false, ..*self }
                    .work_out(cell, node, arrival..arrival + 1),
                _ => self.work_out(cell, node, 0..NO_ARRIVAL),
            };
        !(skipped >> (8 * arrival)) as u8
    }

    /// Fills in [`Record::skipped`] for at least `arrivals`, and returns it.
    #[inline(always)]
    fn work_out(&self, cell: Cell, node: usize, arrivals: Range<Direction>) -> u64 {
        let around = self.grid.floor().around(self.grid.floor().index(cell));
        let Record { cost: own, ref skipped } = self.records[node];
        let costs: [f64; 8] = std::array::from_fn(|direction| {
            let near = Tiling::of(self.grid).node(ahead(cell, direction, 1));
            self.records[select_unpredictable(is_floor(around, direction), near, node)].cost
        });
        let known = if costs.iter().fold(true, |is_level, &cost| is_level & (cost == own)) {
            let table = successors::table(self.rule, Pruning::Canonical);
            !u64::from_le_bytes(std::array::from_fn(|arrival| table[arrival][around]))
        } else {
            let steps = |cost: f64| self.per_step.map(|units| whole(cost * units));
            let legal = successors::table(self.rule, Pruning::None)[NO_ARRIVAL][around];
            let (own, near) = (steps(own), costs.map(steps));
            arrivals.fold(skipped.load(Ordering::Relaxed), |known, arrival| {
                let beaten = dominated(self.rule, (around, arrival), own, &near, self.backward);
                known | u64::from(beaten | !legal) << (8 * arrival)
            })
        };
        // Of two threads one may lose a byte, which is then only worked out again.
        skipped.store(known, Ordering::Relaxed);
        known
    }
}

impl Ground for Weighted<'_> {
    #[inline(always)]
    fn scale(&self) -> Scale {
        self.scale
    }

    #[inline(always)]
    fn successors(&self, cell: Cell, node: usize, arrival: usize) -> u8 {
        match (self.records[node].skipped.load(Ordering::Relaxed) >> (8 * (arrival % 8))) as u8 {
            skipped if skipped != 0 && !self.textbook && arrival != NO_ARRIVAL => !skipped,
            _ => self.work_out_successors(cell, node, arrival),
        }
    }

    #[inline(always)]
    fn prefetch(&self, node: usize) {
        prefetch(self.records, node);
    }

    #[inline(always)]
    fn step(&self, from: usize, to: usize, direction: Direction) -> Length {
        whole(
            self.records[if self.backward { from } else { to }].cost * self.per_step[direction % 2],
        )
    }
}
