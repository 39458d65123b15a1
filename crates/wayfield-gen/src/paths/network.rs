//! The world that a set of paths makes: their cells as floor, and their junctions as a graph.

use wayfield::{Cell, Grid, Layer};

use super::STEPS;
use crate::{Plan, Point, RoadClass, Street, World};

/// Opens `paths` in `grid`, which is all wall. The more paths share a street, the higher its class.
pub fn world(mut grid: Grid, paths: &[Vec<Cell>], is_smooth: bool) -> World {
    let mut network = Network {
        links: Layer::filled(grid.width(), grid.height(), 0),
        traffic: Layer::filled(grid.width(), grid.height(), 0),
    };
    for path in paths {
        for &cell in path {
            grid.set_walkable(cell, true);
            network.traffic[cell] = network.traffic[cell].saturating_add(1);
        }
        path.windows(2).for_each(|pair| network.link(pair[0], pair[1]));
    }
    let mut junctions: Vec<Cell> = paths
        .iter()
        .flatten()
        .copied()
        .filter(|&cell| network.links[cell].count_ones() != 2)
        .collect();
    junctions.sort_unstable();
    junctions.dedup();
    let mut streets = network.streets(&junctions);
    if is_smooth {
        streets.iter_mut().for_each(|street| street.points = rounded(&street.points));
    }
    let junctions = junctions.into_iter().map(Point::centre_of).collect();
    World { plan: Some(Plan { junctions, streets, ..Plan::default() }), ..World::from(grid) }
}

/// The curve that a staircase stands for: through the middles of its runs, corners cut twice more.
fn rounded(corners: &[Point]) -> Vec<Point> {
    const DEEPEST_CUT: f64 = 7.0;
    [0.5, 0.25, 0.25].into_iter().fold(corners.to_vec(), |line, share| {
        let cut = |corner: Point, to: Point| {
            corner.towards(to, (DEEPEST_CUT / corner.distance(to)).min(share))
        };
        let inner = line.windows(3).flat_map(|bend| [cut(bend[1], bend[0]), cut(bend[1], bend[2])]);
        let mut points: Vec<Point> =
            line.first().copied().into_iter().chain(inner).chain(line.last().copied()).collect();
        points.dedup();
        points
    })
}

struct Network {
    /// For each cell, a bit for each step that some path takes from it or to it.
    links: Layer<u8>,
    /// How many paths pass through each cell.
    traffic: Layer<u8>,
}

impl Network {
    fn link(&mut self, from: Cell, to: Cell) {
        if let Some(step) = STEPS.iter().position(|&step| step == from.delta_to(to)) {
            self.links[from] |= 1 << step;
            self.links[to] |= 1 << (step ^ 1);
        }
    }

    fn streets(&self, junctions: &[Cell]) -> Vec<Street> {
        let mut streets = Vec::new();
        for (from, &junction) in junctions.iter().enumerate() {
            for step in (0..4).filter(|step| self.links[junction] >> step & 1 == 1) {
                let (corners, last_step, traffic) = self.follow(junction, step);
                let to = junctions.partition_point(|&other| other < corners[corners.len() - 1]);
                // Each street is met from both ends.
                if (from, step) < (to, last_step ^ 1) {
                    let class = RoadClass::ALL[(1 + traffic.max(1).ilog2() as usize).min(3)];
                    let points = corners.into_iter().map(Point::centre_of).collect();
                    let (from, to) = (from as u32, to as u32);
                    streets.push(Street {
                        from,
                        to,
                        class,
                        width: 1.0,
                        pavement: 0.0,
                        bridge: false,
                        points,
                    });
                }
            }
        }
        streets
    }

    /// From `cell` by `step` to the next junction: the corners, the last step and the least traffic.
    fn follow(&self, mut cell: Cell, mut step: usize) -> (Vec<Cell>, usize, u8) {
        let (mut corners, mut traffic) = (vec![cell], self.traffic[cell]);
        loop {
            cell = cell.offset(STEPS[step].0, STEPS[step].1);
            traffic = traffic.min(self.traffic[cell]);
            let onward = self.links[cell] & !(1 << (step ^ 1));
            if onward != 1 << step {
                corners.push(cell);
            }
            if onward.count_ones() != 1 {
                return (corners, step, traffic);
            }
            step = onward.trailing_zeros() as usize;
        }
    }
}
