//! Takes one end of a query into the index: to the gates that it sees, and up to the core.

use std::{collections::BinaryHeap, hint::black_box};

use super::{Chunks, Gate, Hubs, NONE, entrances::Entrance, hop::Hop};
use crate::{
    Cell,
    jumps::{Link, Target},
    moves::{Length, STRAIGHT, ahead},
};

/// A way from an end to a corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub length: Length,
    pub rank: u32,
    /// Empty for a contracted corner.
    pub label: Chunks,
    pub last: Last,
}

/// The last part of a way.
#[derive(Clone, Copy, Debug)]
pub(super) enum Last {
    /// A spine and a rib from one of the end's origins.
    Sight { origin: Cell, gate: Target },
    /// A hop from the corner of an earlier way.
    Hop { from: u32, hop: Hop },
}

#[derive(Clone, Debug, Default)]
pub(super) struct End {
    pub cell: Cell,
    /// The sheltered jump points next to the cell. Paths leave from them as from the cell itself.
    pub sheltered: Vec<Cell>,
    /// Those to gates first.
    pub ways: Vec<Way>,
}

impl End {
    /// The cells from which paths leave, with the length of the way to each.
    #[inline]
    pub fn origins(&self) -> impl Iterator<Item = (Cell, Length)> {
        std::iter::once((self.cell, 0)).chain(self.sheltered.iter().map(|&cell| (cell, STRAIGHT)))
    }
}

/// The working memory for taking an end in.
#[derive(Clone, Debug, Default)]
pub(super) struct Climb {
    links: Vec<Link>,
    codes: Vec<u32>,
    /// By rank: the place of the best way there. Never cleared, as a way names its own rank.
    places: Vec<u32>,
    /// The ranks still to climb from, the least important first.
    waiting: BinaryHeap<u32>,
}

impl Climb {
    /// The place of the best way to `rank` in the end that was last taken in.
    #[inline]
    pub fn place_in(&self, end: &End, rank: u32) -> Option<usize> {
        let place = *self.places.get(rank as usize)? as usize;
        (end.ways.get(place)?.rank == rank).then_some(place)
    }
}

impl Hubs {
    /// `listed` is what [`listed_entrances`](Self::listed_entrances) gives for `cell`.
    #[inline]
    pub(super) fn enter(
        &self,
        cell: Cell,
        listed: Option<&[u16]>,
        end: &mut End,
        climb: &mut Climb,
    ) {
        end.cell = cell;
        if let Some(codes) = listed {
            self.pass_gates(codes.iter().map(|&code| code.into()), end);
        } else {
            self.scan_entrances(cell, &mut climb.links, &mut climb.codes);
            self.pass_gates(climb.codes.iter().copied(), end);
        }
        if self.contracted_count() > 0 {
            self.climb(end, climb);
        }
    }

    #[inline]
    fn pass_gates(&self, codes: impl Iterator<Item = u32>, end: &mut End) {
        end.sheltered.clear();
        end.ways.clear();
        let (mut origin, mut to_origin) = (end.cell, 0);
        for code in codes {
            match Entrance::decode(code) {
                Entrance::Sheltered(direction) => {
                    (origin, to_origin) = (ahead(end.cell, direction, 1), STRAIGHT);
                    end.sheltered.push(origin);
                }
                Entrance::Gate(gate) => {
                    let Gate { target, rank, label } = self.tables.gates[gate];
                    // Fetches the label now, so that the cache misses of all the gates overlap.
                    black_box(self.tables.labels.get(label.first as usize).map(|chunk| chunk[0]));
                    let length = to_origin + self.moves.span(origin, target.cell);
                    end.ways.push(Way {
                        length,
                        rank,
                        label,
                        last: Last::Sight { origin, gate: target },
                    });
                }
            }
        }
    }

    /// Adds the ways that go on from contracted corners to ever more important ones.
    fn climb(&self, end: &mut End, climb: &mut Climb) {
        let core_size = self.core_size() as u32;
        let ranks = self.core_size() + self.contracted_count();
        climb.places.resize(climb.places.len().max(ranks), NONE);
        for (way, place) in end.ways.iter().zip(0..).filter(|(way, _)| way.rank >= core_size) {
            if climb.place_in(end, way.rank).is_none_or(|best| way.length < end.ways[best].length) {
                climb.places[way.rank as usize] = place;
            }
            climb.waiting.push(way.rank);
        }
        let (gates, mut last_rank) = (end.ways.len(), NONE);
        while let Some(rank) = climb.waiting.pop() {
            if std::mem::replace(&mut last_rank, rank) == rank {
                continue;
            }
            let from = climb.places[rank as usize];
            let so_far = end.ways[from as usize].length;
            let firsts = &self.tables.first_ascents[(rank - core_size) as usize..];
            for ascent in &self.tables.ascents[firsts[0] as usize..firsts[1] as usize] {
                let (length, rank) = ascent.length_and_rank();
                let (length, last) = (so_far + length, Last::Hop { from, hop: ascent.hop });
                match climb.place_in(end, rank) {
                    Some(known) if end.ways[known].length <= length => {}
                    Some(known) if known >= gates => {
                        (end.ways[known].length, end.ways[known].last) = (length, last)
                    }
                    _ => {
                        climb.places[rank as usize] = end.ways.len() as u32;
                        let label = self
                            .tables
                            .whole_labels
                            .get(rank as usize)
                            .copied()
                            .unwrap_or_default();
                        end.ways.push(Way { length, rank, label, last });
                        climb.waiting.extend((rank >= core_size).then_some(rank));
                    }
                }
            }
        }
    }
}
