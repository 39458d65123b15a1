//! Endless runs: the bots, the orders that they take, and what can be read of them.

mod draw;
mod edit;
mod roster;
mod save;
mod tick;
mod walkers;

use std::fmt;

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Finder, Grid, Layer};

use crate::{BotId, Event, Settings, SimError, Statistics, map::Map};
use roster::{Roster, Trip};
use walkers::Walkers;

/// A map and the bots on it, which take a step a tick for as long as they are told to.
///
/// [`bots`](Self::bots), [`positions`](Self::positions) and [`goals`](Self::goals) list the bots
/// in one order: that of their spawning, until a removal gives the last bot the place of another.
///
/// ```
/// use wayfield_sim::{Settings, Simulation};
///
/// let mut sim = Simulation::new(wayfield::Grid::new(16, 16)?, Settings::seeded(7));
/// for _ in 0..20 {
///     sim.spawn_anywhere()?;
/// }
/// while sim.goals_reached() < 100 {
///     sim.step();
/// }
/// assert_eq!(sim.positions().len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    map: Map,
    run: Run,
    walkers: Walkers,
    /// What the last tick reported.
    events: Vec<Event>,
}

/// All of a run but its map and the bots' way-finding.
#[derive(Serialize, Deserialize)]
struct Run {
    settings: Settings,
    roster: Roster,
    ticks: u64,
    /// How many goals have been taken in turn from a list.
    goals_dealt: u64,
    /// How many trips have been set beside a shortest path.
    comparisons: u64,
    /// What the next tick will report.
    news: Vec<Event>,
    statistics: Statistics,
    #[serde(with = "crate::sparse")]
    visits: Layer<u32>,
    #[serde(with = "crate::sparse")]
    congestion: Layer<u32>,
}

