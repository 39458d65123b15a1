//! A* from border to border, between a flood of the start's tile and one of the goal's.

use std::hint::select_unpredictable;

use super::{
    Beeline, Ending, Entry, Estimate, Ground, Label, Labels, Numbering, Observer, Pace, Scale,
    Scratch, Task, Tiling, cells,
};
use crate::{
    Cell, Grid,
    borders::{Borders, Crossing, Lines},
    memory::prefetch,
    moves::{Direction, Length, Rule},
};

/// The parent of the cells that are reached straight from the start.
const START: u32 = u32::MAX;
const BATCH: usize = 16;
/// A cell lies in at most four tiles.
const MOST_CROSSINGS: usize = 4 * 4 * Lines::APART as usize;
const CROSSINGS_A_CACHE_LINE: usize = 64 / size_of::<Crossing>();
/// A gain of fewer units than this is none, or equal ways would displace each other over and over.
const ROUNDING: Length = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Crossings {
    labels: Labels,
    /// By node: the crossing that leads there.
    parents: Vec<u32>,
    /// The borders of the start's and of the goal's tile, each cell with the way between them.
    ends: [Vec<(Cell, Length)>; 2],
    reached: Vec<Entry>,
    stops: Vec<Cell>,
}

/// Whether `task` leads from one cell to another, with a border between them.
pub(crate) fn serves(task: &Task) -> bool {
    let (&[start], Some(goal)) = (task.sources, task.target) else { return false };
    !task.backward && start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) > Lines::APART
}

/// Runs a task that it [`serves`], in one go.
pub(crate) fn search(
    grid: &Grid,
    task: &Task,
    (ground, borders): (impl Ground, &Borders),
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) -> Ending {
    let (start, goal) = (task.sources[0], task.target.expect("it is no flood"));
    // The start comes last, so that its labels are still there to retrace.
    for (end, backward) in [(goal, true), (start, false)] {
        let fenced = Fenced { ground, grid, rule: task.rule, backward };
        let flood = Task { sources: &[end], target: None, backward, ..*task };
        cells::search::<false>(
            grid,
            &flood,
            (fenced, ()),
            scratch,
            &mut { Pace::AT_ONCE },
            observer,
        );
        let way_to = |cell| (cell, scratch.labels.get(Tiling::of(grid).node(cell)).length());
        let ways = Lines::within(Lines::of(grid).tile(end)).map(way_to);
        let ends = &mut scratch.crossings.ends[usize::from(backward)];
        ends.clear();
        ends.extend(ways.filter(|way| way.1 < ground.scale().bound(task.limit)));
    }
    let Some(last) = cross(grid, task, (ground.scale(), borders), scratch, observer) else {
        return Ending::Exhausted;
    };

    let Crossings { parents, stops, .. } = &mut scratch.crossings;
    stops.clear();
    stops.push(last);
    let mut first = last;
    while let crossing = parents[Lines::of(grid).node(first)]
        && crossing != START
    {
        stops.extend(borders.tables.retrace(crossing, first));
        first = stops[stops.len() - 1];
    }
    cells::retrace(grid, &scratch.labels, first, true, &mut scratch.stops);
    stops.extend(&scratch.stops);

    let rest = Task { sources: &[last], limit: f64::INFINITY, ..*task };
    let left = Beeline::new(goal, task.rule.moves(), ground.scale().least_steps);
    cells::search::<false>(grid, &rest, (ground, left), scratch, &mut { Pace::AT_ONCE }, &mut ());
    scratch.stops.splice(..0, scratch.crossings.stops.iter().rev().copied());
    Ending::Found
}

