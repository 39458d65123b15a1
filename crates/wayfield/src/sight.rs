//! Straight lines between the centres of cells: whether they are clear, and what they cost.

use std::f64::consts::SQRT_2;

use crate::{Cell, Grid};

const SLIDING_ROUNDS: usize = 2;

impl Grid {
    /// Whether the line between the centres of two cells touches no wall, not even at a corner.
    ///
    /// ```
    /// let grid: wayfield::Grid = ".#. ... ...".parse()?;
    /// assert!(grid.line_of_sight((0, 0), (1, 2)));
    /// assert!(!grid.line_of_sight((0, 0), (2, 2)));
    /// # Ok::<(), wayfield::GridError>(())
    /// ```
    pub fn line_of_sight(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        let (from, to) = (from.into(), to.into());
        self.is_walkable(from) && self.is_walkable(to) && is_clear(self, from, to, false)
    }
}

/// Whether a point, or if `is_wide` a whole cell, can slide from one floor cell to another.
fn is_clear(grid: &Grid, a: Cell, b: Cell, is_wide: bool) -> bool {
    let (from, to) = if a.x <= b.x { (a, b) } else { (b, a) };
    let (floor, (dx, dy)) = (grid.floor(), from.delta_to(to));
    let (mut row, down) = (floor.index(from), floor.stride() as isize * dy.signum() as isize);
    let is_floor = |row: usize, first: u32, last: u32| {
        floor.ones_from(row + first as usize, last + 1 - first) > last - first
    };
    let (dx, rows) = (dx.unsigned_abs(), dy.unsigned_abs());
    if rows == 0 {
        return is_floor(row, 0, dx);
    }
    // The column at which the line leaves each row, as a quotient and a remainder of `2 * rows`.
    // A point leaves at the row's edge; a whole cell has left at the centre of the next row.
    let (whole, part, first_exit) =
        (dx / rows, 2 * (dx % rows), if is_wide { 2 * dx } else { dx + rows });
    let (mut column, mut rest) = (first_exit / (2 * rows), first_exit % (2 * rows));
    let (mut first, mut next_first) = (0, 0);
    for _ in 0..rows {
        if !is_floor(row, first, column + u32::from(is_wide && rest > 0)) {
            return false;
        }
        (first, next_first) =
            if is_wide { (next_first, column) } else { (column - u32::from(rest == 0), 0) };
        let carries = rest + part >= 2 * rows;
        (column, rest) =
            (column + whole + u32::from(carries), rest + part - u32::from(carries) * 2 * rows);
        row = row.wrapping_add_signed(down);
    }
    is_floor(row, first, dx)
}

/// The cost of a clear line. It is cut into one step for each cell along its longer axis, and each
/// step pays for the dearest cell that it enters. Along the grid that is the usual rule.
pub(crate) fn line_cost(grid: &Grid, from: Cell, to: Cell) -> f64 {
    let (dx, dy) = from.delta_to(to);
    let (long, short) = (i64::from(dx.abs().max(dy.abs())), i64::from(dx.abs().min(dy.abs())));
    let step = match short {
        0 => 1.0,
        _ if short == long => SQRT_2,
        _ => ((long * long + short * short) as f64).sqrt() / long as f64,
    };
    let Some(costs) = grid.costs() else { return step * long as f64 };
    if short == 0 || short == long {
        let entered = (1..=long as i32).map(|n| from.offset(n * dx.signum(), n * dy.signum()));
        return step * entered.fold(0.0, |sum, cell| sum + costs[cell]);
    }
    let cost = |along: i64, across: i64| {
        let (x, y) = if dx.abs() >= dy.abs() { (along, across) } else { (across, along) };
        costs[from.offset(x as i32 * dx.signum(), y as i32 * dy.signum())]
    };
    let (mut across, mut sum) = (0, 0.0);
    for along in 1..=long {
        // Where the line crosses into the next lane, against the middle and the end of this step.
        let (crossing, middle) = ((2 * across + 1) * long, (2 * along - 1) * short);
        let side = if crossing < middle {
            cost(along - 1, across + 1)
        } else if crossing > middle {
            cost(along, across)
        } else {
            0.0
        };
        across += i64::from(crossing < middle + short);
        sum += cost(along, across).max(side);
    }
    step * sum
}

/// The cost along `waypoints`.
pub(crate) fn cost_along(grid: &Grid, waypoints: &[Cell]) -> f64 {
    waypoints.windows(2).fold(0.0, |sum, line| sum + line_cost(grid, line[0], line[1]))
}

/// Makes a grid path's `waypoints` those of clear lines that cost no more.
pub(crate) fn straighten(grid: &Grid, waypoints: &mut Vec<Cell>, is_wide: bool) {
    skip_bends(grid, waypoints, is_wide);
    // Sliding takes longer than the search, so the quick case of a point goes without.
    for _ in 0..if is_wide { SLIDING_ROUNDS } else { 0 } {
        for bend in 1..waypoints.len().saturating_sub(1) {
            let ends = [waypoints[bend - 1], waypoints[bend + 1]];
            waypoints[bend] =
                ends.into_iter().fold(waypoints[bend], |at, end| slide(grid, ends, at, end));
        }
        skip_bends(grid, waypoints, is_wide);
    }
}

/// Moves a wide unit's `bend` towards `end`, while its two lines stay clear and grow cheaper.
fn slide(grid: &Grid, [before, after]: [Cell; 2], bend: Cell, end: Cell) -> Cell {
    let (dx, dy) = bend.delta_to(end);
    let steps = dx.abs().max(dy.abs());
    let (mut best, mut least) = (bend, cost_along(grid, &[before, bend, after]));
    let (mut good, mut bad) = (0, steps);
    while bad - good > 1 {
        let step = good.midpoint(bad);
        let part = |way: i32| (f64::from(way) * f64::from(step) / f64::from(steps)).round() as i32;
        let place = bend.offset(part(dx), part(dy));
        let fits = ![before, after].contains(&place)
            && is_clear(grid, before, place, true)
            && is_clear(grid, place, after, true);
        let cost = if fits { cost_along(grid, &[before, place, after]) } else { f64::INFINITY };
        if cost < least {
            (best, least, good) = (place, cost, step);
        } else {
            bad = step;
        }
    }
    best
}

/// Drops each waypoint that a clear line can skip at no more cost.
fn skip_bends(grid: &Grid, waypoints: &mut Vec<Cell>, is_wide: bool) {
    let is_shortcut = |[from, over, to]: [Cell; 3]| {
        let cost = |from, to| line_cost(grid, from, to);
        is_clear(grid, from, to, is_wide)
            && (grid.costs().is_none() || cost(from, to) <= cost(from, over) + cost(over, to))
    };
    let mut kept = 1;
    for next in 1..waypoints.len() {
        while kept > 1 && is_shortcut([waypoints[kept - 2], waypoints[kept - 1], waypoints[next]]) {
            kept -= 1;
        }
        waypoints[kept] = waypoints[next];
        kept += 1;
    }
    waypoints.truncate(kept);
}
