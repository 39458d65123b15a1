//! Cheap routes over one smooth landscape, which bend gently and share roads.
//!
//! Four-way steps cannot tell a curve from a corner, since both are equally long. So routes take
//! sixteen directions over a coarse lattice, and only then become staircases of long runs.

use wayfield::{Cell, Finder, Grid, Layer};

use super::{CROWDED, Paths, draw_ends, merge, queue::Queue};
use crate::{field::Field, random::stream};

/// The cells from node to node. At 7, even a diagonal turns under 15 times in 100 cells.
const SPACING: usize = 7;
const MOST_TURNS_PER_100: usize = 15;

/// The moves in order of angle, and their lengths in sixteenths.
#[rustfmt::skip]
const MOVES: [(i32, i32); 16] = [
    (1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (-1, 2), (-1, 1), (-2, 1),
    (-1, 0), (-2, -1), (-1, -1), (-1, -2), (0, -1), (1, -2), (1, -1), (2, -1),
];
const LENGTHS: [u32; 4] = [16, 36, 23, 36];

/// The cost of average ground, how strongly the landscape varies it, and its limits.
const USUAL_COST: f64 = 16.0;
const RELIEF: f64 = 0.5;
const LEAST_COST: f64 = 8.0;
const MOST_COST: f64 = 120.0;
/// The percentage of the cost that an existing road still charges.
const ROAD_PERCENT: u32 = 66;
/// The cost of turning by none to three moves of the sixteen. No turn is sharper.
const TURN_COSTS: [u32; 4] = [0, 3, 12, 30];

pub fn trace(paths: &Paths, seed: u64) -> Option<Vec<Vec<Cell>>> {
    let mut land = Landscape::new(paths, seed)?;
    let mut roads = Grid::new(paths.width, paths.height).ok()?;
    (0..roads.height()).for_each(|y| roads.set_row(y, &vec![false; paths.width]));
    let one = |path: u32| {
        let random = &mut stream(seed, "path", path.into());
        let (columns, rows) = (land.costs.width().into(), land.costs.height().into());
        // All paths share the obstacles, so one open corner would let every draw near it through.
        let least_span = if paths.obstacles > CROWDED { usize::min(columns, rows) / 2 } else { 0 };
        let is_apart =
            |[a, b]: &[Cell; 2]| usize::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y)) >= least_span;
        let (nodes, cells) = (0..paths.most_draws()).find_map(|_| {
            let nodes = land.route(draw_ends(columns, rows, random).filter(is_apart)?)?;
            let cells = merge::along_roads(&land.staircase(&nodes), &roads);
            is_gentle(&cells).then_some((nodes, cells))
        })?;
        land.pave(&nodes);
        cells.iter().for_each(|&cell| roads.set_walkable(cell, true));
        Some(cells)
    };
    (0..paths.count).map(one).collect()
}

fn is_gentle(cells: &[Cell]) -> bool {
    let turns =
        cells.windows(3).filter(|three| three[0].delta_to(three[1]) != three[1].delta_to(three[2]));
    turns.count() * 100 < MOST_TURNS_PER_100 * (cells.len() - 1)
}

/// The best way to a node so far.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    heading: u8,
    is_final: bool,
}

const UNREACHED: Arrival = Arrival { cost: u32::MAX, heading: 0, is_final: false };

struct Landscape {
    /// The last column and row of the map.
    corner: Cell,
    /// The cost of the ground at each node, 0 for an obstacle.
    costs: Layer<u8>,
    /// For each node, a bit for each move that is a road already.
    roads: Layer<u16>,
    open: Finder,
    arrivals: Layer<Arrival>,
    queue: Queue<Cell>,
}

impl Landscape {
    fn new(paths: &Paths, seed: u64) -> Option<Self> {
        let nodes_along = |side: usize| ((side - 1) / SPACING + 1).max(side.min(2)) as u16;
        let costs = ground_costs(
            nodes_along(paths.width),
            nodes_along(paths.height),
            paths.obstacles,
            seed,
        )?;
        let (columns, rows) = (costs.width(), costs.height());
        let open = Grid::from_fn(columns.into(), rows.into(), |node| costs[node] != 0).ok()?;
        Some(Self {
            corner: Cell::new(paths.width as u16 - 1, paths.height as u16 - 1),
            costs,
            roads: Layer::filled(columns, rows, 0),
            open: Finder::new(open),
            arrivals: Layer::filled(columns, rows, UNREACHED),
            queue: Queue::new(),
        })
    }

