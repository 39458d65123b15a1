//! The live tier: chooses a search from the map, and keeps its tables right through edits.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

use crate::{
    Cell, Grid, Moves, Observer, Query, Scratch, Strategy,
    corners::{Corners, Links, corner_bits},
    search,
};

/// With fewer cells a corner than this, the corner graph is too large to repay its building.
const LEAST_CELLS_PER_CORNER: usize = 10;
/// An edit of more than one cell in this many is quicker to follow by starting afresh.
const CELLS_PER_REPAIR: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Live {
    corners_pay: OnceLock<bool>,
    corners: OnceLock<Corners>,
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
        let by_corners = match query.strategy {
            Strategy::Auto => self.corners_pay(grid),
            chosen => chosen == Strategy::Corners,
        };
        if !by_corners {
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
        search::corners::search(self.corners(grid), links, query, scratch, observer);
    }

    pub fn warm_up(&self, grid: &Grid, moves: Moves) {
        if self.corners_pay(grid) {
            self.links(grid, moves);
        }
    }

    fn corners_pay(&self, grid: &Grid) -> bool {
        *self.corners_pay.get_or_init(|| {
            let count = self
                .corners
                .get()
                .map_or_else(|| corner_bits(grid.floor()).count_ones(), Corners::len);
            count * LEAST_CELLS_PER_CORNER <= grid.cell_count()
        })
    }

    fn corners(&self, grid: &Grid) -> &Corners {
        self.corners.get_or_init(|| Corners::new(grid.floor(), &corner_bits(grid.floor())))
    }

    fn links(&self, grid: &Grid, moves: Moves) -> &Links {
        self.links[moves as usize].get_or_init(|| Links::new(self.corners(grid), moves))
    }

    /// `grid` is the map after the cells `flipped` changed between wall and floor.
    pub fn repair(&mut self, grid: &Grid, flipped: &[Cell]) {
        let many = grid.cell_count() / CELLS_PER_REPAIR + 16;
        if flipped.len() > many
            || self.corners_pay.get() == Some(&false) && self.flips_since_choice > many
        {
            *self = Self::default();
            return;
        }
        if let Some(corners) = self.corners.get_mut() {
            let mut tables: Vec<_> = self.links.iter_mut().filter_map(OnceLock::get_mut).collect();
            corners.repair(grid, flipped, &mut tables);
            self.corners_pay.take();
        }
        self.flips_since_choice += flipped.len();
    }

    pub fn bytes(&self) -> usize {
        let links = self.links.iter().filter_map(OnceLock::get).map(Links::bytes);
        self.corners.get().map_or(0, Corners::bytes) + links.sum::<usize>()
    }
}
