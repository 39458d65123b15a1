//! A depth-first search over the places of all bots, in the manner of LaCAM.
//!
//! The crowd's own tick proposes what comes next, and is nearly always taken. When it leads
//! somewhere known, it is asked again with the moves of ever more bots fixed. In the end that tries
//! every move of every bot, which is what makes the search complete.

use rustc_hash::FxHashMap;
use wayfield::Cell;
use wayfield_gen::random::scramble;

use super::{NoPlan, Planner, schedule::Schedule};
use crate::{
    compass::{Move, STAY, after, exits, opposite, steps_in},
    crowd::Crowd,
};

/// The proposals that are tried from one state before any move is fixed.
const FREE_ATTEMPTS: u64 = 2;
/// How often they may lead back to one state: bots that pass in a corridor retrace their steps.
const MOST_VISITS: u8 = 8;
const MOST_BYTES: usize = 1 << 30;

/// A state on the way from the start to the present one.
struct Frame {
    /// Where the steps that led to it begin in the list of all steps.
    first_step: usize,
    /// The proposals that have been tried from it.
    attempts: u64,
    /// Whether the state was new. Only then are moves fixed from it.
    is_first_visit: bool,
}

struct Search<'a> {
    planner: &'a Planner<'a>,
    crowd: &'a mut Crowd,
    trips: &'a [(Cell, Cell)],
    positions: Vec<Cell>,
    /// The bots that are not on their goals.
    astray: usize,
    hash: u64,
    /// How often each state, known by its hash, has been entered.
    visits: FxHashMap<u64, u8>,
    frames: Vec<Frame>,
    /// Each is a bot's number above three bits for its step.
    steps: Vec<u32>,
}

/// The schedules for `trips`, or `None` if there are none. The crowd is empty before and after.
pub fn solve(
    planner: &Planner,
    crowd: &mut Crowd,
    trips: &[(Cell, Cell)],
    keep_going: impl FnMut() -> bool,
) -> Result<Option<Vec<Schedule>>, NoPlan> {
    for (bot, &(start, goal)) in trips.iter().enumerate() {
        crowd.add(start);
        crowd.set_goal(bot, Some(goal));
    }
    let mut search = Search {
        planner,
        crowd,
        trips,
        positions: trips.iter().map(|trip| trip.0).collect(),
        astray: trips.iter().filter(|(start, goal)| start != goal).count(),
        hash: 0,
        visits: FxHashMap::from_iter([(0, 1)]),
        frames: vec![Frame { first_step: 0, attempts: 0, is_first_visit: true }],
        steps: Vec::new(),
    };
    let schedules = search.run(keep_going)?.then(|| search.schedules());
    (0..trips.len()).rev().for_each(|bot| crowd.swap_remove(bot));
    Ok(schedules)
}

/// What the step of a bot from `cell` does to the hash of the state.
fn hash_change((bot, cell, step): (usize, Cell, Move)) -> u64 {
    let hash =
        |cell: Cell| scramble((bot as u64) << 32 | u64::from(cell.y) << 16 | u64::from(cell.x));
    hash(cell) ^ hash(after(cell, step))
}

fn unpack(step: u32) -> (usize, Move) {
    ((step >> 3) as usize, (step & 7) as Move)
}