    /// Dijkstra's search. A node keeps one heading, which is a sixteenth of the exact search's work.
    fn route(&mut self, [start, goal]: [Cell; 2]) -> Option<Vec<Cell>> {
        if !self.open.connected(start, goal) {
            return None;
        }
        self.arrivals.values_mut().fill(UNREACHED);
        self.arrivals[start].cost = 0;
        self.queue.clear();
        self.queue.push(0, start);
        while !self.arrivals[goal].is_final {
            let node = self.queue.pop()?;
            if !std::mem::replace(&mut self.arrivals[node].is_final, true) {
                self.expand(node, node == start);
            }
        }
        let before = |&node: &Cell| {
            let (dx, dy) = MOVES[usize::from(self.arrivals[node].heading)];
            (node != start).then(|| node.offset(-dx, -dy))
        };
        let mut nodes: Vec<Cell> = std::iter::successors(Some(goal), before).collect();
        nodes.reverse();
        Some(nodes)
    }

    fn expand(&mut self, node: Cell, is_start: bool) {
        let from = self.arrivals[node];
        for turn in if is_start { -8..=7 } else { -3..=3i8 } {
            let heading = from.heading.wrapping_add_signed(turn) % 16;
            let Some((next, cost)) = self.take(node, heading.into()) else { continue };
            let cost = from.cost
                + cost
                + if is_start { 0 } else { TURN_COSTS[usize::from(turn.unsigned_abs())] };
            if cost < self.arrivals[next].cost {
                self.arrivals[next] = Arrival { cost, heading, is_final: false };
                self.queue.push(cost, next);
            }
        }
    }

    /// Where a move leads and what it costs, unless it touches an obstacle.
    fn take(&self, node: Cell, heading: usize) -> Option<(Cell, u32)> {
        let (dx, dy) = MOVES[heading];
        let next = Some(node.offset(dx, dy)).filter(|&next| self.costs.bounds().contains(next))?;
        let passed = [node, node.offset(dx / 2, dy / 2), next.offset(-dx / 2, -dy / 2), next]
            .map(|node| u32::from(self.costs[node]));
        let percent = if self.roads[node] >> heading & 1 == 1 { ROAD_PERCENT } else { 100 };
        (!passed.contains(&0))
            .then(|| (next, passed.iter().sum::<u32>() * LENGTHS[heading % 4] * percent / 6400))
    }

    fn pave(&mut self, nodes: &[Cell]) {
        for pair in nodes.windows(2) {
            let heading = self.arrivals[pair[1]].heading;
            self.roads[pair[0]] |= 1 << heading;
            self.roads[pair[1]] |= 1 << (heading ^ 8);
        }
    }

    /// Each move goes halfway along its longer axis, across, and on: the same cells either way.
    fn staircase(&self, nodes: &[Cell]) -> Vec<Cell> {
        let place = |node: u16, count: u16, last: u16| {
            (u32::from(node) * u32::from(last) / u32::from(count - 1).max(1)) as u16
        };
        let cell_of = |node: Cell| {
            Cell::new(
                place(node.x, self.costs.width(), self.corner.x),
                place(node.y, self.costs.height(), self.corner.y),
            )
        };
        let mut cell = cell_of(nodes[0]);
        let mut cells = vec![cell];
        for pair in nodes.windows(2) {
            let ((dx, dy), to) = (pair[0].delta_to(pair[1]), cell_of(pair[1]));
            let (x, y) = (cell.x.midpoint(to.x), cell.y.midpoint(to.y));
            let corners = if dx.abs() >= dy.abs() {
                [(x, cell.y), (x, to.y)]
            } else {
                [(cell.x, y), (to.x, y)]
            };
            for corner in corners.map(Cell::from).into_iter().chain([to]) {
                while cell != corner {
                    cell = cell.step_towards(corner);
                    cells.push(cell);
                }
            }
        }
        cells
    }
}

/// One Gaussian field sets the costs, and the peaks of another are the obstacles.
fn ground_costs(columns: u16, rows: u16, obstacles: f64, seed: u64) -> Option<Layer<u8>> {
    let span = (f64::from(columns) * f64::from(rows)).sqrt();
    let relief = Field::new(seed, "relief", (span / 7.0).clamp(3.0, 11.0)).sample(columns, rows);
    let rocks = Field::new(seed, "obstacles", (span / 12.0).max(2.0)).sample(columns, rows);
    let open_count = rocks.len() - (rocks.len() as f64 * obstacles) as usize;
    let highest_open =
        *rocks.clone().select_nth_unstable_by(open_count.checked_sub(1)?, f64::total_cmp).1;

    let mut costs = Layer::filled(columns, rows, 0);
    for (node, (relief, rock)) in costs.bounds().cells().zip(relief.into_iter().zip(rocks)) {
        // Without a toll near the border, paths would frame the map instead of crossing it.
        let inland = node.x.min(node.y).min(columns - 1 - node.x).min(rows - 1 - node.y);
        let toll = 1.0 + 2.5 * (1.0 - f64::from(inland) / (1.0 + span / 12.0)).max(0.0);
        let cost = (USUAL_COST * libm::exp(RELIEF * relief)).max(LEAST_COST) * toll;
        costs[node] = if rock > highest_open { 0 } else { cost.min(MOST_COST) as u8 };
    }
    Some(costs)
}
