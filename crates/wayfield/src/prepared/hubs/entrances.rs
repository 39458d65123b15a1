//! The gates that a cell sees: scanned for, or listed beforehand where there is room.

use bytemuck::{Pod, Zeroable};

use super::{Hubs, NONE};
use crate::{
    Cell, Grid,
    jumps::Link,
    moves::Direction,
    parallel,
    prepared::{Cancelled, Progress},
    successors::NO_ARRIVAL,
};

const ROWS_AT_ONCE: usize = 64;
/// The steps that scanning from every cell may take. On open ground each scan crosses the map.
const BASE_STEPS: u64 = 300_000_000;
const STEPS_PER_CELL: u64 = 300;
const SAMPLES_PER_SIDE: u16 = 32;
/// Codes below this are directions.
const FIRST_GATE: u32 = 8;

/// One item of what a cell sees.
pub(super) enum Entrance {
    Gate(usize),
    /// The neighbour in this direction is a sheltered jump point, and it sees the gates that follow.
    Sheltered(Direction),
}

impl Entrance {
    #[inline]
    pub fn decode(code: u32) -> Self {
        code.checked_sub(FIRST_GATE)
            .map_or(Self::Sheltered(code as Direction), |gate| Self::Gate(gate as usize))
    }
}

/// A corner's gates in 32 bits: the first one's number, whether all its jump points share that one,
/// and a bit for each of the four that has a gate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CornerGates(u32);

impl CornerGates {
    const SHARED: u32 = 1 << 4;

    pub fn new(first: usize, is_shared: bool, points: impl Iterator<Item = Link>) -> Self {
        let points: u32 = points.map(|point| 1 << (point.point() % 4)).sum();
        Self((first as u32) << 5 | if is_shared { Self::SHARED } else { 0 } | points)
    }

    #[inline]
    fn gate_of(self, point: Link) -> Option<u32> {
        let own = 1 << (point.point() % 4);
        let earlier = if self.0 & Self::SHARED == 0 { self.0 & (own - 1) } else { 0 };
        (self.0 & own != 0).then(|| (self.0 >> 5) + earlier.count_ones())
    }
}

impl Hubs {
    /// The codes of what `cell` sees, if they are listed.
    #[inline]
    pub(super) fn listed_entrances(&self, cell: Cell) -> Option<&[u16]> {
        let first = *self
            .tables
            .first_entrances
            .get(usize::from(cell.y) * self.width + usize::from(cell.x))?;
        let (&count, codes) = self.tables.entrances.get(first as usize..)?.split_first()?;
        codes.get(..count.into())
    }

    /// Fills `codes` with what `cell` sees.
    pub(super) fn scan_entrances(&self, cell: Cell, links: &mut Vec<Link>, codes: &mut Vec<u32>) {
        links.clear();
        codes.clear();
        self.jumps.scan(cell, NO_ARRIVAL, self.moves, links);
        codes.extend(links.iter().filter_map(|&link| self.gate_code(link)));
        let seen = links.len();
        if codes.len() == seen {
            return;
        }
        for place in 0..seen {
            let link = links[place];
            if self.gate_code(link).is_none() {
                links.truncate(seen);
                self.jumps.scan(link.cell, link.arrival(), self.moves, links);
                codes.push(link.arrival() as u32);
                codes.extend(links[seen..].iter().filter_map(|&link| self.gate_code(link)));
            }
        }
    }

    #[inline]
    fn gate_code(&self, point: Link) -> Option<u32> {
        self.tables.corner_gates[point.corner()].gate_of(point).map(|gate| FIRST_GATE + gate)
    }

    /// Lists the entrances of as many rows as fit in `room` bytes, unless that takes too long.
    pub(super) fn list_entrances(
        &mut self,
        grid: &Grid,
        room: usize,
        progress: Progress,
    ) -> Result<(), Cancelled> {
        if self.tables.gates.len() + FIRST_GATE as usize > u16::MAX.into()
            || self.steps_to_list(grid) > BASE_STEPS + STEPS_PER_CELL * grid.cell_count() as u64
        {
            return Ok(());
        }
        let (rows, mut room) = ((0..grid.height()).collect::<Vec<u16>>(), room.min(NONE as usize));
        for rows in rows.chunks(ROWS_AT_ONCE) {
            progress.report(f64::from(rows[0]) / f64::from(grid.height()))?;
            for (firsts, lists) in parallel::map(rows, |&y| self.list_row(grid, y)) {
                let Some(left) =
                    room.checked_sub(size_of_val(&firsts[..]) + size_of_val(&lists[..]))
                else {
                    return Ok(());
                };
                let base = self.tables.entrances.len() as u32;
                self.tables
                    .first_entrances
                    .extend(firsts.into_iter().map(|first| first.saturating_add(base)));
                self.tables.entrances.extend(lists);
                room = left;
            }
        }
        Ok(())
    }

    /// About how many steps the scans from all cells take together, judged by a lattice of them.
    fn steps_to_list(&self, grid: &Grid) -> u64 {
        let along = |side: u16| (0..side).step_by(side.div_ceil(SAMPLES_PER_SIDE).into());
        let cells =
            along(grid.height()).flat_map(|y| along(grid.width()).map(move |x| Cell::new(x, y)));
        let steps_from = |cell| -> u64 {
            let spines = (0..8).filter(|&direction| self.moves.ribs_of(direction).is_some());
            spines.map(|spine| u64::from(self.jumps.spine_length(cell, spine, u32::MAX))).sum()
        };
        let steps: u64 = cells.clone().filter(|&cell| grid.is_walkable(cell)).map(steps_from).sum();
        steps * grid.cell_count() as u64 / cells.count() as u64
    }

    /// Where each cell's list begins, and the lists. Neighbours that see the same share one.
    fn list_row(&self, grid: &Grid, y: u16) -> (Vec<u32>, Vec<u16>) {
        let (mut firsts, mut lists, mut last) = (vec![NONE; self.width], Vec::new(), 0);
        let (mut links, mut codes) = (Vec::new(), Vec::new());
        for x in (0..grid.width()).filter(|&x| grid.is_walkable((x, y))) {
            self.scan_entrances(Cell::new(x, y), &mut links, &mut codes);
            let Ok(count) = u16::try_from(codes.len()) else { continue };
            let list = [count].into_iter().chain(codes.iter().map(|&code| code as u16));
            if !lists[last..].iter().copied().eq(list.clone()) {
                last = lists.len();
                lists.extend(list);
            }
            firsts[usize::from(x)] = last as u32;
        }
        (firsts, lists)
    }
}
