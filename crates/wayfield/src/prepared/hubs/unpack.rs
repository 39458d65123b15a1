//! Turns a meeting into the cells at which its path bends.

use std::hint::select_unpredictable;

use super::{
    CHUNK, HUB_BITS, HUB_MASK, HubScratch, Hubs, NONE,
    ends::{End, Last},
    hop::Hop,
    meeting::Meeting,
};
use crate::{Cell, moves::Length, path::bend};

impl Hubs {
    /// Leaves the bends of a shortest path in `bends`, and returns its length.
    #[inline]
    pub fn route(
        &self,
        start: Cell,
        goal: Cell,
        scratch: &mut HubScratch,
        bends: &mut Vec<Cell>,
    ) -> Option<Length> {
        let (length, meeting) = self.meet(start, goal, scratch)?;
        self.list_hops(meeting, goal, scratch);
        let [from_start, from_goal, spare] = &mut scratch.hops;
        bends.clear();
        self.push_bends(start, from_start, spare, bends);
        let goal_half = bends.len();
        self.push_bends(goal, from_goal, spare, bends);
        bends[goal_half..].reverse();
        Some(length)
    }

    /// Lists the hops from each end to the meeting.
    #[inline]
    fn list_hops(&self, meeting: Meeting, goal_cell: Cell, scratch: &mut HubScratch) {
        let HubScratch { start, goal, hops: [from_start, from_goal, _], to_hubs, base, .. } =
            scratch;
        from_start.clear();
        from_goal.clear();
        match meeting {
            Meeting::Goal { origin } => from_start.extend(self.sight(origin, goal_cell)),
            Meeting::Gate { start_way, gate, origin } => {
                self.push_way(start, start_way, from_start);
                from_goal.extend(self.sight(origin, gate));
            }
            Meeting::Corner { start_way, goal_way } => {
                self.push_way(start, start_way, from_start);
                self.push_way(goal, goal_way, from_goal);
            }
            Meeting::Hub { hub, goal_way } => {
                let (start_way, start_branch) =
                    self.way_noted(start, hub, to_hubs[hub] - (*base << HUB_BITS));
                let (goal_branch, _) =
                    self.find_hub(goal, goal_way, hub).expect("the hub came from this label");
                self.push_way(start, start_way, from_start);
                self.push_branch(start_branch, from_start);
                self.push_way(goal, goal_way, from_goal);
                self.push_branch(goal_branch, from_goal);
            }
        }
    }

    /// The way that gave the distance `noted` for `hub`, and its branch in the hub's tree.
    fn way_noted(&self, start: &End, hub: usize, noted: u64) -> (usize, u32) {
        // Only the low bits of the way's place were noted.
        let mut places = ((noted & HUB_MASK) as usize..start.ways.len()).step_by(1 << HUB_BITS);
        let way_at = |place| {
            let (branch, length) = self.find_hub(start, place, hub)?;
            (length == noted >> HUB_BITS).then_some((place, branch))
        };
        places.find_map(way_at).expect("one of the start's ways noted this distance")
    }

    /// The branch for `hub` in the label of a way, and the end's distance to the hub.
    #[inline]
    fn find_hub(&self, end: &End, place: usize, hub: usize) -> Option<(u32, u64)> {
        let way = &end.ways[place];
        let entries = self.label_of(way).as_flattened();
        let found = entries.iter().position(|entry| entry & HUB_MASK == hub as u64)?;
        let branch = self.tables.branches.as_flattened()[way.label.first as usize * CHUNK + found];
        Some((branch, way.length + (entries[found] >> HUB_BITS)))
    }

    #[inline]
    fn sight(&self, origin: Cell, seen: Cell) -> [Hop; 2] {
        [origin, seen].map(|cell| Hop::plain(cell, true, self.columns))
    }

    fn push_way(&self, end: &End, place: usize, hops: &mut Vec<Hop>) {
        match end.ways[place].last {
            Last::Sight { origin, gate } => hops.extend(self.sight(origin, gate.cell)),
            Last::Hop { from, hop } => {
                self.push_way(end, from as usize, hops);
                hops.push(hop);
            }
        }
    }

    #[inline]
    fn push_branch(&self, branch: u32, hops: &mut Vec<Hop>) {
        let mut branch = self.tables.trees[branch as usize];
        while branch.parent != NONE {
            hops.push(branch.hop);
            branch = self.tables.trees[branch.parent as usize];
        }
    }

    #[inline]
    fn push_bends(
        &self,
        mut at: Cell,
        hops: &mut Vec<Hop>,
        spare: &mut Vec<Hop>,
        bends: &mut Vec<Cell>,
    ) {
        while !self.tables.shortcuts.is_empty() && self.halve_shortcuts(hops, spare) {}
        bends.push(at);
        bends.extend(hops.iter().flat_map(|hop| {
            let (to, spine_first) = hop.as_plain(self.columns);
            [bend(std::mem::replace(&mut at, to), to, self.moves, spine_first), to]
        }));
    }

    /// Replaces each shortcut by its two hops, and returns whether there was one. A level at a time
    /// and with no branch, so that the cache misses overlap, as they would not in a recursion.
    fn halve_shortcuts(&self, hops: &mut Vec<Hop>, spare: &mut Vec<Hop>) -> bool {
        spare.resize(spare.len().max(2 * hops.len()), Hop::default());
        let mut count = 0;
        for &hop in hops.iter() {
            let (is_shortcut, place) = (hop.is_shortcut(), hop.as_shortcut());
            let halves = self.tables.shortcuts[select_unpredictable(is_shortcut, place, 0)];
            spare[count..][..2].copy_from_slice(&select_unpredictable(
                is_shortcut,
                halves,
                [hop; 2],
            ));
            count += 1 + usize::from(is_shortcut);
        }
        let grew = count > hops.len();
        hops.clear();
        hops.extend_from_slice(&spare[..count]);
        grew
    }
}
