//! One tick of a run.

use wayfield::{Cell, Query};

use super::{Simulation, roster::Trip, walkers::Walkers};
use crate::{Event, compass::after, parallel};

/// The most trips that are set beside a shortest path in one tick.
const COMPARISONS: usize = 16;
/// Paths over cell costs are slow to find: one a tick on a map of this many cells, fewer on more.
const CELLS_A_WEIGHTED_COMPARISON: usize = 1 << 16;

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
        let super::Run { roster, visits, congestion, settings, .. } = &mut self.run;
        roster.previous.copy_from_slice(&roster.positions);
        let count =
            |count: &mut u32, happened: bool| *count = count.saturating_add(happened.into());
        match &mut self.walkers {
            Walkers::Crowd(crowd) => {
                crowd.propose(&[]);
                crowd.commit(|stride| {
                    roster.positions[stride.bot] = after(stride.from, stride.step);
                    count(&mut visits[stride.from], true);
                    if stride.is_held {
                        count(&mut congestion[stride.from], true);
                    }
                });
            }
            Walkers::Loners(loners) => {
                roster.positions.iter().for_each(|&cell| count(&mut visits[cell], true));
                loners.advance(&self.map.finder, settings.moves, &mut roster.positions);
            }
        }
    }

    fn measure_delays(&mut self, arrivals: &[usize]) {
        let (run, finder) = (&self.run, &self.map.finder);
        let is_free = |trip: Trip| matches!(self.walkers, Walkers::Loners(_)) && !trip.is_disturbed;
        let affordable = match finder.grid().costs() {
            None => COMPARISONS,
            Some(_) => {
                let pause = finder.grid().cell_count().div_ceil(CELLS_A_WEIGHTED_COMPARISON);
                usize::from(run.ticks.is_multiple_of(pause as u64))
            }
        };
        let shortest = |start: Cell, goal: Cell| {
            let path = finder.query(&Query::new(start, goal).moves(run.settings.moves)).ok()??;
            // A trip to the bot's own cell takes a tick too.
            Some((path.cells().len() as u64 - 1).max(1))
        };
        let compared = parallel::map(arrivals.len().min(affordable), |place| {
            let (trip, goal) =
                (run.roster.trips[arrivals[place]], run.roster.positions[arrivals[place]]);
            let ticks = run.ticks - trip.began;
            Some((ticks, if is_free(trip) { ticks } else { shortest(trip.start, goal)? }))
        });
        for (ticks, shortest) in compared.into_iter().flatten() {
            self.run.statistics.compare(ticks, shortest);
        }
    }
}
