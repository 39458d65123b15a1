//! What each option of a query means, spelt out plainly and apart from the engine.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use rand::{Rng, seq::IndexedRandom};
use wayfield::{Cell, CostTable, Diagonals, Grid, Moves, Query, Size};

use crate::maps::rect;

/// How a unit moves.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub moves: Moves,
    pub diagonals: Diagonals,
    pub table: Option<CostTable>,
    pub size: Option<Size>,
    pub turn_penalty: f64,
}

impl Rules {
    pub fn random(rng: &mut impl Rng) -> Self {
        let (moves, diagonals) = match rng.random_range(0..6) {
            0 => (Moves::Four, Diagonals::BothSidesFree),
            1 => (Moves::Eight, Diagonals::OneSideFree),
            2 => (Moves::Eight, Diagonals::Always),
            _ => Default::default(),
        };
        let price = |table: CostTable, class| {
            table.with(class, *[0.0, 0.3, 1.0, 1.0, 4.0].choose(rng).unwrap())
        };
        let table =
            (1..4).try_fold(CostTable::open(), price).ok().filter(|_| rng.random_ratio(1, 3));
        let sizes = [
            Size::Square(2),
            Size::Square(3),
            Size::Radius(0.5),
            Size::Radius(0.6),
            Size::Radius(1.5),
            Size::Radius(1.6),
        ];
        let size = sizes.choose(rng).copied().filter(|_| rng.random_ratio(1, 4));
        Self {
            moves,
            diagonals,
            table,
            size,
            turn_penalty: *[0.0, 0.0, 0.0, 0.0, 0.3, 7.0].choose(rng).unwrap(),
        }
    }

    pub fn query(&self, start: Cell, goal: Cell) -> Query {
        let mut query = Query::new(start, goal)
            .moves(self.moves)
            .diagonals(self.diagonals)
            .turn_penalty(self.turn_penalty);
        if let Some(table) = &self.table {
            query = query.costs(table);
        }
        self.size.into_iter().fold(query, Query::size)
    }

    fn factor(&self, grid: &Grid, cell: Cell) -> Option<f64> {
        grid.is_walkable(cell)
            .then(|| self.table.as_ref().map_or(Some(1.0), |table| table.cost(grid.class(cell))))?
    }

    pub fn fits(&self, grid: &Grid, cell: Cell) -> bool {
        let gap = |d: i32| (f64::from(d.abs()) - 0.5).max(0.0);
        let covers = |&(dx, dy): &(i32, i32)| match self.size {
            None => (dx, dy) == (0, 0),
            Some(Size::Square(side)) => dx.min(dy) >= 0 && dx.max(dy) < side.into(),
            Some(Size::Radius(radius)) => gap(dx).hypot(gap(dy)) < radius,
        };
        let reach = if self.size.is_some() { 2 } else { 0 };
        let near = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
        near.filter(covers).all(|(dx, dy)| self.factor(grid, cell.offset(dx, dy)).is_some())
    }

    /// The cells on which the unit can stand.
    pub fn places(&self, grid: &Grid) -> Vec<Cell> {
        grid.bounds().cells().filter(|&cell| self.fits(grid, cell)).collect()
    }

    /// The cost of a step, if it is legal.
    pub fn step(&self, grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
        let sides = || {
            [(from.x, to.y), (to.x, from.y)]
                .into_iter()
                .filter(|&side| self.fits(grid, side.into()))
                .count()
        };
        let (dx, dy) = from.delta_to(to);
        let length = match (dx.abs(), dy.abs(), self.diagonals) {
            _ if !self.fits(grid, to) => return None,
            (0, 1, _) | (1, 0, _) => 1.0,
            _ if self.moves == Moves::Four => return None,
            (1, 1, Diagonals::BothSidesFree) if sides() == 2 => 2f64.sqrt(),
            (1, 1, Diagonals::OneSideFree) if sides() >= 1 => 2f64.sqrt(),
            (1, 1, Diagonals::Always) => 2f64.sqrt(),
            _ => return None,
        };
        Some(length * grid.cost(to) * self.factor(grid, to)?)
    }

    /// The cost of the steps along `cells`, all of which must be legal.
    pub fn cost_along(&self, grid: &Grid, cells: &[Cell]) -> f64 {
        cells.windows(2).map(|pair| self.step(grid, pair[0], pair[1]).expect("a legal step")).sum()
    }

    /// The cost from `start` to each cell that it can reach.
    pub fn distances(&self, grid: &Grid, start: Cell) -> BTreeMap<Cell, f64> {
        let (mut done, mut best) = (BTreeMap::new(), BTreeMap::new());
        let mut queue = BinaryHeap::from([Reverse((0f64.to_bits(), start, (0, 0)))]);
        while let Some(Reverse((bits, cell, heading))) = queue.pop() {
            if done.insert((cell, heading), ()).is_some() {
                continue;
            }
            best.entry(cell).or_insert(f64::from_bits(bits));
            for onward in (0..9).map(|i| (i % 3 - 1, i / 3 - 1)) {
                let next = cell.offset(onward.0, onward.1);
                let turn =
                    if heading == (0, 0) || heading == onward { 0.0 } else { self.turn_penalty };
                let heading = if self.turn_penalty > 0.0 { onward } else { (0, 0) };
                if !done.contains_key(&(next, heading))
                    && let Some(step) = self.step(grid, cell, next)
                {
                    queue.push(Reverse((
                        (f64::from_bits(bits) + step + turn).to_bits(),
                        next,
                        heading,
                    )));
                }
            }
        }
        best
    }
}

/// Costs as people have them: none, a few kinds, any at all, or from tiny to "almost a wall".
pub fn random_cost(style: u8, rng: &mut impl Rng) -> f64 {
    match style {
        0 | 1 => 1.0,
        2 => *[1.0, 2.0, 3.0].choose(rng).unwrap(),
        3 => rng.random_range(0.001..10.0),
        4 => *[0.25, 1.0, 1.0, 9999.0].choose(rng).unwrap(),
        _ => *[1e-12, 0.1, 1.0, 1.0, 1e15].choose(rng).unwrap(),
    }
}

/// Paints patches of costs and classes, and returns their style.
pub fn paint(grid: &mut Grid, rng: &mut impl Rng) -> u8 {
    let (style, side) = (rng.random_range(0..6), *[1, 2, 6].choose(rng).unwrap());
    for _ in 0..grid.cell_count() / usize::from(side * side) {
        let (cost, class) = (random_cost(style, rng), rng.random_range(0..12));
        rect(grid, side, rng).cells().for_each(|cell| grid.set_cost(cell, cost).unwrap());
        rect(grid, side, rng).cells().for_each(|cell| grid.set_class(cell, class));
    }
    style
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-7 + 1e-11 * b
}
