//! Finds the jump points that follow a cell, and whether a goal is in its sight.

use bytemuck::{Pod, Zeroable};

use super::{Jumps, Link, key};
use crate::{
    Cell, Moves,
    bits::ones_of,
    moves::{Direction, ahead},
    path::Leg,
    successors,
};

impl Jumps {
    /// Adds to `links` the jump points that come next on canonical paths that reach `from` in
    /// the direction `arrival`.
    pub fn scan(&self, from: Cell, arrival: usize, moves: Moves, links: &mut Vec<Link>) {
        let directions = successors::canonical(moves)[arrival][self.around(from)];
        for direction in ones_of(directions.into()) {
            let Some(ribs) = moves.ribs_of(direction) else {
                links.extend(self.rib(from, direction));
                continue;
            };
            let length = self.spine_length(from, direction, u32::MAX);
            for rib in ribs {
                let lanes = &self.lanes[rib / 2];
                let (mut index, step) = (lanes.index(from), lanes.step(direction));
                for along in 1..=length {
                    index = index.wrapping_add_signed(step);
                    if lanes.fruitful.get(index) {
                        links.push(self.link(
                            ahead(ahead(from, direction, along), rib, lanes.jump(index)),
                            rib,
                        ));
                    }
                }
            }
        }
    }

    /// A bit for each direction in which canonical paths leave `point`.
    pub fn ways_on(&self, point: Link, moves: Moves) -> u8 {
        successors::canonical(moves)[point.arrival()][self.around(point.cell)]
    }

    /// The jump point straight ahead of `from`.
    #[inline]
    pub(super) fn rib(&self, from: Cell, direction: Direction) -> Option<Link> {
        let lanes = &self.lanes[direction / 2];
        let index = lanes.index(from);
        lanes
            .fruitful
            .get(index)
            .then(|| self.link(ahead(from, direction, lanes.jump(index)), direction))
    }

    #[inline]
    fn link(&self, cell: Cell, arrival: Direction) -> Link {
        Link::new(self.ids[&key(cell)] as usize, cell, arrival)
    }

    /// Whether one spine and one rib lead from `from` to `to`. For many such tests see [`Target`].
    #[inline]
    pub fn sees(&self, from: Cell, to: Cell, moves: Moves) -> bool {
        let [spine, rib] = Leg::pair(from, to, moves);
        self.has_leg(ahead(from, spine.direction, spine.steps), rib) && self.has_leg(from, spine)
    }

    #[inline]
    fn has_leg(&self, from: Cell, leg: Leg) -> bool {
        self.spine_length(from, leg.direction, leg.steps) >= leg.steps
    }

    /// How many legal steps lead from `from` in `direction`. Counting may stop at `enough`.
    #[inline]
    pub fn spine_length(&self, from: Cell, direction: Direction, enough: u32) -> u32 {
        let lanes = &self.lanes[direction / 2];
        let mut index = lanes.index(from);
        if direction.is_multiple_of(2) {
            return lanes.floor.ones_from(index + 1, enough);
        }
        let (slants, step, mut length) = (lanes.slants(direction), lanes.step(direction), 0);
        while length < enough && slants.get(index) {
            (index, length) = (index.wrapping_add_signed(step), length + 1);
        }
        length
    }
}

/// A cell that canonical paths may end at.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Target {
    pub cell: Cell,
    /// The longest rib that can end here, by straight direction, halved.
    longest_rib: [u16; 4],
}

impl Target {
    #[inline]
    pub fn new(jumps: &Jumps, cell: Cell) -> Self {
        Self {
            cell,
            longest_rib: [4, 6, 0, 2].map(|back| jumps.spine_length(cell, back, u32::MAX) as u16),
        }
    }

    /// Whether the rib from `from` is free, which takes one comparison and rules out most cells.
    #[inline]
    pub fn may_be_seen_from(&self, from: Cell, moves: Moves) -> bool {
        let [_, rib] = Leg::pair(from, self.cell, moves);
        rib.steps <= self.longest_rib[rib.direction / 2 % 4].into()
    }

    /// Whether one spine and one rib lead here from `from`.
    #[inline]
    pub fn is_seen_from(&self, jumps: &Jumps, from: Cell, moves: Moves) -> bool {
        self.may_be_seen_from(from, moves)
            && jumps.has_leg(from, Leg::pair(from, self.cell, moves)[0])
    }
}