/// The last border cell of a shortest path, if there is one within the limit.
fn cross(
    grid: &Grid,
    task: &Task,
    (scale, borders): (Scale, &Borders),
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) -> Option<Cell> {
    let Crossings { labels, parents, ends: [entries, exits], reached, .. } = &mut scratch.crossings;
    let (ring, lines, goal) = (&mut scratch.ring, Lines::of(grid), task.target?);
    let last_tile = lines.tile(goal);
    let left = (
        Beeline::new(goal, task.rule.moves(), scale.least_steps),
        borders.landmarks.guide_by_way_of(lines, exits, scale.units),
    );
    let least = entries.iter().map(|&(cell, length)| length + left.left_from(cell)).min()?;
    labels.begin(lines.nodes(), scale.longest);
    parents.resize(parents.len().max(lines.nodes()), START);
    ring.begin::<false>(least, scale.bucket_shift);
    reached.clear();
    reached.extend(entries.iter().map(|&(cell, length)| {
        let (node, label) = (lines.node(cell), Label::default().extended(length, 0));
        labels.set(node, label);
        parents[node] = START;
        Entry { label, node: node as u32, cell }
    }));

    let (mut shortest, mut last, mut longest) = (scale.bound(task.limit), None, 0);
    let (tables, crossings) = (&borders.tables, borders.tables.crossings.as_slice());
    let length_of = |crossing: &Crossing| (crossing.cost * scale.units) as i64 as Length;
    let mut promising = [0; MOST_CROSSINGS];
    loop {
        for entry in reached.drain(..) {
            let estimate = entry.label.length() + left.left_from(entry.cell);
            ring.push_if::<false>(estimate < shortest, estimate, entry);
            longest = longest.max(entry.label.length());
        }
        let Some(batch) = ring.pop::<false>(BATCH, shortest) else { break };
        for from in batch {
            let numbers = tables.numbers_from(from.node as usize);
            let cache_lines = numbers.clone().step_by(CROSSINGS_A_CACHE_LINE).chain(numbers.last());
            cache_lines.for_each(|number| prefetch(crossings, number));
        }
        for from in batch {
            if labels.get(from.node as usize) != from.label {
                continue;
            }
            observer.expanded(from.cell);
            if last_tile.contains(from.cell)
                && let Some((_, rest)) = exits.iter().find(|exit| exit.0 == from.cell)
                && from.label.length() + rest < shortest
            {
                (shortest, last) = (from.label.length() + rest, Some(from.cell));
            }
            let (to_beat, mut count) = (from.label.extended(ROUNDING, 0), 0);
            let numbers = tables.numbers_from(from.node as usize);
            for (crossing, number) in crossings[numbers.clone()].iter().zip(numbers) {
                let known = labels.get(crossing.node as usize);
                promising[count % MOST_CROSSINGS] = number as u32;
                count += usize::from(to_beat.extended(length_of(crossing), 0).beats(known));
            }
            for &number in &promising[..count] {
                let crossing @ &Crossing { to: cell, node, .. } = &crossings[number as usize];
                let label = from.label.extended(length_of(crossing), 0);
                if label.length() < shortest && labels.improve(node as usize, label) {
                    parents[node as usize] = number;
                    left.prefetch(node as usize);
                    tables.prefetch_numbers(node as usize);
                    reached.push(Entry { label, node, cell });
                }
            }
        }
    }
    labels.end(longest);
    last
}

/// A ground on which no way goes on from a border. It needs only the tables for going forwards.
#[derive(Clone, Copy)]
struct Fenced<'a, G> {
    ground: G,
    grid: &'a Grid,
    rule: Rule,
    backward: bool,
}

impl<G: Ground> Ground for Fenced<'_, G> {
    #[inline(always)]
    fn scale(&self) -> Scale {
        self.ground.scale()
    }

    #[inline(always)]
    fn successors(&self, cell: Cell, node: usize, arrival: usize) -> u8 {
        let steps = match self.backward {
            true => self.rule.exits(self.grid, cell),
            false => self.ground.successors(cell, node, arrival),
        };
        select_unpredictable(Lines::hold(cell), 0, steps)
    }

    #[inline(always)]
    fn prefetch(&self, node: usize) {
        self.ground.prefetch(node);
    }

    #[inline(always)]
    fn step(&self, from: usize, to: usize, direction: Direction) -> Length {
        let (from, to) = if self.backward { (to, from) } else { (from, to) };
        self.ground.step(from, to, direction)
    }
}
