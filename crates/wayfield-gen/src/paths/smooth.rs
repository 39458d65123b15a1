//! Cheapest paths over one smooth landscape, which shun turns and share roads.
//!
//! They are routed on a lattice of every third cell. That is nine times less to search, and two
//! roads either join or keep a clear gap.

use wayfield::{Cell, Finder, Grid, Layer};

use super::{MOST_DRAWS, Paths, STEPS, draw_ends, queue::Queue};
use crate::{field::Field, random::stream};

const SPACING: usize = 3;
/// The cost of a step on average ground, and how strongly the landscape varies it.
const USUAL_COST: f64 = 16.0;
const RELIEF: f64 = 0.55;
const COSTS: std::ops::RangeInclusive<f64> = 8.0..=64.0;
/// A step along an existing road costs less than any other.
const ROAD_COST: u8 = 6;
const TURN_COST: u32 = 14;

pub fn trace(paths: &Paths, seed: u64) -> Option<Vec<Vec<Cell>>> {
    let mut land = Landscape::new(paths, seed)?;
    let one = |path: u32| {
        let random = &mut stream(seed, "path", path.into());
        let (columns, rows) = (land.costs.width().into(), land.costs.height().into());
        let mut draws = (0..MOST_DRAWS).filter_map(|_| draw_ends(columns, rows, random));
        let ends = draws.find(|&[start, goal]| land.open.connected(start, goal))?;
        let nodes = land.route(ends)?;
        nodes.iter().for_each(|&node| land.costs[node] = ROAD_COST);
        Some(land.cells_along(&nodes))
    };
    (0..paths.count).map(one).collect()
}

/// Standing on a node, having come along one axis: 0 across, 1 down.
#[derive(Clone, Copy, Default)]
struct Visit {
    node: Cell,
    axis: u8,
    cost: u32,
}

struct Landscape {
    /// The last column and row of the map.
    corner: Cell,
    /// The cost of entering each node, 0 for an obstacle.
    costs: Layer<u8>,
    open: Finder,
    /// For each node and axis: the least cost so far, and the step and axis that led there.
    best: Layer<[(u32, u8, u8); 2]>,
    queue: Queue<Visit>,
}

impl Landscape {
    fn new(paths: &Paths, seed: u64) -> Option<Self> {
        let [columns, rows] =
            [paths.width, paths.height].map(|side| ((side - 1).div_ceil(SPACING) + 1) as u16);
        let span = (f64::from(columns) * f64::from(rows)).sqrt();
        let relief = Field::new(seed, "relief", (span / 5.0).max(4.0)).sample(columns, rows);
        let rocks = Field::new(seed, "obstacles", (span / 9.0).max(3.0)).sample(columns, rows);

        let mut ranked = rocks.clone();
        let open_count = (ranked.len() as f64 * (1.0 - paths.obstacles)).round() as usize;
        let highest_open =
            *ranked.select_nth_unstable_by(open_count.checked_sub(1)?, f64::total_cmp).1;
        let cost = |(relief, rock): (f64, f64)| {
            let cost =
                (USUAL_COST * libm::exp(RELIEF * relief)).clamp(*COSTS.start(), *COSTS.end());
            if rock > highest_open { 0 } else { cost as u8 }
        };
        let costs =
            Layer::from_values(columns, rows, relief.into_iter().zip(rocks).map(cost).collect())?;
        let open =
            Finder::new(Grid::from_fn(columns.into(), rows.into(), |node| costs[node] != 0).ok()?);
        let corner = Cell::new(paths.width as u16 - 1, paths.height as u16 - 1);
        let best = Layer::filled(columns, rows, Default::default());
        Some(Self { corner, costs, open, best, queue: Queue::default() })
    }

    /// The nodes of the cheapest way, by A*.
    fn route(&mut self, [start, goal]: [Cell; 2]) -> Option<Vec<Cell>> {
        self.best.values_mut().fill([(u32::MAX, 0, 0); 2]);
        self.best[start] = Default::default();
        self.queue.clear();
        (0..2).for_each(|axis| self.queue.push(0, Visit { node: start, axis, cost: 0 }));
        loop {
            let visit = self.queue.pop()?;
            if visit.node == goal {
                return Some(self.way_back(start, visit));
            }
            if visit.cost == self.best[visit.node][usize::from(visit.axis)].0 {
                self.expand(visit, goal);
            }
        }
    }

    fn expand(&mut self, from: Visit, goal: Cell) {
        for (step, (dx, dy)) in (0..).zip(STEPS) {
            let (node, axis) = (from.node.offset(dx, dy), step / 2);
            if !self.costs.bounds().contains(node) || self.costs[node] == 0 {
                continue;
            }
            // Paths that hugged the border would frame the map instead of crossing it.
            let border = if axis == 0 {
                [node.y, self.costs.height() - 1]
            } else {
                [node.x, self.costs.width() - 1]
            };
            let toll = if border[0] == 0 || border[0] == border[1] { 3 } else { 1 };
            let cost = from.cost
                + toll * u32::from(self.costs[node])
                + TURN_COST * u32::from(axis != from.axis);
            let best = &mut self.best[node];
            if cost
                < best[usize::from(axis)]
                    .0
                    .min(best[usize::from(axis ^ 1)].0.saturating_add(TURN_COST))
            {
                best[usize::from(axis)] = (cost, step, from.axis);
                let left = u32::from(node.x.abs_diff(goal.x)) + u32::from(node.y.abs_diff(goal.y));
                self.queue.push(
                    (cost + left * u32::from(ROAD_COST)) as usize,
                    Visit { node, axis, cost },
                );
            }
        }
    }

    fn way_back(&self, start: Cell, last: Visit) -> Vec<Cell> {
        let before = |&(node, axis): &(Cell, u8)| {
            let (_, step, earlier_axis) = self.best[node][usize::from(axis)];
            let (dx, dy) = STEPS[usize::from(step)];
            (node != start).then(|| (node.offset(-dx, -dy), earlier_axis))
        };
        let mut nodes: Vec<Cell> = std::iter::successors(Some((last.node, last.axis)), before)
            .map(|(node, _)| node)
            .collect();
        nodes.reverse();
        nodes
    }

    fn cells_along(&self, nodes: &[Cell]) -> Vec<Cell> {
        let place = |node: u16, last: u16| (usize::from(node) * SPACING).min(last.into()) as u16;
        let cell_of =
            |node: Cell| Cell::new(place(node.x, self.corner.x), place(node.y, self.corner.y));
        let mut cell = cell_of(nodes[0]);
        let mut cells = vec![cell];
        for next in nodes.iter().copied().map(cell_of) {
            while cell != next {
                cell = cell.step_towards(next);
                cells.push(cell);
            }
        }
        cells
    }
}
