//! One leg of a journey: chooses where it may end, and the search that gets there.

use std::{mem, slice};

use super::Journey;
use crate::{
    Cell, Finder, Observer, Query, Rect, Scratch, Strategy,
    areas::Nearest,
    moves::{Length, STRAIGHT},
    search::{Ending, Flooded, Pace, Task, fewest_turns, turns},
    sight,
};

/// Up to this many ends are tried one by one, which on open maps beats one search over cells.
const MOST_TRIES: usize = 24;
/// The penalty that breaks ties by turns, as a share of the path's cost: far above the rounding of
/// floats, and far below a difference between paths.
const TIE_BREAK: f64 = 1.0 / (1u64 << 41) as f64;

/// What a leg does next. Most need only the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Aiming,
    Searching,
    /// Searching again with this penalty, to find the shortest path that has the fewest turns.
    Straightening(f64),
    /// Flooding all that is within the cost limit, to find the closest that the leg can get.
    Flooding,
    /// Searching for the cheapest way there.
    Nearing,
}

pub(super) struct Leg<'a> {
    finder: &'a Finder,
    query: &'a Query,
    start: Cell,
    /// `None` on the last leg.
    stop: Option<Cell>,
    limit: f64,
}

impl<'a> Leg<'a> {
    /// The one that `journey` is on.
    pub fn of(finder: &'a Finder, query: &'a Query, journey: &Journey) -> Self {
        let options = query.options();
        let stop = |place: usize| options.stops.get(place).map(|stop| stop.cell);
        let start = journey.legs_done.checked_sub(1).and_then(stop).unwrap_or(query.start);
        let limit = if options.has_limit() {
            (options.limit - journey.spent).max(0.0)
        } else {
            options.limit
        };
        Self { finder, query, start, stop: stop(journey.legs_done), limit }
    }

    fn goals(&self) -> impl Iterator<Item = Cell> {
        self.stop.into_iter().chain(self.query.goals().take_while(|_| self.stop.is_none()))
    }

    /// Whether a path costs just its length.
    fn is_level(&self) -> bool {
        self.finder.grid().costs().is_none() && self.query.options().turn_penalty == 0.0
    }

    pub fn search(
        &self,
        journey: &mut Journey,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let (grid, live, options) = (self.finder.grid(), &self.finder.live, self.query.options());
        loop {
            let ending = match journey.stage {
                Stage::Aiming => Ending::found_if(self.aim(journey)),
                Stage::Searching => self.shortest(journey, scratch, pace, observer),
                // The ends are known to be within the limit, and rounding must not hide them.
                Stage::Nearing => Self { limit: f64::INFINITY, ..*self }
                    .shortest(journey, scratch, pace, observer),
                Stage::Straightening(turn) => {
                    let task = Task { limit: f64::INFINITY, ..self.task(&journey.ends.cells) };
                    turns::search(grid, &task, live.tolls(grid, turn), scratch, pace, observer)
                }
                Stage::Flooding => self.flood(journey, scratch, pace, observer),
            };
            journey.stage = match (journey.stage, ending) {
                (Stage::Aiming, Ending::Found) => Stage::Searching,
                (Stage::Flooding, Ending::Exhausted) => Stage::Nearing,
                (Stage::Searching, Ending::Exhausted) if options.partial && options.has_limit() => {
                    Stage::Flooding
                }
                (Stage::Searching | Stage::Nearing, Ending::Found) if options.fewest_turns => {
                    if self.is_level() && self.query.strategy == Strategy::Auto && !pace.may_pause {
                        self.straighten_at_once(&journey.ends.cells, scratch, observer);
                        return ending;
                    }
                    Stage::Straightening(options.turn_penalty + self.tie_break(&scratch.stops))
                }
                _ => return ending,
            };
        }
    }

    /// Lists the goals that can be reached or, for a partial path, the cells nearest to one.
    fn aim(&self, journey: &mut Journey) -> bool {
        let (grid, areas, ends) =
            (self.finder.grid(), self.finder.areas_for(self.query.rule()), &mut journey.ends);
        let area = areas.of(self.start);
        ends.clear();
        ends.cells
            .extend(self.goals().filter(|&goal| grid.is_walkable(goal) && areas.of(goal) == area));
        journey.falls_short = ends.cells.is_empty() && self.query.options().partial;
        if journey.falls_short {
            self.goals().for_each(|goal| areas.find_nearest(area, goal, ends));
        }
        !ends.cells.is_empty()
    }

    /// With several ends, one search runs from all of them back to the start.
    fn task<'b>(&'b self, ends: &'b [Cell]) -> Task<'b> {
        let backward = ends.len() > 1;
        let (sources, target) =
            if backward { (ends, self.start) } else { (slice::from_ref(&self.start), ends[0]) };
        let textbook = self.query.strategy == Strategy::AStar;
        Task {
            target: Some(target),
            limit: self.limit,
            textbook,
            ..Task::flood(sources, self.query.rule(), backward)
        }
    }

