//! The links of every corner, kept so that a search need not scan for them.

use super::{ALL_HEADINGS, Corners, Headings, heading::Heading};
use crate::{Cell, Moves};

/// The way to a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub cell: Cell,
    id_and_heading: u32,
}

impl Link {
    #[inline]
    pub(super) fn new(id: u32, cell: Cell, heading: Heading) -> Self {
        Self { cell, id_and_heading: id << 4 | heading as u32 }
    }

    #[inline]
    pub fn id(self) -> usize {
        (self.id_and_heading >> 4) as usize
    }

    #[inline]
    pub fn heading(self) -> Heading {
        (self.id_and_heading & 15) as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    moves: Moves,
    lists: Vec<Vec<Link>>,
    scanned: Vec<Link>,
}

impl Links {
    pub fn new(corners: &Corners, moves: Moves) -> Self {
        let mut links = Self { moves, lists: Vec::new(), scanned: Vec::new() };
        for id in 0..corners.id_count() {
            links.rescan(corners, id, ALL_HEADINGS);
        }
        links
    }

    pub fn moves(&self) -> Moves {
        self.moves
    }

    #[inline]
    pub fn of(&self, id: usize) -> &[Link] {
        &self.lists[id]
    }

    /// Finds anew the links that leave corner `id` in one of `headings`.
    pub(super) fn rescan(&mut self, corners: &Corners, id: usize, headings: Headings) {
        self.lists.resize_with(corners.id_count(), Vec::new);
        let list = &mut self.lists[id];
        list.retain(|link| headings >> link.heading() & 1 == 0);
        if corners.walls(id) != 0 {
            corners.scan(corners.cell(id), self.moves, headings, &mut self.scanned);
            list.reserve_exact(self.scanned.len());
            list.extend_from_slice(&self.scanned);
        }
    }

    pub fn bytes(&self) -> usize {
        self.lists.iter().map(|list| size_of_val(list) + list.capacity() * size_of::<Link>()).sum()
    }
}
