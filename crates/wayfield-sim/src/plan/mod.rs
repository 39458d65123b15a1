//! One-off plans: every bot from its start to its goal, where it stays.

mod check;
mod distances;
mod improve;
mod schedule;
mod search;
mod timed;
mod timetable;

use std::collections::BTreeMap;

use thiserror::Error;
use wayfield::{Cell, Finder, Moves};

use crate::{PlanError, crowd::Crowd};
pub use schedule::Plan;
use schedule::Schedule;

/// Why there is no plan for trips that are sound in themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NoPlan {
    /// No path joins the start and the goal of this bot.
    #[error("no path leads from the start to the goal of bot {0}")]
    Unreachable(usize),
    /// It is proved that the bots in the area of this one cannot all reach their goals.
    #[error("there is no solution: the bots in the area of bot {0} cannot get past each other")]
    Deadlock(usize),
    /// The caller stopped the search. A plan may still exist.
    #[error("no plan was found in the time allowed")]
    OutOfTime,
    /// The search came to hold about 2 GB. A plan may still exist.
    #[error("no plan was found in the memory allowed")]
    OutOfMemory,
}

/// Plans how bots get from their starts to their goals with no collision.
///
/// Given time, it finds a plan whenever there is one, and otherwise proves that there is none.
/// It has no clock: it asks a callback, many times a second, whether to keep going.
///
/// ```
/// use std::time::{Duration, Instant};
/// use wayfield::{Finder, Moves};
/// use wayfield_sim::Planner;
///
/// let finder = Finder::new("..... ##.##".parse()?);
/// let (left, right) = ((0, 0).into(), (4, 0).into());
/// let planner = Planner::new(&finder).moves(Moves::Four);
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let in_time = || Instant::now() < deadline;
/// let mut plan = planner.solve(&[(left, right), (right, left)], in_time)??;
/// let mut rounds = 0..100;
/// planner.improve(&mut plan, || rounds.next().is_some());
/// assert_eq!(plan.ticks().last(), Some(vec![right, left]));
/// assert!(plan.sum_of_costs() >= planner.lower_bound(&plan));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Planner<'a> {
    finder: &'a Finder,
    moves: Moves,
    seed: u64,
}

impl<'a> Planner<'a> {
    /// A planner for eight-way bots on the map of `finder`.
    pub fn new(finder: &'a Finder) -> Self {
        Self { finder, moves: Moves::Eight, seed: 0 }
    }

    /// Sets the movement rule.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets the seed of the choices between equal moves.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A first plan for `trips`, each a start and a goal, or the reason that there is none.
    pub fn solve(
        &self,
        trips: &[(Cell, Cell)],
        keep_going: impl FnMut() -> bool,
    ) -> Result<Result<Plan, NoPlan>, PlanError> {
        check::trips(self.finder.grid(), trips)?;
        Ok(self.solve_areas(trips, keep_going))
    }

    /// Lowers the sum of costs of `plan` until `keep_going` says no or it meets the lower bound.
    /// Each call of `keep_going` allows one round, so a count of calls gives a repeatable result.
    ///
    /// # Panics
    /// If `plan` was made for another map or movement rule.
    pub fn improve(&self, plan: &mut Plan, keep_going: impl FnMut() -> bool) {
        assert!(plan.fits(self.finder.grid(), self.moves), "the plan is for another map or rule");
        improve::improve(self, plan, keep_going);
    }

    /// The sum of costs that the trips of `plan` would have if no bot were in another's way.
    pub fn lower_bound(&self, plan: &Plan) -> f64 {
        distances::least_costs(self, &plan.schedules).iter().sum()
    }

    /// Bots in different areas never meet, so each area is a smaller problem of its own.
    fn solve_areas(
        &self,
        trips: &[(Cell, Cell)],
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<Plan, NoPlan> {
        let mut areas = BTreeMap::<_, Vec<usize>>::new();
        for (bot, &(start, goal)) in trips.iter().enumerate() {
            if !self.finder.connected(start, goal) {
                return Err(NoPlan::Unreachable(bot));
            }
            areas.entry(self.finder.area(start)).or_default().push(bot);
        }
        let mut areas = Vec::from_iter(areas.into_values());
        areas.sort_by_key(|bots| (bots.len(), bots[0]));
        let grid = self.finder.grid();
        let trips_of = |bots: &[usize]| Vec::from_iter(bots.iter().map(|&bot| trips[bot]));
        if let Some(bots) =
            areas.iter().find(|bots| check::must_pass_in_corridor(grid, &trips_of(bots)))
        {
            return Err(NoPlan::Deadlock(bots[0]));
        }
        let mut crowd = Crowd::new(grid, self.moves, self.seed, true);
        let mut schedules = vec![Schedule::default(); trips.len()];
        for bots in areas {
            let found = search::solve(self, &mut crowd, &trips_of(&bots), &mut keep_going)?;
            let found = found.ok_or(NoPlan::Deadlock(bots[0]))?;
            bots.into_iter().zip(found).for_each(|(bot, schedule)| schedules[bot] = schedule);
        }
        Ok(Plan::new(grid, schedules))
    }
}