    fn shortest(
        &self,
        journey: &mut Journey,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let query = self.query;
        if self.is_level()
            && !query.rule().cuts_corners()
            && !pace.may_pause
            && (journey.ends.cells.len() == 1 || self.finder.is_quick(query))
            && let Some(ending) = self.one_by_one(journey, scratch, observer)
        {
            return ending;
        }
        self.run(&self.task(&journey.ends.cells), scratch, pace, observer)
    }

    fn run(
        &self,
        task: &Task,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let (grid, live) = (self.finder.grid(), &self.finder.live);
        match self.query.options().turn_penalty {
            0.0 => live.run(grid, task, scratch, pace, observer),
            turn => turns::search(grid, task, live.tolls(grid, turn), scratch, pace, observer),
        }
    }

    /// Tries the ends, nearest first, until the rest lie further than the best path is long.
    /// Gives up if that takes too many tries.
    fn one_by_one(
        &self,
        journey: &mut Journey,
        scratch: &mut Scratch,
        observer: &mut impl Observer,
    ) -> Option<Ending> {
        let (moves, strategy, ends) =
            (self.query.moves, self.query.strategy, &mut journey.ends.cells);

        let most_tries =
            if strategy == Strategy::Jumps { ends.len() } else { MOST_TRIES.min(ends.len()) };
        let by_span = |&end: &Cell| (moves.span(self.start, end), end);
        if ends.len() > most_tries {
            ends.select_nth_unstable_by_key(most_tries, by_span);
        }
        ends[..most_tries].sort_unstable_by_key(by_span);
        let (mut limit, mut found) = (self.limit, false);
        for (tries, &end) in ends.iter().enumerate() {
            if self.length_along(&[self.start, end]) > limit * (1.0 + 1e-9) {
                break;
            } else if tries == most_tries {
                return None;
            }
            let query = Query::new(self.start, end).moves(moves).strategy(strategy);
            if self.finder.search(&query, limit, scratch, observer) {
                let length = self.length_along(&scratch.stops);
                if !found || length < limit {
                    mem::swap(&mut scratch.stops, &mut journey.best_stops);
                    (limit, found) = (length, true);
                }
            }
        }
        mem::swap(&mut scratch.stops, &mut journey.best_stops);
        Some(Ending::found_if(found))
    }

    fn length_along(&self, stops: &[Cell]) -> f64 {
        let spans = stops.windows(2).map(|pair| self.query.moves.span(pair[0], pair[1]));
        spans.sum::<Length>() as f64 / STRAIGHT as f64
    }

    /// Replaces the shortest path in `scratch` by one with the fewest turns.
    fn straighten_at_once(
        &self,
        ends: &[Cell],
        scratch: &mut Scratch,
        observer: &mut impl Observer,
    ) {
        // Open ground needs no turn at all where the ends are in line, and else one.
        if ends.len() == 1 && scratch.stops.len() <= 2 {
            return;
        }
        let (limit, rule) = (self.length_along(&scratch.stops), self.query.rule());
        let task = Task {
            target: Some(self.start),
            limit,
            is_thorough: true,
            ..Task::flood(ends, rule, true)
        };
        self.run(&task, scratch, &mut { Pace::AT_ONCE }, observer);
        fewest_turns::sweep(self.finder.grid(), rule, self.start, scratch);
    }

    fn tie_break(&self, stops: &[Cell]) -> f64 {
        let grid = self.finder.grid();
        // On a map with no costs two stops need not lie in a line, which only makes this smaller.
        let penalties = self.query.options().turn_penalty * stops.len() as f64;
        (sight::cost_along(grid, stops) + penalties).min(f64::MAX) * TIE_BREAK
    }

    /// Makes the ends those of the cells within the limit that lie nearest a goal.
    fn flood(
        &self,
        journey: &mut Journey,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let (grid, live) = (self.finder.grid(), &self.finder.live);
        let task = Task {
            limit: self.limit,
            ..Task::flood(slice::from_ref(&self.start), self.query.rule(), false)
        };
        if self.run(&task, scratch, pace, observer) == Ending::Paused {
            return Ending::Paused;
        }
        let flooded = match self.query.options().turn_penalty {
            0.0 => live.flooded(grid, &task, scratch),
            _ => Flooded::new(grid, scratch, None, self.limit),
        };
        self.list_nearest(self.finder.window(&task), &flooded, &mut journey.ends);
        journey.falls_short = journey.ends.gap > 0;
        Ending::Exhausted
    }

    fn list_nearest(&self, window: Rect, flooded: &Flooded, ends: &mut Nearest) {
        ends.clear();
        for cell in window.cells().filter(|&cell| flooded.at(cell).is_some()) {
            self.goals().for_each(|goal| _ = ends.offer(goal, cell));
        }
    }
}
