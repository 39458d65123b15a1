//! The live tier: chooses a search from the map, and keeps its tables right through edits.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use crate::{
    Cell, Changes, Grid, Moves, Observer, Query, Scratch, Strategy,
    borders::Borders,
    jumps::{Jumps, Links, corner_bits},
    landmarks::Landmarks,
    search::{
        self, Beeline, Ending, Flooded, Ground, Level, Pace, Scale, Task, cells,
        turns::{self, Tolls},
    },
    successors::{self, Pruning},
    weights::Weights,
};

/// With fewer cells a corner than this, jumps are too short to repay their tables. On a map that is
/// all floor each corner has more links, and it takes twice as many.
const LEAST_CELLS_PER_CORNER: f64 = 5.6;
/// Streets and rooms have a few links a corner, and only scattered pillars more than this.
const USUAL_LINKS_PER_CORNER: usize = 48;
/// An edit of more than one cell in this many is quicker to follow by starting afresh.
const CELLS_PER_REPAIR: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Live {
    jumps_pay: OnceLock<bool>,
    jumps: OnceLock<Jumps>,
    /// By [`Moves`].
    links: [OnceLock<Links>; 2],
    /// The first query scans for its links, so that someone who asks once builds no table.
    asked_before: AtomicBool,
    flips_since_choice: usize,
    weights: OnceLock<Weights>,
    /// By [`Moves`]. An edit drops them.
    pub aids: [Option<Aid>; 2],
}

/// An index that a search still has to go with.
#[derive(Clone, Debug)]
pub(crate) enum Aid {
    Borders(Arc<Borders>),
    Landmarks(Arc<Landmarks>),
}

impl Live {
    /// Leaves a shortest path in `scratch.stops`, and returns whether one costs at most `limit`.
    /// The map has no costs, and of `query` only the ends, the moves and the strategy count.
    #[inline]
    pub fn search(
        &self,
        grid: &Grid,
        query: &Query,
        limit: f64,
        scratch: &mut Scratch,
        observer: &mut impl Observer,
    ) -> bool {
        let Query { start, goal, moves, strategy, .. } = *query;
        if !self.will_jump(grid, strategy) {
            let (textbook, flood) = (strategy == Strategy::AStar, [start]);
            let task = Task {
                target: Some(goal),
                limit,
                textbook,
                ..Task::flood(&flood, moves.into(), false)
            };
            return self.run(grid, &task, scratch, &mut { Pace::AT_ONCE }, observer)
                == Ending::Found;
        }
        let links = self.links[moves as usize].get().or_else(|| {
            self.asked_before.swap(true, Ordering::Relaxed).then(|| self.links(grid, moves))
        });
        let (jumps, bound) = (self.jumps(grid), Scale::LEVEL.bound(limit));
        let beeline = Beeline::level(goal, moves);
        match &self.aids[moves as usize] {
            Some(Aid::Landmarks(landmarks)) => {
                let left = (beeline, landmarks.guide(grid, goal, false, Scale::LEVEL.units));
                search::jumps::search(jumps, links, query, left, bound, scratch, observer)
            }
            _ => search::jumps::search(jumps, links, query, beeline, bound, scratch, observer),
        }
    }

    /// Runs `task` from cell to cell, on any map.
    pub fn run(
        &self,
        grid: &Grid,
        task: &Task,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let Some(weights) = self.weights(grid) else {
            let pruning = if task.textbook { Pruning::None } else { Pruning::Canonical };
            let ground = Level::new(grid, successors::table(task.rule, pruning));
            let is_steady =
                !pace.may_pause && task.sources.len() == 1 && self.aid_for(task).is_none();
            return match task.target {
                Some(target) if is_steady => {
                    let beeline = Beeline::level(target, task.rule.moves());
                    cells::search::<true>(grid, task, (ground, beeline), scratch, pace, observer)
                }
                None => cells::search::<true>(grid, task, (ground, ()), scratch, pace, observer),
                _ => self.run_on(grid, task, ground, scratch, pace, observer),
            };
        };
        let Some(ground) = weights.ground(grid, task) else {
            return turns::search(grid, task, self.tolls(grid, 0.0), scratch, pace, observer);
        };
        match self.aid_for(task) {
            Some(Aid::Borders(borders)) if !pace.may_pause && search::borders::serves(task) => {
                search::borders::search(grid, task, (ground, borders), scratch, observer)
            }
            _ => self.run_on(grid, task, ground, scratch, pace, observer),
        }
    }

    fn run_on(
        &self,
        grid: &Grid,
        task: &Task,
        ground: impl Ground,
        scratch: &mut Scratch,
        pace: &mut Pace,
        observer: &mut impl Observer,
    ) -> Ending {
        let Some(target) = task.target else {
            return cells::search::<false>(grid, task, (ground, ()), scratch, pace, observer);
        };
        let beeline = Beeline::new(target, task.rule.moves(), ground.scale().least_steps);
        match self.aid_for(task) {
            Some(Aid::Landmarks(landmarks)) => {
                let left =
                    (beeline, landmarks.guide(grid, target, task.backward, ground.scale().units));
                cells::search::<false>(grid, task, (ground, left), scratch, pace, observer)
            }
            _ => cells::search::<false>(grid, task, (ground, beeline), scratch, pace, observer),
        }
    }

    /// Runs a task with no target.
    pub fn flood<'a>(&self, grid: &'a Grid, task: &Task, scratch: &'a mut Scratch) -> Flooded<'a> {
        self.run(grid, task, scratch, &mut { Pace::AT_ONCE }, &mut ());
        self.flooded(grid, task, scratch)
    }

