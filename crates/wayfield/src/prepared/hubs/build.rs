//! Builds the index within a budget: contracts until the core's labels fit, or gives up.

use super::{
    GREATEST_HORIZON, HUB_BITS, Hubs, Tables,
    contraction::Contraction,
    graph::{Edge, Graph},
    hop::ColumnBits,
    labelling::{Trees, label},
    layout::Layout,
};
use crate::{
    Grid, Moves,
    jumps::{Jumps, Links, corner_bits},
    moves::{DIAGONAL, Length, STRAIGHT},
    prepared::{Cancelled, Progress},
};

/// Labelling a large core takes longer than contracting it, which only a large map has time for.
const CELLS_PER_CORE_VERTEX: usize = 256;
const CORE_SIZES: (usize, usize) = (16_000, 1 << HUB_BITS);
/// With more corners or links, the graph alone takes too much time and memory.
const MOST_CORNERS: usize = 1_500_000;
const MOST_LINKS: usize = 6_000_000;
/// With more, labels grow too long to fit.
const MOST_LINKS_PER_CELL: usize = 2;
/// What a vertex comes to take for each of its edges, whether it is contracted or labelled.
const LEAST_BYTES_PER_EDGE: usize = 20;
/// The edges that contraction may look at: some seconds' worth, and more for a large map.
const BASE_WORK: u64 = 1_500_000_000;
const WORK_PER_CELL: u64 = 300;

impl Hubs {
    /// The index, unless it would take more than `most_bytes` or far too long to build.
    pub fn build(
        grid: &Grid,
        moves: Moves,
        most_bytes: usize,
        progress: Progress,
    ) -> Result<Option<Self>, Cancelled> {
        if corner_bits(grid.floor()).count_ones() > MOST_CORNERS {
            return Ok(None);
        }
        let mut hubs = Self::with_tables(grid, moves, Tables::default());
        if hubs.horizon > GREATEST_HORIZON || hubs.bytes() > most_bytes {
            return Ok(None);
        }
        let most_links = MOST_LINKS.min(MOST_LINKS_PER_CELL * grid.cell_count());
        let links = Links::new(&hubs.jumps, moves, most_links);
        if links.len() > most_links {
            return Ok(None);
        }
        let builder = Builder::new(&hubs, links, grid.cell_count());
        let Some(tables) = builder.tables(most_bytes - hubs.bytes(), progress.part(0.05, 0.9))?
        else {
            return Ok(None);
        };
        hubs.tables = tables;
        hubs.list_entrances(
            grid,
            most_bytes.saturating_sub(hubs.bytes()),
            progress.part(0.9, 1.0),
        )?;
        Ok((hubs.bytes() <= most_bytes).then_some(hubs))
    }

    pub(in crate::prepared) fn with_tables(grid: &Grid, moves: Moves, tables: Tables) -> Self {
        let (horizon, width) = (horizon(grid), grid.width().into());
        let (columns, jumps) = (ColumnBits::for_width(width), Jumps::new(grid.floor()));
        Self { moves, width, columns, horizon, jumps, tables }
    }

    pub(in crate::prepared) fn tables(&self) -> &Tables {
        &self.tables
    }
}

/// A length that no shortest path reaches. It enters each cell at most once, and from one corner to
/// the next it never doubles back. The second bound lets a huge map with few walls have labels.
fn horizon(grid: &Grid) -> Length {
    let by_cells = (grid.walkable_count() as Length + 1) * DIAGONAL;
    let across = (Length::from(grid.width()) + Length::from(grid.height())) * STRAIGHT;
    by_cells.min(across.saturating_mul(corner_bits(grid.floor()).count_ones() as Length + 1))
}

struct Builder<'a> {
    jumps: &'a Jumps,
    links: Links,
    graph: Graph,
    contraction: Contraction,
    largest_core: usize,
    most_work: u64,
}

impl<'a> Builder<'a> {
    fn new(hubs: &'a Hubs, links: Links, cells: usize) -> Self {
        let graph = Graph::new(&hubs.jumps, &links, hubs.columns);
        let largest_core = (cells / CELLS_PER_CORE_VERTEX).clamp(CORE_SIZES.0, CORE_SIZES.1);
        let (contraction, most_work) =
            (Contraction::new(&graph), BASE_WORK + WORK_PER_CELL * cells as u64);
        Self { jumps: &hubs.jumps, links, graph, contraction, largest_core, most_work }
    }

    /// Contracts a third of the core at a time, until its labels fit.
    fn tables(
        mut self,
        most_bytes: usize,
        progress: Progress,
    ) -> Result<Option<Tables>, Cancelled> {
        loop {
            let Self { jumps, links, graph, contraction, .. } = &self;
            let layout = Layout { jumps, links, graph, contracted: &contraction.contracted };
            let (core, room) =
                (contraction.core(), most_bytes.saturating_sub(layout.bytes_without_labels()));
            let edges: usize = core.iter().map(|&vertex| graph.edges[vertex as usize].len()).sum();
            if edges * LEAST_BYTES_PER_EDGE >= room {
                return Ok(None);
            }
            if core.len() <= self.largest_core
                && let Some(trees) =
                    self.label(&core, layout.entries_within(room), progress.part(0.5, 1.0))?
            {
                return Ok(Some(layout.tables(&trees)));
            }
            if !self.contract_to(core.len() * 2 / 3, progress.part(0.0, 0.5))? {
                return Ok(None);
            }
        }
    }

    /// Whether the core could be brought down to `size` within the work allowed.
    fn contract_to(&mut self, size: usize, progress: Progress) -> Result<bool, Cancelled> {
        let Self { graph, contraction, .. } = self;
        while contraction.core_size() > size {
            contraction.advance(graph);
            // Contracting only gets harder, so this is the least that the whole will take.
            let to_go = contraction.core_size().saturating_sub(size) as u64;
            if contraction.work + to_go * contraction.recent_work > self.most_work {
                return Ok(false);
            }
            progress.report(contraction.contracted.len() as f64 / graph.cells.len() as f64)?;
        }
        Ok(true)
    }

    fn label(
        &self,
        core: &[u32],
        most_entries: usize,
        progress: Progress,
    ) -> Result<Option<Trees>, Cancelled> {
        let renumbered = |edge: &Edge| Edge {
            to: core.partition_point(|&vertex| vertex < edge.to) as u32,
            ..*edge
        };
        let edges_of =
            |&vertex: &u32| self.graph.edges[vertex as usize].iter().map(renumbered).collect();
        let mut trees =
            label(&core.iter().map(edges_of).collect::<Vec<_>>(), most_entries, progress)?;
        for settled in trees.iter_mut().flatten().flatten() {
            settled.vertex = core[settled.vertex as usize];
        }
        Ok(trees)
    }
}