impl Simulation {
    /// A simulation with no bots yet. It builds a [`finder`](Self::finder) of its own, so that a
    /// run depends only on the map, the settings and the orders.
    pub fn new(grid: Grid, settings: Settings) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let counts = || Layer::filled(width, height, 0);
        Self {
            walkers: Walkers::new(&grid, &settings),
            map: Map::new(grid, settings.moves),
            run: Run {
                settings,
                roster: Roster::default(),
                ticks: 0,
                goals_dealt: 0,
                comparisons: 0,
                news: Vec::new(),
                statistics: Statistics::default(),
                visits: counts(),
                congestion: counts(),
            },
            events: Vec::new(),
        }
    }

    /// Adds a bot at `start`.
    pub fn spawn(&mut self, start: impl Into<Cell>) -> Result<BotId, SimError> {
        let cell = self.floor(start.into())?;
        if let Some(index) = self.walkers.blocker(cell) {
            return Err(SimError::Occupied { cell, bot: self.bots()[index] });
        }
        let index = self.run.roster.add(cell);
        self.walkers.add(cell);
        self.renew_goal(index);
        Ok(self.bots()[index])
    }

    /// Adds a bot on a random free cell from which it can go somewhere.
    pub fn spawn_anywhere(&mut self) -> Result<BotId, SimError> {
        self.spawn(self.draw_start()?)
    }

    /// Takes `bot` off the map. The last bot takes its place in the lists.
    pub fn remove(&mut self, bot: BotId) -> Result<(), SimError> {
        self.remove_at(self.find(bot)?);
        Ok(())
    }

    /// Removes all but the first `count` bots.
    pub fn truncate(&mut self, count: usize) {
        (count..self.bots().len()).rev().for_each(|index| self.remove_at(index));
    }

    /// Sends `bot` to `goal` from the next tick on. Any number of bots may have one goal.
    pub fn set_goal(&mut self, bot: BotId, goal: impl Into<Cell>) -> Result<(), SimError> {
        let (index, goal) = (self.find(bot)?, self.floor(goal.into())?);
        if self.goals()[index] != Some(goal) {
            self.send(index, Some(goal));
        }
        Ok(())
    }

    /// Drops the goal of `bot`, which then does as [`Goals`](crate::Goals) says.
    pub fn clear_goal(&mut self, bot: BotId) -> Result<(), SimError> {
        self.renew_goal(self.find(bot)?);
        Ok(())
    }

    /// The bots.
    pub fn bots(&self) -> &[BotId] {
        &self.run.roster.ids
    }

    /// The place of `bot` in the lists, unless it was removed.
    pub fn index_of(&self, bot: BotId) -> Option<usize> {
        self.run.roster.index_of(bot)
    }

    /// Where each bot stands.
    pub fn positions(&self) -> &[Cell] {
        &self.run.roster.positions
    }

    /// Where each bot stood before the last tick: the same cell or a neighbour.
    pub fn previous_positions(&self) -> &[Cell] {
        &self.run.roster.previous
    }

    /// Where each bot was when `fraction` of the last tick had passed, as `[x, y]` in cells.
    pub fn interpolated(&self, fraction: f32) -> impl ExactSizeIterator<Item = [f32; 2]> {
        let mix = move |from: u16, to: u16| {
            f32::from(from) + (f32::from(to) - f32::from(from)) * fraction
        };
        let steps = self.previous_positions().iter().zip(self.positions());
        steps.map(move |(from, to)| [mix(from.x, to.x), mix(from.y, to.y)])
    }

    /// Where each bot is going.
    pub fn goals(&self) -> &[Option<Cell>] {
        &self.run.roster.goals
    }

    /// Whether `bot` has a goal that no path leads to.
    pub fn is_stranded(&self, bot: BotId) -> Result<bool, SimError> {
        Ok(self.run.roster.trips[self.find(bot)?].is_stranded)
    }

    /// The cells that `bot` means to walk, from its own to its goal, if nobody gets in its way.
    /// A bot that is stranded or has no goal has only its own.
    pub fn route(&self, bot: BotId) -> Result<Vec<Cell>, SimError> {
        let (index, moves) = (self.find(bot)?, self.run.settings.moves);
        Ok(match &self.walkers {
            Walkers::Crowd(crowd) => crowd.preview(index),
            Walkers::Loners(loners) => {
                loners.preview(self.finder(), moves, index, self.positions()[index])
            }
        })
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.run.ticks
    }

    /// The number of arrivals so far.
    pub fn goals_reached(&self) -> u64 {
        self.run.statistics.trips()
    }

    /// The times and delays of the trips so far.
    pub fn statistics(&self) -> &Statistics {
        &self.run.statistics
    }

    /// For each cell, the ticks that bots have begun on it.
    pub fn visits(&self) -> &Layer<u32> {
        &self.run.visits
    }

    /// For each cell, the ticks in which a bot on it was held up or pushed off its way.
    pub fn congestion(&self) -> &Layer<u32> {
        &self.run.congestion
    }

    /// Starts the statistics, the visits and the congestion afresh, as after a warm-up.
    pub fn reset_statistics(&mut self) {
        self.run.statistics = Statistics::default();
        self.run.visits.values_mut().fill(0);
        self.run.congestion.values_mut().fill(0);
    }

    /// The rules of the run.
    pub fn settings(&self) -> &Settings {
        &self.run.settings
    }

    /// The finder, and through it the map.
    pub fn finder(&self) -> &Finder {
        &self.map.finder
    }

    fn find(&self, bot: BotId) -> Result<usize, SimError> {
        self.index_of(bot).ok_or(SimError::NoSuchBot(bot))
    }

    fn floor(&self, cell: Cell) -> Result<Cell, SimError> {
        if self.finder().grid().is_walkable(cell) {
            Ok(cell)
        } else {
            Err(SimError::NotFloor(cell))
        }
    }

    fn remove_at(&mut self, index: usize) {
        self.run.roster.swap_remove(index);
        self.walkers.swap_remove(index);
    }

    fn renew_goal(&mut self, index: usize) {
        let goal = self.draw_goal(index);
        self.send(index, goal);
    }

    fn send(&mut self, index: usize, goal: Option<Cell>) {
        let roster = &mut self.run.roster;
        let (start, trip) = (roster.positions[index], &mut roster.trips[index]);
        let reachable = goal.filter(|&goal| self.map.finder.connected(start, goal));
        let is_stranded = reachable != goal;
        *trip = Trip { start, began: self.run.ticks, is_stranded, is_disturbed: false, ..*trip };
        roster.goals[index] = goal;
        self.walkers.set_goal(index, reachable);
        if let Some(goal) = goal.filter(|_| is_stranded) {
            self.run.news.push(Event::Stranded { bot: roster.ids[index], goal });
        }
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("map", &self.finder().grid().bounds())
            .field("bots", &self.bots().len())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
