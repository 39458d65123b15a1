//! A* from cell to cell. It needs no tables, so edits cost it nothing.
//!
//! On a map full of small walls no branch of a search can be predicted. So it works on a batch of
//! cells at a time, in two passes that do not branch: one lists the steps, the other takes them.

use std::hint::select_unpredictable;

use super::{Entry, Observer, Scratch, labels::Labels};
use crate::{
    Cell, Grid, Query,
    moves::{DIAGONAL, Direction, Length, STRAIGHT, ahead, turned},
    successors::{self, NO_ARRIVAL},
};

/// Few enough that a cell's place in the batch and a direction fit in one byte.
const BATCH: usize = 32;

/// Leaves the turns of a shortest path in `scratch.stops`. The ends must be connected.
pub(crate) fn search(
    grid: &Grid,
    query: &Query,
    canonical: bool,
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) {
    let Query { start, goal, moves, .. } = *query;
    let Scratch { labels, ring, stops, .. } = scratch;
    let (floor, successors, width) =
        (grid.floor(), successors::table(moves, canonical), usize::from(grid.width()));
    // Plain A* is there to be watched, so it keeps to the textbook's one cell at a time.
    let batch_size = if canonical { BATCH } else { 1 };

    let (label, node) =
        (labels.begin(grid.cell_count()).extended(0, NO_ARRIVAL), node_of(start, width));
    labels.set(node, label);
    ring.begin(moves.span(start, goal));
    ring.push_if(true, moves.span(start, goal), Entry { label, node: node as u32, cell: start });

    let mut shortest = if start == goal { 0 } else { Length::MAX };
    let (mut batch, mut steps) = ([Entry::default(); BATCH], Steps::new());
    while let Some(entries) = ring.pop(batch_size, shortest) {
        steps.clear();
        for (place, &entry) in entries.iter().enumerate() {
            let is_current = labels.get(entry.node as usize) == entry.label;
            if is_current {
                observer.expanded(entry.cell);
            }
            let directions =
                successors[entry.label.arrival()][floor.around(floor.index(entry.cell))];
            steps.add(place, select_unpredictable(is_current, directions, 0));
            batch[place % BATCH] = entry;
        }
        for (place, direction) in steps.iter() {
            let from = batch[place];
            let cell = ahead(from.cell, direction, 1);
            let label = from
                .label
                .extended(STRAIGHT + (direction % 2) as Length * (DIAGONAL - STRAIGHT), direction);
            let (node, estimate) = (node_of(cell, width), label.length() + moves.span(cell, goal));
            let is_better = labels.improve(node, label);
            if is_better {
                observer.reached(cell, from.cell);
            }
            if cell == goal {
                shortest = shortest.min(estimate);
            }
            ring.push_if(
                is_better & (estimate < shortest),
                estimate,
                Entry { label, node: node as u32, cell },
            );
        }
    }
    retrace(labels, width, query, stops);
}

#[inline]
fn node_of(cell: Cell, width: usize) -> usize {
    usize::from(cell.y) * width + usize::from(cell.x)
}

fn retrace(labels: &Labels, width: usize, query: &Query, stops: &mut Vec<Cell>) {
    stops.clear();
    let (mut cell, mut onward) = (query.goal, NO_ARRIVAL);
    while cell != query.start {
        let arrival = labels.get(node_of(cell, width)).arrival();
        if arrival != onward {
            stops.push(cell);
        }
        (cell, onward) = (ahead(cell, turned(arrival, 4), 1), arrival);
    }
    stops.push(query.start);
    stops.reverse();
}

/// The steps to take from a batch: for each, a byte with the cell's place and the direction.
struct Steps {
    bytes: [u8; 8 * BATCH],
    len: usize,
}

/// For each set of directions: the directions, a byte each, and their number.
static LISTED: [(u64, usize); 256] = {
    let mut table = [(0, 0); 256];
    let mut set = 1;
    while set < 256 {
        let (others, count) = table[set & (set - 1)];
        table[set] = (others << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    table
};

impl Steps {
    fn new() -> Self {
        Self { bytes: [0; 8 * BATCH], len: 0 }
    }

    fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    fn add(&mut self, place: usize, directions: u8) {
        let (listed, count) = LISTED[usize::from(directions)];
        let in_every_byte = u64::from_ne_bytes([8; 8]) * place as u64;
        self.bytes[self.len..][..8].copy_from_slice(&(in_every_byte | listed).to_le_bytes());
        self.len += count;
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, Direction)> {
        self.bytes[..self.len].iter().map(|&byte| (usize::from(byte / 8), usize::from(byte % 8)))
    }
}
