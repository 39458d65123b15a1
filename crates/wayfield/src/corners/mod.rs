//! The corner graph. A shortest path need only bend at a corner: a floor cell that lies
//! diagonally off the convex corner of a wall. Links join the corners that see each other.

mod heading;
mod links;
mod repair;
mod sight;

use rustc_hash::FxHashMap;

use crate::{Cell, Moves, bits::Bits, moves::is_wall_corner};
pub(crate) use heading::{ALL_HEADINGS, Headings, Walls, onward_headings};
pub(crate) use links::{Link, Links};
use sight::Sight;

/// The corners of a map, numbered. An edit may leave some numbers unused.
#[derive(Clone, Debug)]
pub(crate) struct Corners {
    sight: Sight,
    ids: FxHashMap<u32, u32>,
    cells: Vec<Cell>,
    /// Zero for an unused number.
    walls: Vec<Walls>,
    unused: Vec<u32>,
}

/// A bit for each corner of `floor`.
pub(crate) fn corner_bits(floor: &Bits) -> Bits {
    floor.select(|index| {
        let towards = |beside: usize, row: usize| {
            floor.window(beside) & floor.window(row) & !floor.window(row + beside - index)
        };
        let (above, below) = (index - floor.stride(), index + floor.stride());
        towards(index - 1, above)
            | towards(index + 1, above)
            | towards(index - 1, below)
            | towards(index + 1, below)
    })
}

/// The wall corners that `cell` touches. None if it is a wall itself.
fn walls_of(floor: &Bits, cell: Cell) -> Walls {
    let index = floor.index(cell);
    let around = floor.around(index);
    let walls =
        (0..4).fold(0, |walls, i| walls | Walls::from(is_wall_corner(around, 2 * i + 1)) << i);
    if floor.get(index) { walls } else { 0 }
}

#[inline]
fn key(cell: Cell) -> u32 {
    u32::from(cell.x) | u32::from(cell.y) << 16
}

impl Corners {
    pub fn new(floor: &Bits, corner_bits: &Bits) -> Self {
        let cells: Vec<Cell> = corner_bits.ones().collect();
        Self {
            sight: Sight::new(floor, corner_bits),
            ids: cells.iter().zip(0..).map(|(&cell, id)| (key(cell), id)).collect(),
            walls: cells.iter().map(|&cell| walls_of(floor, cell)).collect(),
            cells,
            unused: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// One more than the greatest number.
    #[inline]
    pub fn id_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn id_at(&self, cell: Cell) -> Option<usize> {
        self.ids.get(&key(cell)).map(|&id| id as usize)
    }

    #[inline]
    pub fn cell(&self, id: usize) -> Cell {
        self.cells[id]
    }

    #[inline]
    pub fn walls(&self, id: usize) -> Walls {
        self.walls[id]
    }

    #[inline]
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// Fills `links` with those of the floor cell `from` that leave in one of `headings`.
    pub fn scan(&self, from: Cell, moves: Moves, headings: Headings, links: &mut Vec<Link>) {
        links.clear();
        self.sight.scan(from, moves, headings, |cell, heading| {
            links.push(Link::new(self.ids[&key(cell)], cell, heading));
        });
    }

    pub fn bytes(&self) -> usize {
        let per_id = size_of::<Cell>() + size_of::<Walls>();
        self.sight.bytes()
            + self.ids.capacity() * (size_of::<(u32, u32)>() + 1)
            + self.cells.capacity() * per_id
    }
}