impl Search<'_> {
    /// Whether all bots get to their goals.
    fn run(&mut self, mut keep_going: impl FnMut() -> bool) -> Result<bool, NoPlan> {
        while self.astray > 0 {
            let Some(frame) = self.frames.last_mut() else { return Ok(false) };
            let (attempt, is_first_visit) = (frame.attempts, frame.is_first_visit);
            frame.attempts += 1;
            if !keep_going() {
                return Err(NoPlan::OutOfTime);
            }
            if 4 * self.steps.len() + 32 * (self.visits.len() + self.frames.len()) > MOST_BYTES {
                return Err(NoPlan::OutOfMemory);
            }
            let fixed = match attempt.checked_sub(FREE_ATTEMPTS) {
                None => Some(Vec::new()),
                Some(number) => is_first_visit.then(|| self.fixed_moves(number)).flatten(),
            };
            match fixed {
                Some(fixed) => self.attempt(&fixed),
                None => self.retreat(),
            }
        }
        Ok(true)
    }

    fn attempt(&mut self, fixed: &[(usize, Move)]) {
        if !self.crowd.propose(fixed) {
            return self.crowd.cancel();
        }
        let hash = self.crowd.proposed_steps().map(hash_change).fold(self.hash, |a, b| a ^ b);
        let visits = self.visits.entry(hash).or_default();
        if *visits >= if fixed.is_empty() { MOST_VISITS } else { 1 } {
            return self.crowd.cancel();
        }
        (*visits, self.hash) = (*visits + 1, hash);
        let first_step = self.steps.len();
        self.frames.push(Frame { first_step, attempts: 0, is_first_visit: *visits == 1 });
        self.steps
            .extend(self.crowd.proposed_steps().map(|(bot, _, step)| (bot << 3 | step) as u32));
        self.crowd.commit(|_| {});
        for index in first_step..self.steps.len() {
            self.shift(unpack(self.steps[index]));
        }
    }

    /// Goes back to the state before the present one.
    fn retreat(&mut self) {
        let first_step = self.frames.pop().map_or(0, |frame| frame.first_step);
        let undo = |step: u32| (unpack(step).0, opposite(unpack(step).1));
        let steps = Vec::from_iter(self.steps.drain(first_step..).map(undo));
        self.crowd.dictate(steps.iter().copied());
        for (bot, step) in steps {
            self.hash ^= hash_change((bot, self.positions[bot], step));
            self.shift((bot, step));
        }
    }

    fn shift(&mut self, (bot, step): (usize, Move)) {
        let (position, goal) = (&mut self.positions[bot], self.trips[bot].1);
        self.astray += usize::from(*position == goal);
        *position = after(*position, step);
        self.astray -= usize::from(*position == goal);
    }

    /// The set of fixed moves with this number, or `None` if there are fewer. The sets fix one bot
    /// in each way, then two, and so on; the bots that are not on their goals come first.
    fn fixed_moves(&self, mut number: u64) -> Option<Vec<(usize, Move)>> {
        let count = self.trips.len();
        let shuffle = |bot: usize| scramble(self.hash ^ bot as u64);
        let is_astray = |&bot: &usize| self.positions[bot] != self.trips[bot].1;
        let mut astray = Vec::from_iter((0..count).filter(is_astray));
        astray.sort_by_cached_key(|&bot| shuffle(bot));
        let (mut options, mut sets) = (Vec::new(), 1u64);
        for bot in astray.into_iter().chain((0..count).filter(|bot| !is_astray(bot))) {
            let exits = exits(self.planner.finder.grid(), self.planner.moves, self.positions[bot]);
            let mut moves = Vec::from_iter(steps_in(exits).chain([STAY]));
            moves.sort_by_key(|&step| scramble(shuffle(bot) ^ step as u64));
            sets = sets.saturating_mul(moves.len() as u64);
            options.push((bot, moves));
            if number < sets {
                let digit = |(bot, moves): (usize, Vec<Move>)| {
                    let step = moves[(number % moves.len() as u64) as usize];
                    number /= moves.len() as u64;
                    (bot, step)
                };
                return Some(options.into_iter().map(digit).collect());
            }
            number -= sets;
        }
        None
    }

    fn schedules(&self) -> Vec<Schedule> {
        let idle = |&(start, goal): &(Cell, Cell)| Schedule { start, goal, moves: Vec::new() };
        let mut schedules = Vec::from_iter(self.trips.iter().map(idle));
        let ends =
            self.frames.iter().skip(1).map(|frame| frame.first_step).chain([self.steps.len()]);
        let ticks =
            self.frames.iter().zip(ends).map(|(frame, end)| &self.steps[frame.first_step..end]);
        for (tick, steps) in ticks.filter(|steps| !steps.is_empty()).enumerate() {
            for (bot, step) in steps.iter().copied().map(unpack) {
                schedules[bot].push(tick, step);
            }
        }
        schedules
    }
}
