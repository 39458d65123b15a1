//! A* from cell to cell. With no costs it needs no tables, so edits cost it nothing.
//!
//! On a map full of small walls no branch of a search can be predicted. So it works on a batch of
//! cells at a time, in passes that do not branch: it lists the steps, takes them, estimates what is
//! left from the cells reached, and queues those. Within a pass the cache misses overlap.

use std::hint::select_unpredictable;

use super::{
    Ending, Entry, Estimate, Ground, Label, Labels, Numbering, Observer, Pace, Scratch, Task,
    Tiling,
};
use crate::{
    Cell, Grid,
    moves::{Direction, Rule, ahead, turned},
    successors::NO_ARRIVAL,
};

/// Few enough that a cell's place in the batch and a direction fit in one byte.
const BATCH: usize = 32;
const MOST_STEPS: usize = 8 * BATCH;

/// The target of a flood: off every map.
const NOWHERE: Cell = Cell::new(u16::MAX, u16::MAX);

/// Runs `task` for as long as `pace` allows. See [`Ring`](super::Ring) for `STEADY`.
pub(crate) fn search<const STEADY: bool>(
    grid: &Grid,
    task: &Task,
    (ground, left): (impl Ground, impl Estimate),
    scratch: &mut Scratch,
    pace: &mut Pace,
    observer: &mut impl Observer,
) -> Ending {
    if !pace.is_underway {
        begin::<STEADY, _>(grid, task, ground, left, scratch);
    }
    let Scratch { labels, ring, stops, .. } = scratch;
    let target = task.target.filter(|_| !task.is_thorough).unwrap_or(NOWHERE);
    let tiling = Tiling::of(grid);
    let batch_size = match task.rule {
        _ if task.textbook => 1,
        // Four-way, whole regions tie with the best path, and a wide batch would cover them all.
        Rule::Four if target != NOWHERE => BATCH / 4,
        _ => BATCH,
    };
    let (mut shortest, mut steps_left) = (scratch.shortest, pace.steps_left);
    let (mut batch, mut steps) = ([Entry::default(); BATCH], Steps::new());
    let mut reached = [(0, Entry::default()); MOST_STEPS];
    while steps_left > 0
        && let Some(entries) = ring.pop::<STEADY>(batch_size.min(steps_left), shortest)
    {
        steps_left -= entries.len();
        steps.clear();
        for (place, &entry) in entries.iter().enumerate() {
            let is_current = labels.get(entry.node as usize) == entry.label;
            if is_current {
                observer.expanded(entry.cell);
            }
            let directions =
                ground.successors(entry.cell, entry.node as usize, entry.label.arrival());
            steps.add(place, select_unpredictable(is_current, directions, 0));
            batch[place % BATCH] = entry;
        }
        let mut count = 0;
        for (place, direction) in steps.iter() {
            let from = batch[place];
            let cell = ahead(from.cell, direction, 1);
            let node = tiling.node(cell);
            let label =
                from.label.extended(ground.step(from.node as usize, node, direction), direction);
            let is_better = labels.improve(node, label);
            if is_better {
                observer.reached(cell, from.cell);
            }
            reached[count % MOST_STEPS].1 = Entry { label, node: node as u32, cell };
            count += usize::from(is_better);
        }
        for (estimate, entry) in &mut reached[..count] {
            *estimate = entry.label.length() + left.left_from(entry.cell);
            if !STEADY {
                // Costs and landmarks outgrow the cache, and most ways go straight on.
                let later = tiling.node(ahead(entry.cell, entry.label.arrival() % 8, 2));
                labels.prefetch(later);
                ground.prefetch(later);
                left.prefetch(later);
            }
        }
        for &(estimate, entry) in &reached[..count] {
            if entry.cell == target {
                shortest = shortest.min(estimate);
            }
            ring.push_if::<STEADY>(estimate < shortest, estimate, entry);
        }
    }
    (scratch.shortest, pace.steps_left) = (shortest, steps_left);
    if steps_left == 0 {
        return pace.ended(Ending::Paused);
    }
    labels.end(ring.reached() + ground.scale().longest_step);
    let found = shortest < ground.scale().bound(task.limit);
    if found {
        retrace(grid, labels, target, task.backward, stops);
    }
    pace.ended(Ending::found_if(found))
}

fn begin<const STEADY: bool, E: Estimate>(
    grid: &Grid,
    task: &Task,
    ground: impl Ground,
    left: E,
    scratch: &mut Scratch,
) {
    let (scale, label) = (ground.scale(), Label::default().extended(0, NO_ARRIVAL));
    let least = task.sources.iter().map(|&source| left.left_from(source)).min();
    scratch.labels.begin(Tiling::of(grid).nodes(), scale.longest);
    scratch.ring.begin::<STEADY>(least.unwrap_or(0), scale.bucket_shift - u32::from(E::IS_TIGHT));
    for &cell in task.sources {
        let node = Tiling::of(grid).node(cell);
        let is_new = scratch.labels.improve(node, label);
        scratch.ring.push_if::<STEADY>(
            is_new,
            left.left_from(cell),
            Entry { label, node: node as u32, cell },
        );
    }
    let is_there =
        task.target.is_some_and(|target| !task.is_thorough && task.sources.contains(&target));
    scratch.shortest = if is_there { 0 } else { scale.bound(task.limit) };
}

/// Lists the ends and turns of the way to `target`, as the unit walks it.
pub(super) fn retrace(
    grid: &Grid,
    labels: &Labels,
    target: Cell,
    backward: bool,
    stops: &mut Vec<Cell>,
) {
    stops.clear();
    let (mut cell, mut onward) = (target, Direction::MAX);
    while onward != NO_ARRIVAL {
        let arrival = labels.get(Tiling::of(grid).node(cell)).arrival();
        if arrival != onward {
            stops.push(cell);
        }
        (cell, onward) = (ahead(cell, turned(arrival, 4), 1), arrival);
    }
    if !backward {
        stops.reverse();
    }
}

/// The steps to take from a batch: for each, a byte with the cell's place and the direction.
struct Steps {
    bytes: [u8; MOST_STEPS],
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
        Self { bytes: [0; MOST_STEPS], len: 0 }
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
