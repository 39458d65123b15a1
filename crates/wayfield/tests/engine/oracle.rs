//! A plain Dijkstra and a path checker, sharing no logic with the engine.

use std::{cmp::Reverse, collections::BinaryHeap};

use wayfield::{Cell, Finder, Grid, Layer, Moves, Path, Query, Strategy};

use crate::rules::is_close;

pub const STRATEGIES: [Strategy; 4] =
    [Strategy::Auto, Strategy::AStar, Strategy::Canonical, Strategy::Jumps];
pub const MOVES: [Moves; 2] = [Moves::Eight, Moves::Four];

/// The cost of the step from `from` to `to`, if it is legal.
pub fn step_length(grid: &Grid, moves: Moves, from: Cell, to: Cell) -> Option<f64> {
    let (dx, dy) = from.delta_to(to);
    let sides_free = grid.is_walkable((from.x, to.y)) && grid.is_walkable((to.x, from.y));
    match (dx.abs(), dy.abs()) {
        _ if !grid.is_walkable(to) => None,
        (0, 1) | (1, 0) => Some(grid.cost(to)),
        (1, 1) if moves == Moves::Eight && sides_free => Some(2f64.sqrt() * grid.cost(to)),
        _ => None,
    }
}

/// The distance from `start` to every cell, infinite where there is no path.
pub fn distances(grid: &Grid, moves: Moves, start: Cell) -> Layer<f64> {
    let mut best = Layer::filled(grid.width(), grid.height(), f64::INFINITY);
    // The bits of floats that are not negative sort as the floats do.
    let mut queue = BinaryHeap::from([Reverse((0f64.to_bits(), start))]);
    while let Some(Reverse((bits, cell))) = queue.pop() {
        if best[cell].is_finite() {
            continue;
        }
        best[cell] = f64::from_bits(bits);
        for next in (0..9).map(|i| cell.offset(i % 3 - 1, i / 3 - 1)) {
            if let Some(length) =
                step_length(grid, moves, cell, next).filter(|_| best[next].is_infinite())
            {
                queue.push(Reverse(((best[cell] + length).to_bits(), next)));
            }
        }
    }
    best
}

/// Asserts that `path` is legal, has the cost it claims, and has a waypoint at each turn only.
pub fn check_path(grid: &Grid, moves: Moves, path: &Path, start: Cell, goal: Cell) {
    let cells = path.cells();
    assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
    let steps = cells.windows(2).map(|pair| step_length(grid, moves, pair[0], pair[1]));
    let length =
        steps.sum::<Option<f64>>().unwrap_or_else(|| panic!("illegal {path:?} on {grid:?}"));
    assert!(is_close(path.cost(), length), "{path:?} is {length} long");
    let turns =
        cells.windows(3).filter(|c| c[0].delta_to(c[1]) != c[1].delta_to(c[2])).map(|c| c[1]);
    let waypoints: Vec<Cell> =
        [start].into_iter().chain(turns).chain((start != goal).then_some(goal)).collect();
    assert_eq!(path.waypoints(), waypoints);
}

/// Asserts that each of `strategies` gives a shortest path from `start` to each of `goals`.
pub fn check_finder(finder: &Finder, strategies: &[Strategy], start: Cell, goals: &[Cell]) {
    let grid = finder.grid();
    for moves in MOVES {
        let shortest = distances(grid, moves, start);
        for (&goal, &strategy) in
            goals.iter().flat_map(|goal| strategies.iter().map(move |s| (goal, s)))
        {
            let query = Query::new(start, goal).moves(moves).strategy(strategy);
            assert_eq!(
                finder.connected(start, goal),
                shortest[goal].is_finite(),
                "{query:?} on {grid:?}"
            );
            let path = finder.query(&query).unwrap();
            assert_eq!(path.is_some(), shortest[goal].is_finite());
            if let Some(path) = path {
                check_path(grid, moves, &path, start, goal);
                let excess = path.cost() - shortest[goal];
                assert!(
                    is_close(path.cost(), shortest[goal]),
                    "{query:?} is {excess} too long on {grid:?}"
                );
            }
        }
    }
}
