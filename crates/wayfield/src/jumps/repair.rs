//! Brings the links up to date after an edit, touching only the scans that run into it.
//!
//! Up to the first changed cell that it meets, a scan is the same before and after the edit. So
//! tracing scans backwards from the changed cells, on the new map, finds each one that differs.

use super::{Jumps, Link, Links, is_corner, key};
use crate::{
    Cell, Grid,
    moves::{Direction, STEPS, ahead, turned},
};

/// Whether a jump point is sheltered depends on the cells up to this far from it.
const REACH: i32 = 2;

impl Jumps {
    /// `grid` is the map after the cells `flipped` changed between wall and floor.
    pub fn repair(&mut self, grid: &Grid, flipped: &[Cell], tables: &mut [&mut Links]) {
        let near = within_reach(grid, flipped);
        let old_corners: Vec<_> =
            near.iter().filter_map(|&cell| Some((self.id_at(cell)?, cell))).collect();
        let rib_ends = self.update_lanes(grid, flipped, &near);
        near.iter().for_each(|&cell| self.update_corner(grid, cell));
        for links in tables {
            links.make_room(self);
            old_corners.iter().for_each(|&(corner, cell)| links.forget(self, corner, cell));
            for &(end, rib) in &rib_ends {
                self.repair_ribs(links, end, rib);
            }
            for point in self.spines_past(links, grid, flipped) {
                links.scan(self, point);
            }
            for corner in near.iter().filter_map(|&cell| self.id_at(cell)) {
                links.scan_corner(self, corner);
            }
        }
    }

    /// Returns each cell and direction in which the ribs that run up to it now end otherwise.
    fn update_lanes(
        &mut self,
        grid: &Grid,
        flipped: &[Cell],
        near: &[Cell],
    ) -> Vec<(Cell, Direction)> {
        let mut rib_ends = Vec::new();
        for (lanes, rib) in self.lanes.iter_mut().zip([0, 2, 4, 6]) {
            for &cell in flipped {
                lanes.floor.set(lanes.index(cell), grid.is_walkable(cell));
            }
            let mut ends: Vec<Cell> =
                near.iter().copied().filter(|&cell| lanes.refresh(cell)).collect();
            ends.extend(flipped);
            ends.sort_unstable();
            ends.dedup();
            for &end in &ends {
                let index = lanes.index(end);
                let was_fruitful = lanes.fruitful.get(index - 1);
                // The ribs that run through this end are among those that run up to the next.
                if lanes.is_open(index) && ends.binary_search(&ahead(end, rib, 1)).is_ok() {
                    continue;
                }
                lanes.refresh_ribs(end);
                // With several flips, another end may have refreshed these ribs already.
                if was_fruitful || lanes.fruitful.get(index - 1) || flipped.len() > 1 {
                    rib_ends.push((end, rib));
                }
            }
        }
        rib_ends
    }

    fn update_corner(&mut self, grid: &Grid, cell: Cell) {
        match (self.id_at(cell), grid.is_walkable(cell) && is_corner(self.around(cell))) {
            (None, true) => {
                let id = self.unused.pop().unwrap_or_else(|| {
                    self.cells.push(cell);
                    self.cells.len() as u32 - 1
                });
                self.cells[id as usize] = cell;
                self.ids.insert(key(cell), id);
            }
            (Some(_), false) => self.unused.extend(self.ids.remove(&key(cell))),
            _ => {}
        }
    }

    /// Gives each rib in the direction `rib` that runs up to `end` its new jump point, or none.
    fn repair_ribs(&self, links: &mut Links, end: Cell, rib: Direction) {
        let mut points = Vec::new();
        if links.moves().ribs_of(rib).is_none() {
            self.points_with_rib_to(links, end, rib, &mut points);
        }
        if points.is_empty() {
            return;
        }
        let new = self.rib(ahead(end, turned(rib, 4), 1), rib);
        let lane_of = |cell: Cell| if STEPS[rib].0 == 0 { cell.x } else { cell.y };
        let is_old = |link: &Link| link.arrival() == rib && lane_of(link.cell) == lane_of(end);
        points.into_iter().for_each(|point| links.replace(point.point(), is_old, new));
    }

    /// The jump points whose spine has a step that the flipped cells may have opened or closed.
    fn spines_past(&self, links: &Links, grid: &Grid, flipped: &[Cell]) -> Vec<Link> {
        let mut points = Vec::new();
        for spine in (0..8).filter(|&spine| links.moves().ribs_of(spine).is_some()) {
            let to_origins = [3, 4, 5].map(|turn| turned(spine, turn));
            let mut origins: Vec<Cell> = flipped
                .iter()
                .flat_map(|&cell| to_origins.map(|direction| ahead(cell, direction, 1)))
                .collect();
            origins.retain(|&origin| grid.is_walkable(origin));
            origins.sort_unstable();
            origins.dedup();
            // The spines that go on from one origin to the next are found from that one.
            let goes_on = |origin: Cell| {
                origins.binary_search(&ahead(origin, spine, 1)).is_ok()
                    && self.spine_length(origin, spine, 1) > 0
            };
            for &origin in origins.iter().filter(|&&origin| !goes_on(origin)) {
                self.points_with_spine_to(links, origin, spine, &mut points);
            }
        }
        points.sort_unstable_by_key(|link| link.point());
        points.dedup();
        points
    }
}

/// The cells of the map within [`REACH`] of `cells`, each once.
fn within_reach(grid: &Grid, cells: &[Cell]) -> Vec<Cell> {
    let widened = |cells: &[Cell], (dx, dy): (i32, i32)| {
        let shifted = |by: i32| cells.iter().map(move |cell| cell.offset(dx * by, dy * by));
        let mut all: Vec<Cell> = (-REACH..=REACH)
            .flat_map(shifted)
            .filter(|&cell| grid.bounds().contains(cell))
            .collect();
        all.sort();
        all.dedup();
        all
    };
    widened(&widened(cells, (1, 0)), (0, 1))
}
