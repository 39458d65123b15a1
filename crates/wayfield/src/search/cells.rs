//! A* from cell to cell. It needs no tables, so edits cost it nothing.

use super::{Observer, Scratch, queue::Entry};
use crate::{
    Cell, Grid, Query,
    bits::ones_of,
    moves::{DIAGONAL, Length, STEPS, STRAIGHT},
    successors::{self, NO_ARRIVAL},
};

/// Leaves the turns of a shortest path in `scratch.stops`. The ends must be connected.
pub(crate) fn search(
    grid: &Grid,
    query: &Query,
    canonical: bool,
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) {
    let Query { start, goal, moves, .. } = *query;
    let Scratch { labels, queue, stops, .. } = scratch;
    let (floor, successors) = (grid.floor(), successors::table(moves, canonical));
    let node_of =
        |cell: Cell| usize::from(cell.y) * usize::from(grid.width()) + usize::from(cell.x);

    let label = labels.begin(grid.cell_count()).extended(0, NO_ARRIVAL);
    labels.set(node_of(start), label);
    queue.begin(moves.span(start, goal));
    queue.push(moves.span(start, goal), Entry { label, node: node_of(start) as u32, cell: start });

    let mut shortest = Length::MAX;
    while let Some(Entry { label, node, cell }) = queue.pop(shortest) {
        if labels.get(node as usize) != label {
            continue;
        }
        observer.expanded(cell);
        if cell == goal {
            shortest = label.length();
            continue;
        }
        let directions = successors[label.arrival()][floor.around(floor.index(cell))];
        for direction in ones_of(directions.into()) {
            let (dx, dy) = STEPS[direction];
            let next = cell.offset(dx, dy);
            let label = label.extended([STRAIGHT, DIAGONAL][direction % 2], direction);
            let (node, estimate) = (node_of(next), label.length() + moves.span(next, goal));
            if label.beats(labels.get(node)) && estimate < shortest {
                observer.reached(next, cell);
                labels.set(node, label);
                queue.push(estimate, Entry { label, node: node as u32, cell: next });
            }
        }
    }

    stops.clear();
    let (mut cell, mut onward) = (goal, NO_ARRIVAL);
    while cell != start {
        let arrival = labels.get(node_of(cell)).arrival();
        if arrival != onward {
            stops.push(cell);
        }
        (cell, onward) = (cell.offset(-STEPS[arrival].0, -STEPS[arrival].1), arrival);
    }
    stops.push(start);
    stops.reverse();
}
