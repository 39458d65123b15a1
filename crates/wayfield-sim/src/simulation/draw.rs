//! Random starts and goals.
//!
//! Trying cells at random needs no survey of the map, which every edit would outdate. The survey
//! is made only when that fails, as it does in a small area or on a full map.

use rand::Rng;
use wayfield::{Cell, Finder, Grid, Moves, Rect};
use wayfield_gen::{
    NoPair,
    random::{Stream, scramble, stream},
};

use super::Simulation;
use crate::{Goals, SimError, compass::exits};

const TRIES: usize = 64;

impl Simulation {
    /// A free cell from which the next bot can go somewhere.
    pub(super) fn draw_start(&self) -> Result<Cell, SimError> {
        let (grid, roster) = (self.map.finder.grid(), &self.run.roster);
        let mut random = stream(self.run.settings.seed, "start", roster.next_id().0);
        let is_free = |&cell: &Cell| self.walkers.blocker(cell).is_none();
        let is_start = |&cell: &Cell| grid.is_walkable(cell) && exits(grid, Moves::Four, cell) != 0;
        if let Some(cell) = random_cells(grid, &mut random).filter(is_start).find(is_free) {
            return Ok(cell);
        }
        let places = self.map.places();
        let drawn = (0..TRIES * TRIES).map_while(|_| places.start(&mut random).ok()).find(is_free);
        let next_free = || {
            // From a random row, or the last bots on a full map would each scan all of it.
            let (width, height) = (grid.width(), grid.height());
            let row = random.random_range(0..height);
            let rows = [Rect::new(0, row, width, height - row), Rect::new(0, 0, width, row)];
            rows.into_iter().flat_map(Rect::cells).filter(is_start).find(is_free)
        };
        drawn.or_else(next_free).ok_or_else(|| match places.start(&mut random) {
            Ok(_) => SimError::Full(roster.ids.len()),
            Err(NoPair) => NoPair.into(),
        })
    }

    /// The next goal of the bot at `index`, as the settings have it.
    pub(super) fn draw_goal(&mut self, index: usize) -> Option<Cell> {
        let (finder, run) = (&self.map.finder, &mut self.run);
        let (start, trip) = (run.roster.positions[index], &mut run.roster.trips[index]);
        let entity = scramble(run.roster.ids[index].0).wrapping_add(trip.draws);
        let random = &mut stream(run.settings.seed, "goal", entity);
        trip.draws += 1;
        match &run.settings.goals {
            Goals::Random => {
                let tried = random_cells(finder.grid(), random).find(is_goal(finder, start));
                tried.or_else(|| self.map.places().goal(start, random))
            }
            Goals::Among(cells) if !cells.is_empty() => {
                let mut place = || random.random_range(0..cells.len() as u64) as usize;
                let tried = (0..TRIES).map(|_| cells[place()]).find(is_goal(finder, start));
                tried.or_else(|| {
                    let (before, after) = cells.split_at(place());
                    after.iter().chain(before).copied().find(is_goal(finder, start))
                })
            }
            Goals::InTurn(cells) if !cells.is_empty() => {
                run.goals_dealt += 1;
                Some(cells[((run.goals_dealt - 1) % cells.len() as u64) as usize])
            }
            Goals::Among(_) | Goals::InTurn(_) | Goals::Given => None,
        }
    }
}

fn random_cells(grid: &Grid, random: &mut Stream) -> impl Iterator<Item = Cell> {
    let (width, height) = (grid.width(), grid.height());
    (0..TRIES)
        .map(move |_| Cell::new(random.random_range(0..width), random.random_range(0..height)))
}

fn is_goal(finder: &Finder, start: Cell) -> impl Fn(&Cell) -> bool {
    let area = finder.area(start);
    move |&cell| cell != start && finder.area(cell) == area
}
