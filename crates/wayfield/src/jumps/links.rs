//! What follows each jump point, kept so that a search need not scan for it.

use super::{Jumps, is_jump_point};
use crate::{Cell, Moves, moves::Direction};

/// A jump point, as the end of a spine and a rib.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    pub cell: Cell,
    /// Four times the corner's number, plus half the direction of arrival.
    point: u32,
}

impl Link {
    #[inline]
    pub fn new(corner: usize, cell: Cell, arrival: Direction) -> Self {
        Self { cell, point: (corner * 4 + arrival / 2) as u32 }
    }

    #[inline]
    pub fn corner(self) -> usize {
        self.point as usize / 4
    }

    #[inline]
    pub fn point(self) -> usize {
        self.point as usize
    }

    #[inline]
    pub fn arrival(self) -> Direction {
        self.point as usize % 4 * 2
    }
}

/// Where the links of one jump point lie in the pool.
#[derive(Clone, Copy, Debug, Default)]
struct List {
    first: u32,
    len: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    moves: Moves,
    lists: Vec<List>,
    pool: Vec<Link>,
    /// The links that lists hold. The rest of the pool is left over from edits.
    live: usize,
}

impl Links {
    pub fn new(jumps: &Jumps, moves: Moves) -> Self {
        let mut links = Self { moves, lists: Vec::new(), pool: Vec::new(), live: 0 };
        links.make_room(jumps);
        for corner in 0..jumps.id_count() {
            let cell = jumps.cell(corner);
            if jumps.id_at(cell) == Some(corner) {
                links.scan_corner(jumps, corner, cell);
            }
        }
        links.pool.shrink_to_fit();
        links
    }

    pub fn moves(&self) -> Moves {
        self.moves
    }

    #[inline]
    pub fn after(&self, point: usize) -> &[Link] {
        let List { first, len } = self.lists[point];
        &self.pool[first as usize..][..len as usize]
    }

    #[inline]
    pub fn is_dead_end(&self, point: usize) -> bool {
        self.lists[point].len == 0
    }

    /// Adds lists for new corners, and drops what edits left over once it outweighs the rest.
    pub(super) fn make_room(&mut self, jumps: &Jumps) {
        self.lists.resize(jumps.id_count() * 4, List::default());
        if self.pool.len() > 2 * self.live + self.lists.len() {
            let old_pool = std::mem::replace(&mut self.pool, Vec::with_capacity(self.live));
            for list in &mut self.lists {
                let links = &old_pool[list.first as usize..][..list.len as usize];
                list.first = self.pool.len() as u32;
                self.pool.extend_from_slice(links);
            }
        }
    }

    /// Finds anew all that follows the jump points of a corner.
    pub(super) fn scan_corner(&mut self, jumps: &Jumps, corner: usize, cell: Cell) {
        self.forget(corner);
        let (around, moves) = (jumps.around(cell), self.moves);
        for arrival in moves.ribs().filter(|&arrival| is_jump_point(around, arrival)) {
            self.scan(jumps, Link::new(corner, cell, arrival));
        }
    }

    pub(super) fn scan(&mut self, jumps: &Jumps, from: Link) {
        let first = self.pool.len();
        jumps.scan(from.cell, from.arrival(), self.moves, &mut self.pool);
        self.set(from.point(), first, self.pool.len() - first);
    }

    pub(super) fn forget(&mut self, corner: usize) {
        (corner * 4..corner * 4 + 4).for_each(|point| self.set(point, 0, 0));
    }

    /// Puts `new` in the place of the one link after `point`, if any, that `is_old`.
    pub(super) fn replace(
        &mut self,
        point: usize,
        is_old: impl Fn(&Link) -> bool,
        new: Option<Link>,
    ) {
        let (first, len) = (self.lists[point].first as usize, self.lists[point].len as usize);
        match (self.after(point).iter().position(is_old), new) {
            (Some(place), Some(new)) => self.pool[first + place] = new,
            (Some(place), None) => {
                self.pool.swap(first + place, first + len - 1);
                self.set(point, first, len - 1);
            }
            (None, Some(new)) => {
                let moved_to = self.pool.len();
                self.pool.extend_from_within(first..first + len);
                self.pool.push(new);
                self.set(point, moved_to, len + 1);
            }
            (None, None) => {}
        }
    }

    fn set(&mut self, point: usize, first: usize, len: usize) {
        self.live = self.live + len - self.lists[point].len as usize;
        self.lists[point] = List { first: first as u32, len: len as u32 };
    }

    pub fn bytes(&self) -> usize {
        self.lists.capacity() * size_of::<List>() + self.pool.capacity() * size_of::<Link>()
    }
}
