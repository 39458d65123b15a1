//! Finds the crossings, by a flood of each tile from each cell on its borders.

use std::ops::Range;

use super::{Borders, Crossing, Lines, Run, Tables};
use crate::{
    Cell, CostTable, Finder, Grid, Moves, Rect, Scratch,
    landmarks::{Landmarks, MOST_LANES},
    live::Live,
    memory,
    moves::{ahead, turned},
    parallel,
    prepared::{Cancelled, Progress},
    search::{Flooded, Numbering, Task},
    successors::NO_ARRIVAL,
};

/// The tiles are surveyed in this many batches, each from all over the map.
const BATCHES: usize = 37;
/// Building stops once the tables are this share of their room ahead of the tiles surveyed.
const LEEWAY: f64 = 0.1;

/// The crossings of one tile.
#[derive(Default)]
struct Survey {
    /// Each with the node where it begins, and the place of its runs.
    crossings: Vec<(u32, Crossing, Range<u32>)>,
    runs: Vec<Run>,
}

impl Borders {
    /// The index, unless it would take more than `most_bytes`, as it does on open ground.
    pub fn build(
        finder: &Finder,
        moves: Moves,
        most_bytes: usize,
        progress: Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let (grid, lines) = (finder.grid(), Lines::of(finder.grid()));
        let most_bytes = most_bytes.min(u32::MAX as usize);
        let fixed = Landmarks::bytes_for(lines, MOST_LANES) + 4 * (lines.nodes() + 2);
        let Some(room) = most_bytes.checked_sub(fixed) else { return Ok(None) };
        let (tiles, mut surveys, mut bytes) = (Vec::from_iter(lines.tiles()), Vec::new(), 0);
        for first in 0..BATCHES.min(tiles.len()) {
            let batch = Vec::from_iter(tiles[first..].iter().step_by(BATCHES));
            let new = parallel::map_with(&batch, Scratch::default, |scratch, &&tile| {
                Survey::of(grid, moves, tile, scratch)
            });
            bytes += new.iter().map(Survey::bytes).sum::<usize>();
            surveys.extend(new);
            let share = surveys.len() as f64 / tiles.len() as f64;
            if bytes as f64 > room as f64 * (share + LEEWAY).min(1.0) {
                return Ok(None);
            }
            progress.report(0.6 * share)?;
        }
        let tables = Tables::new(lines, &surveys);

        drop(surveys);
        let landmarks = Landmarks::new(finder, moves, lines, MOST_LANES, progress.part(0.6, 1.0))?;
        Ok(Some(Self { tables, landmarks }))
    }
}

impl Survey {
    fn of(grid: &Grid, moves: Moves, tile: Rect, scratch: &mut Scratch) -> Self {
        let (view, live) = (grid.priced_within(&CostTable::open(), tile), Live::default());
        let ends = Vec::from_iter(Lines::of(&view).floor(&view));
        let on_map = |cell: Cell| cell.offset(tile.x.into(), tile.y.into());
        let node = |cell| Lines::of(grid).node(on_map(cell)) as u32;
        let (mut ways, mut runs, mut costs) = (Vec::new(), Vec::new(), Vec::new());
        for (start, &from) in ends.iter().enumerate() {
            let flooded = live.flood(&view, &Task::flood(&[from], moves.into(), false), scratch);
            costs.extend(ends.iter().map(|&to| flooded.at(to).map_or(f64::INFINITY, |way| way.0)));
            for (end, &to) in ends.iter().enumerate() {
                let first = runs.len();
                if retrace(&flooded, to, &mut runs) {
                    ways.push((start, end, first..runs.len()));
                }
            }
        }
        let (cost, mut survey) = (|start, end| costs[start * ends.len() + end], Self::default());
        for (start, end, place) in ways {
            let whole = cost(start, end);
            let can_stand_in = |over| {
                let (first, second) = (cost(start, over), cost(over, end));
                first + second <= whole && first.max(second) < whole
            };
            if !(0..ends.len()).any(can_stand_in) {
                let (first, to) = (survey.runs.len() as u32, ends[end]);
                survey.runs.extend(&runs[place]);
                let crossing = Crossing { cost: whole, to: on_map(to), node: node(to) };
                survey.crossings.push((
                    node(ends[start]),
                    crossing,
                    first..survey.runs.len() as u32,
                ));
            }
        }
        survey
    }

    /// What it adds to the tables.
    fn bytes(&self) -> usize {
        self.crossings.len() * (size_of::<Crossing>() + 4) + size_of_val(self.runs.as_slice())
    }
}

/// Lists the runs of the way to `cell`, last first, and tells whether it passes no other border cell.
fn retrace(flooded: &Flooded, mut cell: Cell, runs: &mut Vec<Run>) -> bool {
    let arrival_at = |cell| flooded.at(cell).map_or(NO_ARRIVAL, |way| way.1);
    let (mut onward, mut steps) = (arrival_at(cell), 0);
    while onward != NO_ARRIVAL {
        (cell, steps) = (ahead(cell, turned(onward, 4), 1), steps + 1);
        let arrival = arrival_at(cell);
        if arrival != onward {
            runs.push(Run::new(turned(onward, 4), std::mem::take(&mut steps)));
        }
        if arrival == NO_ARRIVAL || Lines::hold(cell) {
            return arrival == NO_ARRIVAL;
        }
        onward = arrival;
    }
    false
}

impl Tables {
    fn new(lines: Lines, surveys: &[Survey]) -> Self {
        let mut groups = Vec::from_iter(surveys.iter().flat_map(|survey| {
            survey.crossings.chunk_by(|a, b| a.0 == b.0).map(|group| (group, &survey.runs))
        }));
        groups.sort_by_key(|(group, _)| group[0].0);
        let count = groups.iter().map(|(group, _)| group.len()).sum();
        let mut tables = Self {
            first_crossings: Vec::with_capacity(lines.nodes() + 1),
            crossings: memory::with_room(count),
            first_runs: memory::with_room(count + 1),
            runs: memory::with_room(surveys.iter().map(|survey| survey.runs.len()).sum()),
        };
        for (group, runs) in groups {
            tables.first_crossings.resize(group[0].0 as usize + 1, tables.crossings.len() as u32);
            for (_, crossing, place) in group {
                tables.crossings.push(*crossing);
                tables.first_runs.push(tables.runs.len() as u32);
                tables.runs.extend(&runs[place.start as usize..place.end as usize]);
            }
        }
        tables.first_crossings.resize(lines.nodes() + 1, tables.crossings.len() as u32);
        tables.first_runs.push(tables.runs.len() as u32);
        tables
    }
}
