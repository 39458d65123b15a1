//! Improving a plan by large neighbourhood search.
//!
//! Each round takes a delayed bot and a few that are in its way out of the plan, and plans them
//! again one by one around all the others. The result is kept unless it is dearer.

use rand::Rng;
use wayfield::Grid;
use wayfield_gen::random::{Stream, stream};

use super::{
    Plan, Planner,
    distances::{Distances, least_costs},
    schedule::Schedule,
    timed::TimedSearch,
    timetable::Timetable,
};
use crate::compass::{after, steps_in};

/// How many bots a round may take out; it draws one of these.
const GROUP_SIZES: [usize; 6] = [1, 1, 2, 3, 4, 8];
/// Sums of costs that differ by less than this part are equal.
const TOLERANCE: f64 = 1e-9;

struct Improver<'a> {
    grid: &'a Grid,
    schedules: Vec<Schedule>,
    costs: Vec<f64>,
    least_costs: Vec<f64>,
    table: Timetable,
    distances: Distances<'a>,
    search: TimedSearch,
    random: Stream,
}

pub fn improve(planner: &Planner, plan: &mut Plan, mut keep_going: impl FnMut() -> bool) {
    let (grid, schedules) = (planner.finder.grid(), std::mem::take(&mut plan.schedules));
    let mut improver = Improver {
        grid,
        costs: schedules.iter().map(|schedule| schedule.cost(grid)).collect(),
        least_costs: least_costs(planner, &schedules),
        table: Timetable::new(grid.bounds(), &schedules),
        distances: Distances::new(grid, planner.moves),
        search: TimedSearch::default(),
        random: stream(planner.seed, "improve", plan.sum_of_costs().to_bits()),
        schedules,
    };
    while let Some(bot) = improver.draw_delayed()
        && keep_going()
    {
        let size = GROUP_SIZES[improver.draw(GROUP_SIZES.len())];
        let group = improver.group_around(bot, size);
        improver.replan(&group);
    }
    *plan = Plan::new(grid, improver.schedules);
}

impl Improver<'_> {
    fn draw(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    fn delay(&self, bot: usize) -> f64 {
        (self.costs[bot] - self.least_costs[bot] * (1.0 + TOLERANCE)).max(0.0)
    }

    /// A delayed bot, each as likely as its delay is long.
    fn draw_delayed(&mut self) -> Option<usize> {
        let total: f64 = (0..self.costs.len()).map(|bot| self.delay(bot)).sum();
        let mut left = self.random.random::<f64>() * total;
        (0..self.costs.len()).find(|&bot| {
            left -= self.delay(bot);
            left < 0.0
        })
    }

    /// `bot` and up to `size - 1` of those in its way: the last to cross its goal, and then some
    /// that it would meet on a shortest path.
    fn group_around(&mut self, bot: usize, size: usize) -> Vec<usize> {
        let mut group = vec![bot];
        if size == 1 {
            return group;
        }
        let (mut met, ticks) = self.meetings(bot);
        let stays = self.table.at(self.schedules[bot].goal).iter().rev();
        let late =
            Vec::from_iter(stays.take_while(|stay| stay.until >= ticks).map(|stay| stay.bot));
        let mut late = late.into_iter();
        let draw_met = |improver: &mut Self, met: &mut Vec<u32>| {
            (!met.is_empty()).then(|| met.swap_remove(improver.draw(met.len())))
        };
        while group.len() < size
            && let Some(other) = late.next().or_else(|| draw_met(self, &mut met))
        {
            if !group.contains(&(other as usize)) {
                group.push(other as usize);
            }
        }
        // Now and then the others choose first, which gets the search out of a rut.
        if self.draw(4) == 0 {
            let place = self.draw(group.len());
            group.swap(0, place);
        }
        group
    }

    /// The bots that `bot` would run into on a random shortest path, and the ticks of that path.
    fn meetings(&mut self, bot: usize) -> (Vec<u32>, u32) {
        let Schedule { start, goal, ref moves } = self.schedules[bot];
        let (mut cell, mut tick, most_ticks) = (start, 0, 2 * moves.len() as u32);
        let mut met = Vec::new();
        self.distances.begin(&self.schedules[bot]);
        while cell != goal && tick < most_ticks {
            let steps = steps_in(self.distances.exits(cell)).map(|step| {
                let next = after(cell, step);
                let cost = self.distances.cost_from(next) + self.grid.cost(next);
                (cost.to_bits(), self.random.random::<u32>(), step)
            });
            let Some((.., step)) = steps.min() else { break };
            met.extend(self.table.met_halfway(cell, step, tick));
            (cell, tick) = (after(cell, step), tick + 1);
            met.extend(self.table.during(cell, tick).map(|stay| stay.bot));
        }
        (met, tick)
    }

    fn replan(&mut self, group: &[usize]) {
        group.iter().for_each(|&bot| self.table.remove(bot, &self.schedules[bot]));
        let mut slack: f64 = group.iter().map(|&bot| self.costs[bot] - self.least_costs[bot]).sum();
        let mut planned = Vec::new();
        for &bot in group {
            let (old, budget) = (&self.schedules[bot], self.least_costs[bot] + slack);
            let found =
                self.search.find((self.grid, &self.table), &mut self.distances, old, budget);
            let Some(schedule) = found else { break };
            slack = budget - schedule.cost(self.grid);
            self.table.insert(bot, &schedule);
            planned.push((bot, schedule));
        }
        if planned.len() == group.len() {
            for (bot, schedule) in planned {
                (self.costs[bot], self.schedules[bot]) = (schedule.cost(self.grid), schedule);
            }
        } else {
            planned.iter().for_each(|(bot, schedule)| self.table.remove(*bot, schedule));
            group.iter().for_each(|&bot| self.table.insert(bot, &self.schedules[bot]));
        }
    }
}
