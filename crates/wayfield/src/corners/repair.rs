//! Brings the corner graph up to date after an edit, touching only what can see the change.
//!
//! A link comes or goes only if a cell of its parallelogram changes kind (wall, corner or open),
//! or a cell beside its diagonal does. Whenever the link is there, a scan from that cell finds
//! both of its ends, so scans before and after the edit find every corner to look again from.

use super::{ALL_HEADINGS, Corners, Headings, Links, Walls, heading::opposite, key, walls_of};
use crate::{Cell, Grid, Moves, moves::STEPS};

const DIAGONAL_HEADINGS: Headings = 0x4444;

/// A cell near an edit, as it is after the edit.
struct Touched {
    cell: Cell,
    is_floor: bool,
    walls: Walls,
    /// The headings of the links over it that may come or go.
    affected: Headings,
}

impl Corners {
    /// `grid` is the map after the cells `flipped` changed between wall and floor.
    pub fn repair(&mut self, grid: &Grid, flipped: &[Cell], tables: &mut [&mut Links]) {
        let touched = self.touched(grid, flipped);
        let mut stale: Vec<_> =
            tables.iter().map(|links| self.seen_from(&touched, links.moves())).collect();
        for touched in &touched {
            self.update(touched);
        }
        for (links, stale) in tables.iter_mut().zip(&mut stale) {
            stale.extend(self.seen_from(&touched, links.moves()));
            stale.sort_unstable_by_key(|&(id, _)| id);
            for group in stale.chunk_by(|a, b| a.0 == b.0) {
                links.rescan(
                    self,
                    group[0].0,
                    group.iter().fold(0, |all, (_, headings)| all | headings),
                );
            }
        }
    }

    fn touched(&self, grid: &Grid, flipped: &[Cell]) -> Vec<Touched> {
        let around = |cell: &Cell| STEPS.map(|(dx, dy)| cell.offset(dx, dy));
        let mut cells: Vec<Cell> =
            flipped.iter().flat_map(around).chain(flipped.iter().copied()).collect();
        cells.retain(|&cell| grid.bounds().contains(cell));
        cells.sort_unstable();
        cells.dedup();
        let describe = |cell| {
            let (is_floor, walls) = (grid.is_walkable(cell), walls_of(grid.floor(), cell));
            let same_kind = is_floor == self.sight.is_floor_at(cell)
                && (walls != 0) == self.id_at(cell).is_some();
            Touched {
                cell,
                is_floor,
                walls,
                affected: if same_kind { DIAGONAL_HEADINGS } else { ALL_HEADINGS },
            }
        };
        cells.into_iter().map(describe).collect()
    }

    /// The corners whose links may pass over a touched cell, and the headings of those links.
    fn seen_from(&self, touched: &[Touched], moves: Moves) -> Vec<(usize, Headings)> {
        let (mut seen, mut links) = (Vec::new(), Vec::new());
        for &Touched { cell, affected, .. } in touched {
            if !self.sight.is_floor_at(cell) || moves == Moves::Four && affected != ALL_HEADINGS {
                continue;
            }
            seen.extend(self.id_at(cell).map(|id| (id, affected)));
            self.scan(cell, moves, affected, &mut links);
            seen.extend(
                links.iter().map(|link| {
                    (link.id(), passing_over(moves, opposite(link.heading())) & affected)
                }),
            );
        }
        seen
    }

    fn update(&mut self, &Touched { cell, is_floor, walls, .. }: &Touched) {
        self.sight.set(cell, is_floor, is_floor && walls == 0);
        let id = match self.id_at(cell) {
            Some(id) => id,
            None if walls == 0 => return,
            None => self.add(cell),
        };
        self.walls[id] = walls;
        if walls == 0 {
            self.unused.extend(self.ids.remove(&key(cell)));
        }
    }

    fn add(&mut self, cell: Cell) -> usize {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.cells.push(cell);
            self.walls.push(0);
            self.cells.len() as u32 - 1
        });
        self.cells[id as usize] = cell;
        self.ids.insert(key(cell), id);
        id as usize
    }
}

/// The headings of the links that can pass over a cell that lies in `heading`: a cell on a ray is
/// also on the edge of the parallelograms to both sides.
fn passing_over(moves: Moves, heading: usize) -> Headings {
    let own: Headings = 1 << heading;
    let to_side = if moves == Moves::Eight { 1 } else { 2 };
    let on_ray = heading.is_multiple_of(2 * to_side as usize);
    if on_ray { own | own.rotate_left(to_side) | own.rotate_right(to_side) } else { own }
}
