//! Brings the links up to date after an edit, touching only the scans that run into it.
//!
//! Up to the first changed cell that it meets, a scan is the same before and after the edit. So
//! tracing scans backwards from the changed cells, on the new map, finds each one that differs.

use super::{Jumps, Link, Links, is_jump_point, key};
use crate::{
    Cell, Grid, Moves,
    bits::ones_of,
    moves::{Direction, STEPS, ahead, turned},
    successors,
};

const STRAIGHTS: [Direction; 4] = [0, 2, 4, 6];

impl Jumps {
    /// `grid` is the map after the cells `flipped` changed between wall and floor.
    pub fn repair(&mut self, grid: &Grid, flipped: &[Cell], tables: &mut [&mut Links]) {
        let near = with_neighbours(grid, flipped);
        let old_ids: Vec<usize> = near.iter().filter_map(|&cell| self.id_at(cell)).collect();
        let rib_ends = self.update(grid, flipped, &near);
        for links in tables {
            links.make_room(self);
            old_ids.iter().for_each(|&corner| links.forget(corner));
            for &(cell, rib) in &rib_ends {
                self.repair_ribs(links, cell, rib);
            }
            for point in self.spines_into(links, flipped) {
                links.scan(self, point);
            }
            for (corner, cell) in near.iter().filter_map(|&cell| Some((self.id_at(cell)?, cell))) {
                links.scan_corner(self, corner, cell);
            }
        }
    }

    /// Updates the bits and the corners. Returns the cells that ribs now see otherwise.
    fn update(&mut self, grid: &Grid, flipped: &[Cell], near: &[Cell]) -> Vec<(Cell, Direction)> {
        let mut rib_ends = Vec::new();
        for &cell in flipped {
            for lanes in &mut self.lanes {
                lanes.floor.set(lanes.index(cell), grid.is_walkable(cell));
            }
            rib_ends.extend(STRAIGHTS.map(|rib| (cell, rib)));
        }
        for &cell in near {
            let around = self.around(cell);
            let is_corner = grid.is_walkable(cell)
                && STRAIGHTS.iter().any(|&arrival| is_jump_point(around, arrival));
            match (self.id_at(cell), is_corner) {
                (None, true) => self.add_corner(cell),
                (Some(_), false) => self.unused.extend(self.ids.remove(&key(cell))),
                _ => {}
            }
            let changed =
                STRAIGHTS.into_iter().filter(|&rib| self.lanes[rib / 2].refresh(cell, is_corner));
            rib_ends.extend(changed.map(|rib| (cell, rib)));
        }
        rib_ends.sort_unstable();
        rib_ends.dedup();
        rib_ends
    }

