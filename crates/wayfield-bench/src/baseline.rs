//! The `pathfinding` crate's A*, as a user of that crate would call it.

use pathfinding::prelude::astar;
use wayfield::{Cell, Grid, Layer, Moves};
use wayfield_io::Trip;

use crate::mean_us;

const STRAIGHT: u32 = 80_782;
const DIAGONAL: u32 = 114_243;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const SAMPLE: usize = 100;

type Point = (i32, i32);

/// A hundred of `trips`, evenly spread: the baseline is too slow for all of them.
pub fn sample(trips: &[Trip]) -> Vec<Trip> {
    (0..SAMPLE).map(|i| trips[(2 * i + 1) * trips.len() / (2 * SAMPLE)]).collect()
}

/// The mean microseconds that the baseline takes for `trips`.
pub fn time(grid: &Grid, trips: &[Trip], moves: Moves) -> f64 {
    let mut free = Layer::filled(grid.width(), grid.height(), false);
    grid.bounds().cells().for_each(|cell| free[cell] = grid.is_walkable(cell));
    let point = |cell: Cell| (i32::from(cell.x), i32::from(cell.y));
    let route = if moves == Moves::Four { route::<4> } else { route::<8> };
    mean_us(trips, |trip| route(&free, point(trip.start), point(trip.goal)))
}

fn route<const WAYS: usize>(free: &Layer<bool>, start: Point, goal: Point) -> Option<Vec<Point>> {
    let (width, height) = (i32::from(free.width()), i32::from(free.height()));
    let is_free = move |x: i32, y: i32| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && free.values()[(y * width + x) as usize]
    };
    let two_ways = if WAYS == 4 { 2 * STRAIGHT } else { DIAGONAL };
    let successors = |&(x, y): &Point| {
        let steps: [Point; WAYS] = std::array::from_fn(|i| STEPS[i]);
        steps.into_iter().filter_map(move |(dx, dy)| {
            let is_legal = is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy);
            is_legal
                .then_some(((x + dx, y + dy), if dx != 0 && dy != 0 { DIAGONAL } else { STRAIGHT }))
        })
    };
    let estimate = |&(x, y): &Point| {
        let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
        dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * two_ways
    };
    astar(&start, successors, estimate, |&point| point == goal).map(|(points, _)| points)
}
