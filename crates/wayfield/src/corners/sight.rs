//! Finds the corners that a cell has a link to, 64 cells at a time.
//!
//! Two cells are linked when every cell of every shortest open-ground path between them (a
//! parallelogram; four-way, a rectangle) is open: floor that is not itself a corner.

use super::heading::{Heading, Headings};
use crate::{
    Cell, Moves,
    bits::Bits,
    moves::{Direction, STEPS, turned},
    path::Leg,
};

/// The open cells, laid out so that one straight direction runs along the bits.
#[derive(Clone, Debug)]
struct Lanes {
    open: Bits,
    origin: isize,
    per_x: isize,
    per_y: isize,
}

impl Lanes {
    fn reversed(&self) -> Self {
        let origin = self.open.last_index() as isize - self.origin;
        Self { open: self.open.reversed(), origin, per_x: -self.per_x, per_y: -self.per_y }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (self.origin + cell.x as isize * self.per_x + cell.y as isize * self.per_y) as usize
    }

    /// How many open cells follow `cell`. Counting may stop at `enough`.
    #[inline]
    fn clearance(&self, cell: Cell, enough: u32) -> u32 {
        self.open.ones_from(self.index(cell) + 1, enough)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sight {
    floor: Bits,
    /// For east, south, west and north.
    lanes: [Lanes; 4],
}

impl Sight {
    pub fn new(floor: &Bits, corners: &Bits) -> Self {
        let rows = floor.select(|index| !corners.window(index));
        let columns = rows.transposed();
        let origin = |bits: &Bits| bits.index(Cell::default()) as isize;
        let east =
            Lanes { origin: origin(&rows), per_x: 1, per_y: rows.stride() as isize, open: rows };
        let south = Lanes {
            origin: origin(&columns),
            per_x: columns.stride() as isize,
            per_y: 1,
            open: columns,
        };
        let (west, north) = (east.reversed(), south.reversed());
        Self { floor: floor.clone(), lanes: [east, south, west, north] }
    }

    pub fn set(&mut self, cell: Cell, is_floor: bool, is_open: bool) {
        self.floor.set(self.floor.index(cell), is_floor);
        for lanes in &mut self.lanes {
            lanes.open.set(lanes.index(cell), is_open);
        }
    }

    pub fn is_floor_at(&self, cell: Cell) -> bool {
        self.floor.get(self.floor.index(cell))
    }

    /// Whether the cell `steps` from `cell` in `direction`, at most one off the map, is floor.
    #[inline]
    fn is_floor(&self, cell: Cell, direction: Direction, steps: u32) -> bool {
        let (dx, dy) = STEPS[direction];
        let step = dx as isize + dy as isize * self.floor.stride() as isize;
        self.floor.get(self.floor.index(cell).wrapping_add_signed(step * steps as isize))
    }

    /// How many open cells one can step over from `cell` in `direction`, up to about `enough`,
    /// and whether the next step is onto a corner.
    #[inline]
    fn ray(&self, cell: Cell, direction: Direction, enough: u32) -> (u32, bool) {
        if direction.is_multiple_of(2) {
            let clear = self.lanes[direction / 2].clearance(cell, enough);
            return (clear, self.is_floor(cell, direction, clear + 1));
        }
        let (dx, dy) = (
            STEPS[direction].0 as isize,
            STEPS[direction].1 as isize * self.floor.stride() as isize,
        );
        let (mut index, mut clear) = (self.floor.index(cell), 0);
        loop {
            let sides_free = self.floor.get(index.wrapping_add_signed(dx))
                & self.floor.get(index.wrapping_add_signed(dy));
            index = index.wrapping_add_signed(dx + dy);
            if !(sides_free & self.lanes[0].open.get(index)) || clear >= enough {
                return (clear, sides_free && self.floor.get(index));
            }
            clear += 1;
        }
    }

    /// Whether the path that [`Leg::pair`] gives is free. True for any two linked cells.
    pub fn is_direct(&self, from: Cell, to: Cell, moves: Moves) -> bool {
        let [first, second] = Leg::pair(from, to, moves);
        let bend = from.offset(first.step.0 * first.count, first.step.1 * first.count);
        [(bend, second), (from, first)].into_iter().all(|(cell, Leg { step, count })| {
            let Some(direction) = STEPS.iter().position(|&known| known == step) else {
                return true;
            };
            let (clear, onto_corner) = self.ray(cell, direction, count as u32);
            clear + u32::from(onto_corner) >= count as u32
        })
    }

    /// Reports each corner that `from` has a link to in one of `headings`.
    #[inline]
    pub fn scan(
        &self,
        from: Cell,
        moves: Moves,
        headings: Headings,
        mut found: impl FnMut(Cell, Heading),
    ) {
        let wanted = |heading: Heading| headings >> (heading % 16) & 1 != 0;
        let mut clear = [0; 8];
        for direction in (0..8).step_by(if moves == Moves::Eight { 1 } else { 2 }) {
            if direction % 2 == 0 || (2 * direction - 1..=2 * direction + 1).any(wanted) {
                let (steps, onto_corner) = self.ray(from, direction, u32::MAX);
                clear[direction] = steps;
                if onto_corner && wanted(2 * direction) {
                    found(ahead(from, direction, steps + 1), 2 * direction);
                }
            }
        }
        let mut sweep = |spine: Direction, rib: Direction, heading: Heading| {
            if wanted(heading) {
                self.sweep(from, (spine, clear[spine]), (rib, clear[rib]), |cell| {
                    found(cell, heading)
                });
            }
        };
        for diagonal in [1, 3, 5, 7] {
            let (before, after) = (turned(diagonal, -1), turned(diagonal, 1));
            match moves {
                Moves::Eight => {
                    sweep(diagonal, before, 2 * diagonal - 1);
                    sweep(diagonal, after, 2 * diagonal + 1);
                }
                Moves::Four if clear[before] < clear[after] => sweep(before, after, 2 * diagonal),
                Moves::Four => sweep(after, before, 2 * diagonal),
            }
        }
    }

    /// Walks the open cells of a spine and looks along a rib from each. Whatever ends a rib also
    /// hides all that lies as far along the later ribs.
    #[inline]
    fn sweep(
        &self,
        from: Cell,
        (spine, length): (Direction, u32),
        (rib, mut reach): (Direction, u32),
        mut found: impl FnMut(Cell),
    ) {
        let lanes = &self.lanes[rib / 2];
        let mut cell = from;
        for _ in 0..length {
            if reach == 0 {
                break;
            }
            cell = ahead(cell, spine, 1);
            let clear = lanes.clearance(cell, reach);
            if clear < reach {
                reach = clear;
                if self.is_floor(cell, rib, clear + 1) {
                    found(ahead(cell, rib, clear + 1));
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.floor.bytes() + self.lanes.iter().map(|lanes| lanes.open.bytes()).sum::<usize>()
    }
}

#[inline]
fn ahead(cell: Cell, direction: Direction, steps: u32) -> Cell {
    let (dx, dy) = STEPS[direction];
    cell.offset(dx * steps as i32, dy * steps as i32)
}
