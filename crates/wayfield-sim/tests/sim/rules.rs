//! The rules of movement, checked with none of the crate's code, and the maps that tests share.

use std::collections::BTreeSet;

use wayfield::{Cell, Grid, Moves};
use wayfield_gen::{Blocks, random::scramble};
use wayfield_sim::{Event, Goals, Settings, Simulation};

pub const BOTH: [Moves; 2] = [Moves::Eight, Moves::Four];

/// Panics unless the bots can go from `before` to `after` in one tick.
pub fn check_tick(grid: &Grid, moves: Moves, before: &[Cell], after: &[Cell]) {
    assert_eq!(BTreeSet::from_iter(after).len(), before.len(), "two bots share a cell");
    let mut midpoints = BTreeSet::new();
    for (&from, &to) in before.iter().zip(after) {
        let (dx, dy) = from.delta_to(to);
        let most = if moves == Moves::Four { dx.abs() + dy.abs() } else { dx.abs().max(dy.abs()) };
        let touched = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        assert!(most <= 1 && touched.iter().all(|&cell| grid.is_walkable(cell)), "{from} to {to}");
        assert!(
            midpoints.insert((from.x + to.x, from.y + to.y)),
            "two bots pass through each other"
        );
    }
}

/// One tick, checked against the rules.
pub fn checked_step(sim: &mut Simulation) -> Vec<Event> {
    let before = sim.positions().to_vec();
    let events = sim.step().to_vec();
    assert_eq!(sim.previous_positions(), before);
    check_tick(sim.finder().grid(), sim.settings().moves, &before, sim.positions());
    events
}

/// A simulation whose bots wait to be told where to go.
pub fn obedient(drawing: &str, settings: Settings) -> Simulation {
    Simulation::new(drawing.parse().unwrap(), settings.goals(Goals::Given))
}

pub fn populated(grid: &Grid, bots: usize, settings: Settings) -> Simulation {
    let mut sim = Simulation::new(grid.clone(), settings);
    for _ in 0..bots {
        sim.spawn_anywhere().unwrap();
    }
    sim
}

pub fn blocks(width: usize, height: usize, walls: f64, seed: u64) -> Grid {
    Blocks { width, height, walls, ..Blocks::default() }.generate(seed).unwrap().grid
}

/// A maze of one-cell corridors with no loop: the hardest map on which bots can still pass.
pub fn maze(side: u16, seed: u64) -> Grid {
    let mut grid = Grid::from_fn(side.into(), side.into(), |cell| cell == Cell::new(0, 0)).unwrap();
    let (mut trail, mut random) = (vec![Cell::new(0, 0)], seed);
    while let Some(&cell) = trail.last() {
        let ways = [(2, 0), (0, 2), (-2, 0), (0, -2)].map(|(dx, dy)| cell.offset(dx, dy));
        let is_new = |next: &Cell| grid.bounds().contains(*next) && !grid.is_walkable(*next);
        let ways: Vec<Cell> = ways.into_iter().filter(is_new).collect();
        random = scramble(random);
        match ways.get(random as usize % ways.len().max(1)) {
            Some(&next) => {
                grid.set_walkable(cell.step_towards(next), true);
                grid.set_walkable(next, true);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    grid
}
