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
    bits::ones_of,
    memory::{self, prefetch},
    moves::{Direction, Length, Rule, STEPS, is_floor},
    search::{ENDLESS, Ground, Numbering, Scale, Task, Tiling},
    successors::{self, NO_ARRIVAL, Pruning, Surroundings, WALL},
};

/// Added to a float below it, this leaves the nearest whole number in the low bits.
pub(crate) const ROUNDER: f64 = (1u64 << 52) as f64;
/// The fewest units in a cheap step. With fewer, rounding would show in the sixth decimal of a cost.
const FEWEST_UNITS: f64 = (1u64 << 29) as f64;
/// The most in the cheapest. More would only make the labels run out sooner.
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

#[derive(Clone, Copy)]
struct Span {
    cheapest: f64,
    dearest: f64,
    total: f64,
}

impl Span {
    const NONE: Self = Self { cheapest: f64::MAX, dearest: 0.0, total: 0.0 };

    #[inline(always)]
    fn add(&mut self, cost: f64) {
        *self = self.join(Self { cheapest: cost, dearest: cost, total: cost });
    }

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        // Plain comparisons, since `min` and `max` spend time on NaN.
        Self {
            cheapest: if other.cheapest < self.cheapest { other.cheapest } else { self.cheapest },
            dearest: if other.dearest > self.dearest { other.dearest } else { self.dearest },
            total: self.total + other.total,
        }
    }
}

impl Weights {
    pub fn new(grid: &Grid, costs: &Layer<f64>) -> Self {
        let mut lanes = [Span::NONE; 4];
        for (y, row) in costs.values().chunks(grid.width().into()).enumerate() {
            for (&floor, costs) in grid.floor().row(y).iter().zip(row.chunks(64)) {
                let (fours, rest) = costs.as_chunks::<4>();
                if floor.count_ones() as usize == costs.len() && rest.is_empty() {
                    // Four sums at a time, which need not wait for each other.
                    fours.iter().for_each(|four| (0..4).for_each(|i| lanes[i].add(four[i])));
                } else {
                    ones_of(floor).for_each(|x| lanes[0].add(costs[x]));
                }
            }
        }
        let Span { cheapest, dearest, total } = lanes.into_iter().fold(Span::NONE, Span::join);
        let cheap = cheap_cost(grid, costs).unwrap_or(cheapest);
        // Half the room is left for edits.
        let most =
            (most_units(dearest, total) / 2.0).min(MOST_UNITS / cheapest).min(f64::MAX / 2.0);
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
        let (costs, per_step) = (grid.costs()?.values(), self.per_step());
        Some(Weighted { grid, costs, records, per_step, rule, backward, textbook, scale })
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

    /// What the forward table of one rule takes.
    pub fn table_bytes(grid: &Grid) -> usize {
        Tiling::of(grid).nodes() * size_of::<Record>()
    }

    pub fn bytes(&self) -> usize {
        let tables = self.tables.iter().flatten().filter_map(OnceLock::get);
        tables.map(|records| size_of_val(&**records)).sum()
    }
}

fn records(grid: &Grid) -> Records {
    let (tiling, costs) = (Tiling::of(grid), grid.costs().expect("the map has costs"));
    let mut records = memory::with_room(tiling.nodes());
    tiling.lay_out(costs, &mut records, |&cost| Record { cost, ..Record::default() });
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
    costs: &'a [f64],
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
                _ => self.work_out(cell, node, arrival..arrival + 1),
            };
        !(skipped >> (8 * arrival)) as u8
    }

    /// Fills in [`Record::skipped`] for at least `arrivals`, and returns it.
    #[inline(always)]
    fn work_out(&self, cell: Cell, node: usize, arrivals: Range<Direction>) -> u64 {
        let around = self.grid.floor().around(self.grid.floor().index(cell));
        let Record { cost: own, ref skipped } = self.records[node];
        let (index, width) = (self.grid.node(cell), self.grid.width() as isize);
        let (mut near, mut is_level) = ([WALL; 8], true);
        for (direction, (dx, dy)) in STEPS.into_iter().enumerate() {
            let cost = self.costs.get(index.wrapping_add_signed(dx as isize + dy as isize * width));
            let (cost, is_floor) = (*cost.unwrap_or(&own), is_floor(around, direction));
            // Chosen as bits, since a choice between floats would be a branch.
            near[direction] =
                f64::from_bits(select_unpredictable(is_floor, cost.to_bits(), WALL.to_bits()));
            is_level &= !is_floor | (cost.to_bits() == own.to_bits());
        }
        let mut known = skipped.load(Ordering::Relaxed);
        if is_level {
            let table = successors::table(self.rule, Pruning::Canonical);
            for (arrival, steps) in table[..NO_ARRIVAL].iter().enumerate() {
                known |= u64::from(!steps[around]) << (8 * arrival);
            }
        } else {
            let legal = successors::table(self.rule, Pruning::None)[NO_ARRIVAL][around];
            let costs = Surroundings { own, near, per_step: self.per_step };
            for arrival in arrivals {
                let beaten = costs.dominated(self.rule, arrival, self.backward);
                known |= u64::from(beaten | !legal) << (8 * arrival);
            }
        }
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
