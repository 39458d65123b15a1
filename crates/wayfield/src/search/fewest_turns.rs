//! Of the shortest paths on a map with no costs, one with the fewest turns.
//!
//! A cell search back from the ends has left their distance on every cell of a shortest path. From
//! the start, straight lines then sweep down those distances, breadth first.

use super::{Numbering, Scale, Scratch, Tiling};
use crate::{
    Cell, Grid,
    bits::ones_of,
    memory,
    moves::{Rule, ahead},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// By node: a bit for each direction in which a line has entered it. All 0 between sweeps.
    entered: Vec<u8>,
    /// The cells in the order reached, each with the place of the cell where its line began.
    reached: Vec<(Cell, u32)>,
}

/// Leaves the ends and turns of the path in `scratch.stops`.
pub(crate) fn sweep(grid: &Grid, rule: Rule, start: Cell, scratch: &mut Scratch) {
    let Scratch { labels, sweep: Sweep { entered, reached }, stops, .. } = scratch;
    let tiling = Tiling::of(grid);
    let left_from = |cell| labels.get(tiling.node(cell)).length();
    if entered.len() < tiling.nodes() {
        *entered = memory::zeros(tiling.nodes());
    }
    reached.push((start, 0));
    let mut turn = 0;
    'sweep: while left_from(start) > 0 {
        let from = reached[turn].0;
        for direction in ones_of(rule.exits(grid, from).into()) {
            let (mut cell, step) = (from, Scale::LEVEL.least_steps[direction % 2]);
            while rule.exits(grid, cell) >> direction & 1 == 1 {
                let next = ahead(cell, direction, 1);
                let entries = &mut entered[tiling.node(next)];
                if left_from(next) + step != left_from(cell) || *entries >> direction & 1 == 1 {
                    break;
                }
                reached.extend((*entries == 0).then_some((next, turn as u32)));
                (*entries, cell) = (*entries | 1 << direction, next);
                if left_from(cell) == 0 {
                    break 'sweep;
                }
            }
        }
        turn += 1;
    }
    let earlier = |&place: &usize| (place > 0).then(|| reached[place].1 as usize);
    let places = std::iter::successors(Some(reached.len() - 1), earlier);
    stops.clear();
    stops.extend(places.map(|place| reached[place].0));
    stops.reverse();
    reached.drain(..).for_each(|(cell, _)| entered[tiling.node(cell)] = 0);
}
