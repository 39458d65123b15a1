//! Bots that pass through each other, each on an exactly shortest path.

use std::f64::consts::SQRT_2;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use wayfield::{Cell, Changes, Finder, Grid, Moves, Query, Rect};

use crate::{
    bounds::{hull, nearest},
    compass::span,
    map::Map,
    parallel,
};

/// Bots are numbered from 0 with no gaps, and every goal must be connected to its bot.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Loners {
    /// For each bot the waypoints ahead, the next one last. A lone goal may not be in line.
    routes: Vec<Vec<Cell>>,
    /// For each bot, whether it needs a path before it next moves.
    unrouted: Vec<bool>,
}

impl Loners {
    pub fn add(&mut self) {
        self.routes.push(Vec::new());
        self.unrouted.push(false);
    }

    pub fn swap_remove(&mut self, bot: usize) {
        self.routes.swap_remove(bot);
        self.unrouted.swap_remove(bot);
    }

    pub fn set_goal(&mut self, bot: usize, goal: Option<Cell>) {
        self.routes[bot].clear();
        self.routes[bot].extend(goal);
        self.unrouted[bot] = goal.is_some();
    }

    pub fn forget_route(&mut self, bot: usize) {
        self.set_goal(bot, self.routes[bot].first().copied());
    }

    /// Moves every bot one step.
    pub fn advance(&mut self, map: &mut Map, moves: Moves, positions: &mut [Cell]) {
        let bots = Vec::from_iter((0..positions.len()).filter(|&bot| self.unrouted[bot]));
        let queries = Vec::from_iter(
            bots.iter().map(|&bot| query(moves, positions[bot], self.routes[bot][0])),
        );
        map.prepare_for(&queries);
        let find = |query: &Query| route_for(&map.finder, query);
        let routes = parallel::map_in_pieces(&queries, map.paths_a_task(), find);
        for (bot, route) in bots.into_iter().zip(routes) {
            (self.routes[bot], self.unrouted[bot]) = (route, false);
        }
        for (position, route) in positions.iter_mut().zip(&mut self.routes) {
            if let Some(&waypoint) = route.last() {
                *position = position.step_towards(waypoint);
                route.pop_if(|waypoint| waypoint == position);
            }
        }
    }

    /// The cells that `bot` will walk, from `position` on.
    pub fn preview(&self, finder: &Finder, moves: Moves, bot: usize, position: Cell) -> Vec<Cell> {
        match &self.routes[bot] {
            route if self.unrouted[bot] => {
                walk(position, &route_for(finder, &query(moves, position, route[0]))).collect()
            }
            route => walk(position, route).collect(),
        }
    }

    /// Follows an edit that `finder` already shows. Returns the bots whose paths it blocked, or
    /// for which it made another path cheaper.
    pub fn repair(
        &mut self,
        (finder, moves): (&Finder, Moves),
        changes: &Changes,
        positions: &[Cell],
    ) -> Vec<usize> {
        let edit = Edit::new(finder.grid(), moves, changes);
        let replacement = |bot: usize| {
            let (start, route) = (positions[bot], &self.routes[bot]);
            let goal = *route.first().filter(|_| !self.unrouted[bot])?;
            let is_blocked = edit.blocks(start, route);
            if !is_blocked && !edit.may_beat(start, route) {
                return None;
            }
            let other = route_for(finder, &query(moves, start, goal));
            (is_blocked || edit.cost(start, &other) < edit.cost(start, route) * (1.0 - 1e-12))
                .then_some(other)
        };
        let replacements = parallel::tabulate(positions.len(), replacement).into_iter().enumerate();
        let replace = |(bot, route): (usize, Option<Vec<Cell>>)| {
            self.routes[bot] = route?;
            Some(bot)
        };
        replacements.filter_map(replace).collect()
    }
}

fn query(moves: Moves, start: Cell, goal: Cell) -> Query {
    Query::new(start, goal).moves(moves).waypoints_only()
}

/// The waypoints after the start, the next one last; none if there is no path.
fn route_for(finder: &Finder, query: &Query) -> Vec<Cell> {
    let ahead = |path: wayfield::Path| path.waypoints()[1..].iter().rev().copied().collect();
    finder.query(query).ok().flatten().map(ahead).unwrap_or_default()
}

/// The straight lines from `start` along `route`.
fn lines(start: Cell, route: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    route.iter().rev().scan(start, |from, &to| Some((std::mem::replace(from, to), to)))
}

/// The steps of a straight line, each as its two cells.
fn steps((from, to): (Cell, Cell)) -> impl Iterator<Item = (Cell, Cell)> {
    let step = move |cell: Cell| (cell != to).then(|| (cell, cell.step_towards(to)));
    std::iter::successors(step(from), move |&(_, cell)| step(cell))
}

fn walk(start: Cell, route: &[Cell]) -> impl Iterator<Item = Cell> {
    std::iter::once(start).chain(lines(start, route).flat_map(steps).map(|(_, cell)| cell))
}

/// An edit, as far as it bears on shortest paths.
struct Edit<'a> {
    grid: &'a Grid,
    moves: Moves,
    blocked: FxHashSet<Cell>,
    /// Holds the cells that became wall.
    walled: Option<Rect>,
    /// Holds the cells that became floor, and those beside them, from which a diagonal may open.
    opened: Option<Rect>,
    is_repriced: bool,
}

impl<'a> Edit<'a> {
    fn new(grid: &'a Grid, moves: Moves, changes: &Changes) -> Self {
        let hull_of = |cells: &[Cell]| Rect::around(cells.iter().copied());
        Self {
            grid,
            moves,
            blocked: changes.blocked().iter().copied().collect(),
            walled: hull_of(changes.blocked()),
            opened: hull_of(changes.cleared()).map(|rect| rect.grown(1, grid.bounds())),
            is_repriced: !changes.costs().is_empty(),
        }
    }

    fn blocks(&self, start: Cell, route: &[Cell]) -> bool {
        let Some(walled) = self.walled else { return false };
        let is_near = |&(from, to): &(Cell, Cell)| {
            let line = hull(from.into(), to.into());
            line.contains(nearest(walled, from))
        };
        lines(start, route).filter(is_near).flat_map(steps).any(|(from, to)| {
            let touched = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            touched.iter().any(|cell| self.blocked.contains(cell))
        })
    }

    /// Whether some other path may now be cheaper.
    fn may_beat(&self, start: Cell, route: &[Cell]) -> bool {
        let by_way_of = |rect| {
            self.length(start, nearest(rect, start))
                + self.length(nearest(rect, route[0]), route[0])
        };
        self.is_repriced
            || self.opened.is_some_and(|opened| {
                self.grid.costs().is_some() || by_way_of(opened) < self.cost(start, route)
            })
    }

    fn length(&self, from: Cell, to: Cell) -> f64 {
        let (straight, diagonal) = span(self.moves, from, to);
        f64::from(straight) + f64::from(diagonal) * SQRT_2
    }

    fn cost(&self, start: Cell, route: &[Cell]) -> f64 {
        let lines = lines(start, route);
        match self.grid.costs() {
            None => lines.map(|(from, to)| self.length(from, to)).sum(),
            Some(costs) => {
                lines.flat_map(steps).map(|(from, to)| self.length(from, to) * costs[to]).sum()
            }
        }
    }
}
