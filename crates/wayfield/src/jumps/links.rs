//! What follows each jump point, kept so that a search need not scan for it.

use super::{ARRIVALS, Jumps, is_corner};
use crate::{
    Cell, Moves,
    bits::{Bits, ones_of},
    moves::{Direction, ahead, turned},
    successors::{self, NO_ARRIVAL},
};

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
#[derive(Clone, Copy, Debug, PartialEq)]
struct List {
    first: u32,
    len: u32,
}

/// The list of what is no jump point, or a sheltered one.
const NOT_KEPT: List = List { first: u32::MAX, len: 0 };

#[derive(Clone, Debug)]
pub(crate) struct Links {
    moves: Moves,
    lists: Vec<List>,
    pool: Vec<Link>,
    /// The links that lists hold. The rest of the pool is left over from edits.
    live: usize,
    /// For each direction of rib, laid out as its lanes: the corners with a kept jump point that
    /// paths leave along the rib's first spine, its second spine, and the rib itself.
    sources: [[Bits; 3]; 4],
}

impl Links {
    /// Keeps lists until they hold more than `most_links`. The other jump points go without.
    pub fn new(jumps: &Jumps, moves: Moves, most_links: usize) -> Self {
        let sources = jumps.lanes.each_ref().map(|lanes| [(); 3].map(|()| lanes.floor.blank()));
        let mut links = Self { moves, lists: Vec::new(), pool: Vec::new(), live: 0, sources };
        links.make_room(jumps);
        for corner in jumps.numbers() {
            if links.len() > most_links {
                break;
            }
            links.scan_corner(jumps, corner);
        }
        links.pool.shrink_to_fit();
        links
    }

    pub fn len(&self) -> usize {
        self.live
    }

    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// What follows a jump point, unless it has no list and has to be scanned from.
    #[inline]
    pub fn after(&self, point: usize) -> Option<&[Link]> {
        let List { first, len } = self.lists[point];
        self.pool.get(first as usize..first as usize + len as usize)
    }

    /// The kept jump points of a corner.
    pub fn points_of(&self, jumps: &Jumps, corner: usize) -> impl Iterator<Item = Link> {
        let points =
            self.moves.ribs().map(move |arrival| Link::new(corner, jumps.cell(corner), arrival));
        points.filter(|point| self.after(point.point()).is_some())
    }

    /// The corners with a kept jump point that paths leave in the direction `leaving`, which is
    /// `rib` or one of its spines, laid out as the lanes of `rib`.
    pub(super) fn sources(&self, rib: Direction, leaving: Direction) -> &Bits {
        &self.sources[rib / 2]
            [self.moves.spines_of(rib).iter().position(|&spine| spine == leaving).unwrap_or(2)]
    }

    /// Adds lists for new corners, and drops what edits left over once it outweighs the rest.
    pub(super) fn make_room(&mut self, jumps: &Jumps) {
        self.lists.resize(jumps.id_count() * 4, NOT_KEPT);
        if self.pool.len() > 2 * self.live + self.lists.len() {
            let old_pool = std::mem::replace(&mut self.pool, Vec::with_capacity(self.live));
            for list in self.lists.iter_mut().filter(|list| **list != NOT_KEPT) {
                let links = &old_pool[list.first as usize..][..list.len as usize];
                list.first = self.pool.len() as u32;
                self.pool.extend_from_slice(links);
            }
        }
    }

    /// Finds anew all that follows the jump points of a corner.
    pub(super) fn scan_corner(&mut self, jumps: &Jumps, corner: usize) {
        let (cell, moves) = (jumps.cell(corner), self.moves);
        let around = jumps.around(cell);
        let mut leaving = 0;
        for arrival in ones_of(ARRIVALS[around].into()) {
            if moves.ribs_of(arrival).is_none() && !is_sheltered(jumps, cell, arrival, moves) {
                self.scan(jumps, Link::new(corner, cell, arrival));
                leaving |= successors::canonical(moves)[arrival][around];
            }
        }
        if leaving != 0 {
            self.mark_source(jumps, cell, leaving);
        }
    }

    pub(super) fn scan(&mut self, jumps: &Jumps, from: Link) {
        let first = self.pool.len();
        jumps.scan(from.cell, from.arrival(), self.moves, &mut self.pool);
        self.set(from.point(), first, self.pool.len() - first);
    }

    /// Drops the lists of the corner that is, or was, at `cell`.
    pub(super) fn forget(&mut self, jumps: &Jumps, corner: usize, cell: Cell) {
        for list in &mut self.lists[corner * 4..][..4] {
            self.live -= std::mem::replace(list, NOT_KEPT).len as usize;
        }
        self.mark_source(jumps, cell, 0);
    }

    fn mark_source(&mut self, jumps: &Jumps, cell: Cell, leaving: u8) {
        for ((sources, lanes), rib) in self.sources.iter_mut().zip(&jumps.lanes).zip([0, 2, 4, 6]) {
            let [first, second] = self.moves.spines_of(rib);
            for (sources, direction) in sources.iter_mut().zip([first, second, rib]) {
                sources.set(lanes.index(cell), leaving >> direction & 1 != 0);
            }
        }
    }

    /// Puts `new` in the place of the one link after `point`, if any, that `is_old`.
    pub(super) fn replace(
        &mut self,
        point: usize,
        is_old: impl Fn(&Link) -> bool,
        new: Option<Link>,
    ) {
        let Some(list) = self.after(point) else { return };
        let (first, len) = (self.lists[point].first as usize, list.len());
        match (list.iter().position(is_old), new) {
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
        self.lists.capacity() * size_of::<List>()
            + self.pool.capacity() * size_of::<Link>()
            + self.sources.iter().flatten().map(Bits::bytes).sum::<usize>()
    }
}

/// Whether only a path that starts in the cell before this jump point can reach it. Most jump
/// points on slanted walls are so, and keeping no list for them makes edits ten times cheaper.
fn is_sheltered(jumps: &Jumps, cell: Cell, arrival: Direction, moves: Moves) -> bool {
    let before = jumps.around(ahead(cell, turned(arrival, 4), 1));
    let [first, second] = moves.spines_of(arrival);
    let ways_back = [first, second, arrival].map(|way_in| 1 << turned(way_in, 4));
    successors::table(moves.into(), successors::Pruning::None)[NO_ARRIVAL][before]
        & ways_back.iter().sum::<u8>()
        == 0
        && !is_corner(before)
}
