//! What can be said of a problem with no search.

use rustc_hash::FxHashMap;
use wayfield::{Cell, End, Grid, Moves};

use crate::{
    PlanError,
    compass::{after, exits, steps_in},
};

pub fn trips(grid: &Grid, trips: &[(Cell, Cell)]) -> Result<(), PlanError> {
    let (bots, cells) = (trips.len(), grid.walkable_count());
    if bots > cells {
        return Err(PlanError::TooManyBots { bots, cells });
    }
    ends(grid, End::Start, trips.iter().map(|trip| trip.0))?;
    ends(grid, End::Goal, trips.iter().map(|trip| trip.1))
}

fn ends(grid: &Grid, end: End, cells: impl Iterator<Item = Cell>) -> Result<(), PlanError> {
    let mut owners = FxHashMap::default();
    for (bot, cell) in cells.enumerate() {
        if !grid.is_walkable(cell) {
            return Err(PlanError::NotFloor { bot, end, cell });
        }
        if let Some(first) = owners.insert(cell, bot) {
            return Err(PlanError::Shared { bots: [first, bot], end, cell });
        }
    }
    Ok(())
}

/// Whether the bots share one corridor or ring with no side way, and have to change their order.
/// A search would prove that too, but only after trying every way to stand in it.
pub fn must_pass_in_corridor(grid: &Grid, trips: &[(Cell, Cell)]) -> bool {
    let Some((cells, is_ring)) = corridor(grid, trips[0].0) else { return false };
    let places: FxHashMap<Cell, usize> = cells.into_iter().zip(0..).collect();
    let mut order = Vec::from_iter(trips.iter().map(|(start, goal)| (places[start], places[goal])));
    order.sort_unstable();
    let descents = order.windows(2).filter(|pair| pair[0].1 > pair[1].1).count();
    descents > usize::from(is_ring && order[order.len() - 1].1 < order[0].1)
}

/// The cells of the area of `seed` in their order, and whether they form a ring, if none has more
/// than two neighbours.
fn corridor(grid: &Grid, seed: Cell) -> Option<(Vec<Cell>, bool)> {
    let mut cells = vec![seed];
    for _ in 0..2 {
        loop {
            let (last, before) = (cells[cells.len() - 1], cells.iter().rev().nth(1));
            let exits =
                Some(exits(grid, Moves::Four, last)).filter(|exits| exits.count_ones() <= 2)?;
            match steps_in(exits).map(|step| after(last, step)).find(|next| Some(next) != before) {
                Some(next) if next == cells[0] => return Some((cells, true)),
                Some(next) => cells.push(next),
                None => break,
            }
        }
        cells.reverse();
    }
    Some((cells, false))
}
