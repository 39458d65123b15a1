//! Finds where the ways from the two ends of a query best meet.

use std::hint::select_unpredictable;

use super::{
    CHUNK, GREATEST_HORIZON, HUB_BITS, HUB_MASK, Hubs,
    ends::{Climb, End, Last, Way},
    hop::Hop,
};
use crate::{
    Cell,
    moves::{Length, STRAIGHT},
    parallel,
};

/// Where a shortest path goes from the start's side over to the goal's. Ways are named by their
/// places in the start's and the goal's [`End`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Meeting {
    /// An origin of the start sees the goal.
    Goal { origin: Cell },
    /// An origin of the goal sees a gate of the start.
    Gate { start_way: usize, gate: Cell, origin: Cell },
    /// Both reach one contracted corner.
    Corner { start_way: usize, goal_way: usize },
    /// Both have one hub in a label.
    Hub { hub: usize, goal_way: usize },
}

/// The working memory of a query.
#[derive(Clone, Debug, Default)]
pub(crate) struct HubScratch {
    pub(super) start: End,
    pub(super) goal: End,
    climbs: [Climb; 2],
    /// By hub: the start's distance to it plus `base`, above the place of the way that leads there.
    pub(super) to_hubs: Vec<u64>,
    /// Falls by a horizon with each start, which makes all older distances too long to matter.
    pub(super) base: Length,
    /// From the start, from the goal, and a spare list.
    pub(super) hops: [Vec<Hop>; 3],
}

impl Hubs {
    /// The length of a shortest path, and where it meets. `None` if there is no path.
    #[inline]
    pub(super) fn meet(
        &self,
        start: Cell,
        goal: Cell,
        scratch: &mut HubScratch,
    ) -> Option<(Length, Meeting)> {
        // Looking both up first lets their cache misses overlap, and the test for sight hides them.
        let listed = [start, goal].map(|cell| self.listed_entrances(cell));
        if self.jumps.sees(start, goal, self.moves) {
            return Some((self.moves.span(start, goal), Meeting::Goal { origin: start }));
        }
        self.enter(start, listed[0], &mut scratch.start, &mut scratch.climbs[0]);
        self.enter(goal, listed[1], &mut scratch.goal, &mut scratch.climbs[1]);
        self.spread_start(scratch);
        self.meet_start(scratch, &scratch.goal)
    }

    /// The length of a shortest path, if there is one.
    pub fn distance(&self, start: Cell, goal: Cell, scratch: &mut HubScratch) -> Option<Length> {
        self.meet(start, goal, scratch).map(|(length, _)| length)
    }

    /// A row for each start, with `convert` of its distance to each goal. Each end is taken in once.
    pub fn distances<T: Send>(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        convert: impl Fn(Option<Length>) -> T + Sync,
    ) -> Vec<Vec<T>> {
        let goals = parallel::map_with(goals, Climb::default, |climb, &goal| {
            let mut end = End::default();
            self.enter(goal, self.listed_entrances(goal), &mut end, climb);
            end
        });
        parallel::map_with(starts, HubScratch::default, |scratch, &start| {
            self.enter(
                start,
                self.listed_entrances(start),
                &mut scratch.start,
                &mut scratch.climbs[0],
            );
            self.spread_start(scratch);
            let distance_to = |goal: &End| match self.jumps.sees(start, goal.cell, self.moves) {
                true => Some(self.moves.span(start, goal.cell)),
                false => self.meet_start(scratch, goal).map(|(length, _)| length),
            };
            goals.iter().map(distance_to).map(&convert).collect()
        })
    }

    #[inline]
    pub(super) fn label_of(&self, way: &Way) -> &[[u64; CHUNK]] {
        &self.tables.labels[way.label.first as usize..way.label.end as usize]
    }

    /// Notes the start's distance to each hub of its ways.
    #[inline]
    fn spread_start(&self, scratch: &mut HubScratch) {
        if scratch.base < self.horizon || scratch.to_hubs.is_empty() {
            scratch.base = 16 * GREATEST_HORIZON;
            scratch.to_hubs.clear();
        }
        if scratch.to_hubs.len() < self.core_size() {
            scratch.to_hubs.resize(self.core_size(), scratch.base << HUB_BITS);
        }
        scratch.base -= self.horizon;
        let to_hubs = scratch.to_hubs.as_mut_slice();
        for (way, place) in scratch.start.ways.iter().zip(0..) {
            let offset =
                (scratch.base + way.length.min(self.horizon)) << HUB_BITS | place & HUB_MASK;
            for chunk in self.label_of(way) {
                for &entry in chunk {
                    let best = &mut to_hubs[(entry & HUB_MASK) as usize];
                    *best = (*best).min((entry & !HUB_MASK) + offset);
                }
            }
        }
    }

    /// The best meeting with `goal`, for a start that is spread and does not see it.
    #[inline]
    fn meet_start(&self, scratch: &HubScratch, goal: &End) -> Option<(Length, Meeting)> {
        let (start, moves) = (&scratch.start, self.moves);
        let mut best = self.best_hub(scratch, goal);
        if self.contracted_count() > 0 {
            for (goal_way, way) in goal.ways.iter().enumerate() {
                if let Some(start_way) = scratch.climbs[0].place_in(start, way.rank)
                    && start.ways[start_way].length + way.length < best.0
                {
                    best = (
                        start.ways[start_way].length + way.length,
                        Meeting::Corner { start_way, goal_way },
                    );
                }
            }
        }
        for &origin in &start.sheltered {
            let length = STRAIGHT + moves.span(origin, goal.cell);
            if length < best.0 && self.jumps.sees(origin, goal.cell, moves) {
                best = (length, Meeting::Goal { origin });
            }
        }
        for (origin, to_origin) in goal.origins() {
            for (start_way, way) in start.ways.iter().enumerate() {
                let Last::Sight { gate, .. } = way.last else { break };
                let length = || way.length + moves.span(gate.cell, origin) + to_origin;
                if gate.may_be_seen_from(origin, moves)
                    && length() < best.0
                    && self.jumps.sees(origin, gate.cell, moves)
                {
                    best = (length(), Meeting::Gate { start_way, gate: gate.cell, origin });
                }
            }
        }
        (best.0 < self.horizon).then_some(best)
    }

    /// The best meeting at a hub. Its length is past the horizon if there is none.
    #[inline]
    fn best_hub(&self, scratch: &HubScratch, goal: &End) -> (Length, Meeting) {
        let (mut best, mut goal_way) = (u64::MAX, 0);
        for (place, way) in goal.ways.iter().enumerate() {
            let through =
                |&entry: &u64| (scratch.to_hubs[(entry & HUB_MASK) as usize] & !HUB_MASK) + entry;
            let least_of = |[a, b, c, d]: &[u64; CHUNK]| {
                through(a).min(through(b)).min(through(c).min(through(d)))
            };
            let least = self.label_of(way).iter().map(least_of).fold(u64::MAX, u64::min);
            let total = least.saturating_add(way.length.min(self.horizon) << HUB_BITS);
            (best, goal_way) = select_unpredictable(total < best, (total, place), (best, goal_way));
        }
        (
            (best >> HUB_BITS) - scratch.base,
            Meeting::Hub { hub: (best & HUB_MASK) as usize, goal_way },
        )
    }
}