    /// What a task with no target has found.
    pub fn flooded<'a>(&self, grid: &'a Grid, task: &Task, scratch: &'a Scratch) -> Flooded<'a> {
        let scale = self.weights(grid).map_or(Some(Scale::LEVEL), Weights::scale);
        Flooded::new(grid, scratch, scale, task.limit)
    }

    pub fn tolls(&self, grid: &Grid, turn: f64) -> Tolls {
        Tolls { turn, cheapest_cell: self.cheapest_cell(grid) }
    }

    /// No floor cell costs less.
    pub fn cheapest_cell(&self, grid: &Grid) -> f64 {
        self.weights(grid).map_or(1.0, Weights::cheapest)
    }

    pub fn warm_up(&self, grid: &Grid, moves: Moves) {
        let task = Task::flood(&[], moves.into(), false);
        if let Some(ground) = self.weights(grid).and_then(|weights| weights.ground(grid, &task)) {
            ground.warm_up();
        }
        if self.will_jump(grid, Strategy::Auto) {
            self.links(grid, moves);
        }
    }

    #[inline]
    pub fn will_jump(&self, grid: &Grid, strategy: Strategy) -> bool {
        match strategy {
            Strategy::Auto => grid.costs().is_none() && self.jumps_pay(grid),
            chosen => chosen == Strategy::Jumps,
        }
    }

    fn weights(&self, grid: &Grid) -> Option<&Weights> {
        grid.costs().map(|costs| self.weights.get_or_init(|| Weights::new(grid, costs)))
    }

    fn aid_for(&self, task: &Task) -> Option<&Aid> {
        let aid = self.aids[task.rule.moves() as usize].as_ref();
        aid.filter(|_| !task.rule.cuts_corners() && !task.textbook)
    }

    fn jumps_pay(&self, grid: &Grid) -> bool {
        *self.jumps_pay.get_or_init(|| has_few_corners(grid))
    }

    fn jumps(&self, grid: &Grid) -> &Jumps {
        self.jumps.get_or_init(|| Jumps::new(grid.floor()))
    }

    fn links(&self, grid: &Grid, moves: Moves) -> &Links {
        // Open ground with scattered pillars would have over three links a cell, too many to keep.
        self.links[moves as usize]
            .get_or_init(|| Links::new(self.jumps(grid), moves, grid.cell_count()))
    }

    /// `grid` is the map after `changes`.
    pub fn repair(&mut self, grid: &Grid, changes: &Changes) {
        self.aids = Default::default();
        let is_small = changes.cells().count() < grid.cell_count() / 16 + 16;
        if !(is_small
            && self.weights.get_mut().is_some_and(|weights| weights.repair(grid, changes.cells())))
        {
            self.weights.take();
            // At once, so that their scale does not depend on when the next query comes.
            self.weights(grid);
        }
        if !changes.flipped.is_empty() {
            self.repair_jumps(grid, &changes.flipped);
        }
    }

    fn repair_jumps(&mut self, grid: &Grid, flipped: &[Cell]) {
        let many = grid.cell_count() / CELLS_PER_REPAIR + 16;
        self.flips_since_choice += flipped.len();
        if self.flips_since_choice > many {
            let jumps_pay = has_few_corners(grid);
            if flipped.len() > many || !jumps_pay {
                self.forget_jumps();
            }
            (self.jumps_pay, self.flips_since_choice) = (jumps_pay.into(), 0);
        }
        if let Some(jumps) = self.jumps.get_mut() {
            let mut tables: Vec<_> = self.links.iter_mut().filter_map(OnceLock::get_mut).collect();
            jumps.repair(grid, flipped, &mut tables);
        }
    }

    /// Whether the map is so open that the jump search takes only a few long jumps.
    pub fn is_wide_open(&self, grid: &Grid, moves: Moves) -> bool {
        let usual_links =
            || grid.cell_count().min(USUAL_LINKS_PER_CORNER * self.jumps(grid).id_count());
        self.will_jump(grid, Strategy::Auto) && self.links(grid, moves).len() > usual_links()
    }

    /// Frees the tables of the jump search, until they are next needed.
    pub fn forget_jumps(&mut self) {
        let Self { weights, aids, .. } = std::mem::take(self);
        *self = Self { weights, aids, ..Self::default() };
    }

    /// Whether the costs differ too widely for every search that an index can aid.
    pub fn counts_in_floats(&self, grid: &Grid) -> bool {
        self.weights(grid).is_some_and(|weights| weights.scale().is_none())
    }

    /// What plain queries with `moves` need beside an [`Aid`], whatever was asked before.
    pub fn bytes_for(&self, grid: &Grid, moves: Moves) -> usize {
        if grid.costs().is_some() {
            Weights::table_bytes(grid)
        } else if self.jumps_pay(grid) {
            self.jumps(grid).bytes() + self.links(grid, moves).bytes()
        } else {
            0
        }
    }

    pub fn bytes(&self) -> usize {
        let links = self.links.iter().filter_map(OnceLock::get).map(Links::bytes);
        self.jumps.get().map_or(0, Jumps::bytes)
            + links.sum::<usize>()
            + self.weights.get().map_or(0, Weights::bytes)
            + self.aids.iter().flatten().map(Aid::bytes).sum::<usize>()
    }
}

impl Aid {
    fn bytes(&self) -> usize {
        match self {
            Self::Borders(borders) => borders.bytes(),
            Self::Landmarks(landmarks) => landmarks.bytes(),
        }
    }
}

fn has_few_corners(grid: &Grid) -> bool {
    let (cells, corners) =
        (grid.cell_count() as f64, corner_bits(grid.floor()).count_ones() as f64);
    let floor_share = grid.walkable_count() as f64 / cells;
    corners * LEAST_CELLS_PER_CORNER * (1.0 + floor_share * floor_share) <= cells
}
