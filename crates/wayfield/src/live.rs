//! The live tier: chooses a search from the map, and keeps its tables right through edits.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

use crate::{
    Cell, Grid, Moves, Observer, Query, Scratch, Strategy,
    jumps::{Jumps, Links, corner_bits},
    search,
};

/// With fewer cells a corner than this, jumps are too short to repay their tables.
const LEAST_CELLS_PER_CORNER: usize = 8;
/// An edit of more than one cell in this many is quicker to follow by starting afresh.
const CELLS_PER_REPAIR: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Live {
    jumps_pay: OnceLock<bool>,
    jumps: OnceLock<Jumps>,
    /// By [`Moves`].
    links: [OnceLock<Links>; 2],
    /// The first query scans for its links, so that someone who asks once builds no table.
    asked_before: AtomicBool,
    flips_since_choice: usize,
}

impl Live {
    /// Leaves a shortest path in `scratch.stops`. The ends must be connected.
    pub fn search(
        &self,
        grid: &Grid,
        query: &Query,
        scratch: &mut Scratch,
        observer: &mut impl Observer,
    ) {
        let by_jumps = match query.strategy {
            Strategy::Auto => self.jumps_pay(grid),
            chosen => chosen == Strategy::Jumps,
        };
        if !by_jumps {
            return search::cells::search(
                grid,
                query,
                query.strategy != Strategy::AStar,
                scratch,
                observer,
            );
        }
        let links = self.links[query.moves as usize].get().or_else(|| {
            self.asked_before.swap(true, Ordering::Relaxed).then(|| self.links(grid, query.moves))
        });
        search::jumps::search(self.jumps(grid), links, query, scratch, observer);
    }

    pub fn warm_up(&self, grid: &Grid, moves: Moves) {
        if self.jumps_pay(grid) {
            self.links(grid, moves);
        }
    }

    fn jumps_pay(&self, grid: &Grid) -> bool {
        *self.jumps_pay.get_or_init(|| {
            let count = self
                .jumps
                .get()
                .map_or_else(|| corner_bits(grid.floor()).count_ones(), Jumps::corner_count);
            count * LEAST_CELLS_PER_CORNER <= grid.cell_count()
        })
    }

    fn jumps(&self, grid: &Grid) -> &Jumps {
        self.jumps.get_or_init(|| Jumps::new(grid.floor()))
    }

    fn links(&self, grid: &Grid, moves: Moves) -> &Links {
        self.links[moves as usize].get_or_init(|| Links::new(self.jumps(grid), moves))
    }

    /// `grid` is the map after the cells `flipped` changed between wall and floor.
    pub fn repair(&mut self, grid: &Grid, flipped: &[Cell]) {
        let many = grid.cell_count() / CELLS_PER_REPAIR + 16;
        if flipped.len() > many
            || self.jumps_pay.get() == Some(&false) && self.flips_since_choice > many
        {
            *self = Self::default();
            return;
        }
        if let Some(jumps) = self.jumps.get_mut() {
            let mut tables: Vec<_> = self.links.iter_mut().filter_map(OnceLock::get_mut).collect();
            jumps.repair(grid, flipped, &mut tables);
            self.jumps_pay.take();
        }
        self.flips_since_choice += flipped.len();
    }

    pub fn bytes(&self) -> usize {
        let links = self.links.iter().filter_map(OnceLock::get).map(Links::bytes);
        self.jumps.get().map_or(0, Jumps::bytes) + links.sum::<usize>()
    }
}
