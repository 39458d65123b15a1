//! Jump points: the only cells at which a canonical path need change its plan.
//!
//! A canonical path follows a *spine* (a diagonal; four-way, a row) and then a *rib* (a straight
//! line off it). It takes a new spine only where a wall that ran beside the rib has just ended. That
//! cell is a *corner*, and a corner with the direction of arrival is a *jump point*.

mod backwards;
mod lanes;
mod links;
mod repair;
mod scan;

use rustc_hash::FxHashMap;

use crate::{
    Cell,
    bits::Bits,
    moves::{is_wall_corner, turned},
};
use lanes::Lanes;
pub(crate) use lanes::corner_bits;
pub(crate) use links::{Link, Links};
pub(crate) use scan::Target;

/// The corners of a map, numbered. An edit may leave some numbers unused.
#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    /// By straight direction, halved.
    lanes: [Lanes; 4],
    ids: FxHashMap<u32, u32>,
    cells: Vec<Cell>,
    unused: Vec<u32>,
}

#[inline]
fn key(cell: Cell) -> u32 {
    u32::from(cell.x) | u32::from(cell.y) << 16
}

/// By the 3×3 floor bits around a cell: a bit for each arrival in which it is a jump point.
static ARRIVALS: [u8; 512] = {
    let (mut table, mut i) = ([0; 512], 0);
    while i < 512 * 4 {
        let (around, arrival) = (i / 4, i % 4 * 2);
        let wall_ends = is_wall_corner(around, turned(arrival, 3))
            || is_wall_corner(around, turned(arrival, -3));
        table[around] |= (wall_ends as u8) << arrival;
        i += 1;
    }
    table
};

fn is_corner(around: usize) -> bool {
    ARRIVALS[around] != 0
}

impl Jumps {
    pub fn new(floor: &Bits) -> Self {
        let cells: Vec<Cell> = corner_bits(floor).ones().collect();
        let ids = cells.iter().zip(0..).map(|(&cell, id)| (key(cell), id)).collect();
        Self { lanes: Lanes::of(floor), ids, cells, unused: Vec::new() }
    }

    /// The numbers in use.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.id_count())
            .filter(|&id| self.unused.is_empty() || self.id_at(self.cell(id)) == Some(id))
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
    fn floor(&self) -> &Bits {
        &self.lanes[0].floor
    }

    /// The 3×3 floor bits around `cell`.
    #[inline]
    pub fn around(&self, cell: Cell) -> usize {
        self.floor().around(self.floor().index(cell))
    }

    pub fn bytes(&self) -> usize {
        let lanes: usize = self.lanes.iter().map(Lanes::bytes).sum();
        lanes
            + self.ids.capacity() * (size_of::<(u32, u32)>() + 1)
            + self.cells.capacity() * size_of::<Cell>()
    }
}
