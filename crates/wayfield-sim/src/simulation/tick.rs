//! One tick of a run.

use wayfield::{Cell, Query};

use super::{Run, Simulation, roster::Trip, walkers::Walkers};
use crate::{
    Event,
    crowd::Stride,
    parallel,
    prefetch::{AHEAD, prefetch},
};

/// A path takes time in proportion to the map's cells. In each tick, one trip on a map of this many
/// cells is set beside a shortest path; more on a smaller map, and fewer on a larger.
const CELLS_A_COMPARISON: u64 = 1 << 21;
/// The same for a map with cell costs, whose paths are slower to find.
const CELLS_A_WEIGHTED_COMPARISON: u64 = 1 << 16;

impl Simulation {
    /// Lets every bot take one step or wait, and tells what has happened since the last tick.
    pub fn step(&mut self) -> &[Event] {
        self.walk();
        self.run.ticks += 1;
        let roster = &self.run.roster;
        let has_arrived = |&index: &usize| roster.goals[index] == Some(roster.positions[index]);
        let arrivals: Vec<usize> = (0..roster.ids.len()).filter(has_arrived).collect();
        self.measure_delays(&arrivals);
        for index in arrivals {
            let roster = &self.run.roster;
            let (bot, goal) = (roster.ids[index], roster.positions[index]);
            let ticks = self.run.ticks - roster.trips[index].began;
            self.run.statistics.record(ticks);
            self.run.news.push(Event::Arrived { bot, goal, ticks });
            self.renew_goal(index);
        }
        self.events.clear();
        std::mem::swap(&mut self.events, &mut self.run.news);
        &self.events
    }

    fn walk(&mut self) {
        let run = &mut self.run;
        run.roster.previous.copy_from_slice(&run.roster.positions);
        match &mut self.walkers {
            Walkers::Crowd(crowd) => {
                crowd.propose(&[]);
                crowd.commit(|strides| run.witness(strides));
            }
            Walkers::Loners(loners) => {
                run.roster.positions.iter().for_each(|&cell| count(&mut run.visits[cell]));
                loners.advance(&mut self.map, run.settings.moves, &mut run.roster.positions);
            }
        }
    }

    fn measure_delays(&mut self, arrivals: &[usize]) {
        let (run, finder) = (&self.run, &self.map.finder);
        let is_free = |trip: Trip| matches!(self.walkers, Walkers::Loners(_)) && !trip.is_disturbed;
        let is_weighted = finder.grid().costs().is_some();
        let budget = if is_weighted { CELLS_A_WEIGHTED_COMPARISON } else { CELLS_A_COMPARISON };
        let earned = |ticks: u64| ticks * budget / finder.grid().cell_count() as u64;
        let affordable = (earned(run.ticks) - run.comparisons) as usize;
        let shortest = |start: Cell, goal: Cell| {
            let path = finder.query(&Query::new(start, goal).moves(run.settings.moves)).ok()??;
            // A trip to the bot's own cell takes a tick too.
            Some((path.cells().len() as u64 - 1).max(1))
        };
        let sample = &arrivals[..arrivals.len().min(affordable)];
        let compared = parallel::map_in_pieces(sample, self.map.paths_a_task(), |&index| {
            let (trip, goal) = (run.roster.trips[index], run.roster.positions[index]);
            let ticks = run.ticks - trip.began;
            Some((ticks, if is_free(trip) { ticks } else { shortest(trip.start, goal)? }))
        });
        self.run.comparisons += compared.len() as u64;
        for (ticks, shortest) in compared.into_iter().flatten() {
            self.run.statistics.compare(ticks, shortest);
        }
    }
}

impl Run {
    fn witness(&mut self, strides: &[Stride]) {
        for (place, stride) in strides.iter().enumerate() {
            if let Some(later) = strides.get(place + AHEAD) {
                prefetch(&self.roster.positions, later.bot as usize);
                prefetch(self.visits.values(), self.visits.index_of(later.from));
            }
            self.roster.positions[stride.bot as usize] = stride.to;
            count(&mut self.visits[stride.from]);
            if stride.is_held {
                count(&mut self.congestion[stride.from]);
            }
        }
    }
}

#[inline]
fn count(counter: &mut u32) {
    *counter = counter.saturating_add(1);
}