    fn add_corner(&mut self, cell: Cell) {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.cells.push(cell);
            self.cells.len() as u32 - 1
        });
        self.cells[id as usize] = cell;
        self.ids.insert(key(cell), id);
    }

    /// Gives each rib in the direction `rib` that runs up to `end` its new jump point, or none.
    fn repair_ribs(&self, links: &mut Links, end: Cell, rib: Direction) {
        let (moves, lanes, back) = (links.moves(), &self.lanes[rib / 2], turned(rib, 4));
        if moves.ribs_of(rib).is_some() {
            return;
        }
        let open = lanes.open.ones_before(lanes.index(end));
        let count = open + u32::from(lanes.floor.get(lanes.index(end) - 1 - open as usize));
        if count == 0 {
            return;
        }
        let (first, new) = (ahead(end, back, count), self.rib(ahead(end, back, 1), rib));
        let line_of = |cell: Cell| if STEPS[rib].0 == 0 { cell.x } else { cell.y };
        let is_old = |link: &Link| link.arrival() == rib && line_of(link.cell) == line_of(end);
        let spines =
            (0..8).filter(|&spine| moves.ribs_of(spine).is_some_and(|ribs| ribs.contains(&rib)));
        for leaving in spines.chain([rib]) {
            for offset in (0..count).step_by(64) {
                let cells = u64::MAX >> 64u32.saturating_sub(count - offset);
                self.trace_back(ahead(first, rib, offset), rib, cells, leaving, |corner| {
                    for point in self.points_leaving(links.moves(), corner, leaving) {
                        links.replace(point.point(), is_old, new);
                    }
                });
            }
        }
    }

    /// The jump points whose spine has a step that the flipped cells may have opened or closed.
    fn spines_into(&self, links: &Links, flipped: &[Cell]) -> Vec<Link> {
        let (moves, mut points) = (links.moves(), Vec::new());
        for spine in (0..8).filter(|&spine| moves.ribs_of(spine).is_some()) {
            let turns: &[i32] = if spine % 2 == 1 { &[3, 4, 5] } else { &[4] };
            let origins = flipped.iter().flat_map(|&cell| {
                turns.iter().map(move |&turn| ahead(cell, turned(spine, turn), 1))
            });
            for origin in origins.filter(|&origin| self.is_floor(origin)) {
                let across = moves.ribs_of(spine).map_or(0, |ribs| ribs[0]);
                self.trace_back(origin, across, 1, spine, |corner| {
                    points.extend(self.points_leaving(moves, corner, spine))
                });
            }
        }
        points.sort_unstable_by_key(|link| link.point());
        points.dedup();
        points
    }

    fn is_floor(&self, cell: Cell) -> bool {
        let floor = self.floor();
        usize::from(cell.x) < floor.width()
            && usize::from(cell.y) < floor.height()
            && floor.get(floor.index(cell))
    }

    /// Reports the corners from which legal steps in the direction `leaving` lead to one of
    /// `cells`: a bit for each floor cell from `first` on in the direction `rib`. With `leaving`
    /// equal to `rib`, those are the corners among the cells themselves.
    fn trace_back(
        &self,
        first: Cell,
        rib: Direction,
        mut cells: u64,
        leaving: Direction,
        mut found: impl FnMut(Cell),
    ) {
        let (lanes, back) = (&self.lanes[rib / 2], turned(leaving, 4));
        let (mut index, step) = (lanes.index(first), lanes.step(back));
        if leaving == rib {
            return ones_of(cells & lanes.corners.window(index))
                .for_each(|bit| found(ahead(first, rib, bit as u32)));
        }
        for steps in 1.. {
            let next = index.wrapping_add_signed(step);
            cells &= lanes.floor.window(next);
            if leaving % 2 == 1 {
                cells &= lanes.floor.window(index - 1) & lanes.floor.window(next + 1);
            }
            if cells == 0 {
                return;
            }
            for bit in ones_of(cells & lanes.corners.window(next)) {
                found(ahead(ahead(first, back, steps), rib, bit as u32));
            }
            index = next;
        }
    }

    /// The jump points at `corner` from which a canonical path may leave in the given direction.
    fn points_leaving(
        &self,
        moves: Moves,
        corner: Cell,
        leaving: Direction,
    ) -> impl Iterator<Item = Link> {
        let (around, table) = (self.around(corner), successors::table(moves, true));
        let arrivals = moves.ribs().filter(move |&arrival| {
            table[arrival][around] >> leaving & 1 != 0 && is_jump_point(around, arrival)
        });
        arrivals.filter_map(move |arrival| Some(Link::new(self.id_at(corner)?, corner, arrival)))
    }
}

/// `cells` and their eight neighbours on the map, each once.
fn with_neighbours(grid: &Grid, cells: &[Cell]) -> Vec<Cell> {
    let neighbours = |cell: &Cell| STEPS.map(|(dx, dy)| cell.offset(dx, dy));
    let mut all: Vec<Cell> =
        cells.iter().flat_map(neighbours).chain(cells.iter().copied()).collect();
    all.retain(|&cell| grid.bounds().contains(cell));
    all.sort_unstable();
    all.dedup();
    all
}
