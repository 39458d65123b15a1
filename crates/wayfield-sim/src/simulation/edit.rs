//! Edits of the map under the bots' feet.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use wayfield::{Cell, Changes, EditError, Editor};

use super::{Simulation, walkers::Walkers};
use crate::{Event, compass::after};

impl Simulation {
    /// Changes the map between two ticks, as [`Finder::edit`](wayfield::Finder::edit) does. The
    /// next [`step`](Self::step) reports what that did to the bots.
    ///
    /// Only the bots whose routes it spoils take new ones. A bot whose goal is cut off or walled is
    /// [stranded](Event::Stranded) until a way opens. A bot whose own cell becomes a wall is
    /// [displaced](Event::Displaced) at once, or [removed](Event::Removed) if there is no room.
    ///
    /// ```
    /// use wayfield_sim::{Event, Settings, Simulation};
    ///
    /// let mut sim = Simulation::new(".....".parse()?, Settings::seeded(7));
    /// let (bot, goal) = (sim.spawn((0, 0))?, (4, 0).into());
    /// sim.set_goal(bot, goal)?;
    /// sim.edit(|map| map.block((2, 0)))?;
    /// assert_eq!(sim.step(), [Event::Stranded { bot, goal }]);
    /// sim.edit(|map| map.clear((2, 0)))?;
    /// assert_eq!(sim.step(), [Event::Resumed { bot, goal }]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit(
        &mut self,
        changes: impl FnOnce(&mut Editor) -> Result<(), EditError>,
    ) -> Result<Changes, EditError> {
        let changes = self.map.edit(changes)?;
        if changes.is_empty() {
            return Ok(changes);
        }
        self.rescue(&changes);
        for index in 0..self.run.roster.ids.len() {
            self.check_way(index);
        }
        let (finder, roster) = (&self.map.finder, &mut self.run.roster);
        let mut rerouted = match &mut self.walkers {
            Walkers::Crowd(crowd) => crowd.repair(finder.grid(), &Vec::from_iter(changes.cells())),
            Walkers::Loners(loners) => {
                loners.repair((finder, self.run.settings.moves), &changes, &roster.positions)
            }
        };
        rerouted.sort_unstable();
        for index in rerouted {
            roster.trips[index].is_disturbed = true;
            self.run.news.push(Event::Rerouted { bot: roster.ids[index] });
        }
        Ok(changes)
    }

    /// Takes the bots off the cells that became wall.
    fn rescue(&mut self, changes: &Changes) {
        let flipped =
            FxHashSet::from_iter(changes.blocked().iter().chain(changes.cleared()).copied());
        let mut hopeless = FxHashSet::default();
        // Backwards, since a removal moves the last bot.
        for index in (0..self.run.roster.ids.len()).rev() {
            let (bot, from) = (self.run.roster.ids[index], self.run.roster.positions[index]);
            if self.map.finder.grid().is_walkable(from) {
                continue;
            }
            if let Some(to) = self.refuge(from, &flipped, &mut hopeless) {
                let roster = &mut self.run.roster;
                (roster.positions[index], roster.previous[index]) = (to, to);
                roster.trips[index].is_disturbed = true;
                self.walkers.relocate(index, to);
                self.run.news.push(Event::Displaced { bot, from, to });
            } else {
                self.remove_at(index);
                self.run.news.push(Event::Removed { bot, from });
            }
        }
    }

    /// The free floor cell nearest to `from` over what was floor before the edit. If there is
    /// none, the cells that were searched join `hopeless`.
    fn refuge(
        &self,
        from: Cell,
        flipped: &FxHashSet<Cell>,
        hopeless: &mut FxHashSet<Cell>,
    ) -> Option<Cell> {
        if hopeless.contains(&from) {
            return None;
        }
        let grid = self.map.finder.grid();
        let was_floor = |cell: &Cell| grid.is_walkable(*cell) != flipped.contains(cell);
        let (mut seen, mut queue) = (FxHashSet::from_iter([from]), VecDeque::from([from]));
        while let Some(cell) = queue.pop_front() {
            if grid.is_walkable(cell) && self.walkers.blocker(cell).is_none() {
                return Some(cell);
            }
            let neighbours = [0, 2, 4, 6].map(|step| after(cell, step));
            queue.extend(
                neighbours.into_iter().filter(|next| was_floor(next) && seen.insert(*next)),
            );
        }
        hopeless.extend(seen);
        None
    }

    /// Strands the bot at `index`, or sends it on, as the map now allows.
    fn check_way(&mut self, index: usize) {
        let roster = &mut self.run.roster;
        let Some(goal) = roster.goals[index] else { return self.renew_goal(index) };
        let is_open = self.map.finder.connected(roster.positions[index], goal);
        let (bot, trip) = (roster.ids[index], &mut roster.trips[index]);
        if trip.is_stranded == is_open {
            (trip.is_stranded, trip.is_disturbed) = (!is_open, true);
            self.walkers.set_goal(index, is_open.then_some(goal));
            let event =
                if is_open { Event::Resumed { bot, goal } } else { Event::Stranded { bot, goal } };
            self.run.news.push(event);
        }
    }
}
