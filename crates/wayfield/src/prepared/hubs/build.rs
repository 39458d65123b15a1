//! Builds the index within a budget: contracts until the core's labels fit, or gives up.

use super::{
    GREATEST_HORIZON, Hubs, Tables,
    contraction::Contraction,
    graph::{Edge, Graph},
    hop::ColumnBits,
    labelling::{Trees, label},
    layout::Layout,
};
use crate::{
    Grid, Moves,
    jumps::{Jumps, Links, corner_bits},
    moves::{DIAGONAL, Length},
    prepared::{Cancelled, Progress},
};

/// Labelling a larger core takes longer than contracting it.
const LARGEST_CORE: usize = 16_000;
/// With more corners, the graph alone takes too much time and memory.
const MOST_CORNERS: usize = 1_500_000;
/// What a vertex comes to take for each of its edges, whether it is contracted or labelled.
const LEAST_BYTES_PER_EDGE: usize = 16;
/// The edges that contraction may look at: some seconds' worth, and more for a large map.
const BASE_WORK: usize = 1_500_000_000;
const WORK_PER_CELL: usize = 300;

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
        let links = Links::new(&hubs.jumps, moves);
        let mut graph = Graph::new(&hubs.jumps, &links, hubs.columns);
        progress.report(0.05)?;
        let mut contraction = Contraction::new(&graph);
        let most_work = BASE_WORK + WORK_PER_CELL * grid.cell_count();
        loop {
            let layout = Layout {
                jumps: &hubs.jumps,
                links: &links,
                graph: &graph,
                contracted: &contraction.contracted,
            };
            let Some(room) = most_bytes.checked_sub(hubs.bytes() + layout.bytes_without_labels())
            else {
                return Ok(None);
            };
            let (core, most_entries) = (contraction.core(), room / Layout::BYTES_PER_ENTRY);
            let core_edges: usize =
                core.iter().map(|&vertex| graph.edges[vertex as usize].len()).sum();
            if core_edges * LEAST_BYTES_PER_EDGE > room {
                return Ok(None);
            }
            if let Some(trees) = label_core(&graph, &core, most_entries, progress.part(0.5, 0.9))? {
                hubs.tables = layout.tables(&trees);
                hubs.list_entrances(
                    grid,
                    most_bytes.saturating_sub(hubs.bytes()),
                    progress.part(0.9, 1.0),
                )?;
                return Ok((hubs.bytes() <= most_bytes).then_some(hubs));
            }
            if !contract_to(
                core.len() * 2 / 3,
                &mut contraction,
                &mut graph,
                most_work,
                progress.part(0.05, 0.5),
            )? {
                return Ok(None);
            }
        }
    }

    pub(in crate::prepared) fn with_tables(grid: &Grid, moves: Moves, tables: Tables) -> Self {
        let horizon = (grid.walkable_count() as Length + 1) * DIAGONAL;
        let width = grid.width().into();
        Self {
            moves,
            width,
            columns: ColumnBits::for_width(width),
            horizon,
            jumps: Jumps::new(grid.floor()),
            tables,
        }
    }

    pub(in crate::prepared) fn tables(&self) -> &Tables {
        &self.tables
    }
}

/// Whether the core could be brought down to `core_size` within `most_work`.
fn contract_to(
    core_size: usize,
    contraction: &mut Contraction,
    graph: &mut Graph,
    most_work: usize,
    progress: Progress,
) -> Result<bool, Cancelled> {
    while contraction.core_size() > core_size {
        contraction.advance(graph);
        // Contracting only gets harder, so this is the least that the whole will take.
        let to_go = contraction.core_size().saturating_sub(core_size);
        let least_work = contraction.work + to_go * contraction.recent_work;
        if least_work > most_work {
            return Ok(false);
        }
        progress.report(contraction.contracted.len() as f64 / graph.cells.len() as f64)?;
    }
    Ok(true)
}

fn label_core(
    graph: &Graph,
    core: &[u32],
    most_entries: usize,
    progress: Progress,
) -> Result<Option<Trees>, Cancelled> {
    if core.len() > LARGEST_CORE {
        return Ok(None);
    }
    let renumbered =
        |edge: &Edge| Edge { to: core.partition_point(|&vertex| vertex < edge.to) as u32, ..*edge };
    let edges: Vec<Vec<Edge>> = core
        .iter()
        .map(|&vertex| graph.edges[vertex as usize].iter().map(renumbered).collect())
        .collect();
    let mut trees = label(&edges, most_entries, progress)?;
    for settled in trees.iter_mut().flatten().flatten() {
        settled.vertex = core[settled.vertex as usize];
    }
    Ok(trees)
}
