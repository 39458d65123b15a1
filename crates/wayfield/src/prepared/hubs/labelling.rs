//! Pruned labelling: each hub in turn joins the labels of the vertices whose shortest paths to it
//! no earlier hub lies on.

use super::{
    HUB_BITS, HUB_MASK,
    dijkstra::{Dijkstra, Next, Settled},
    graph::Edge,
    sampling::Sample,
};
use crate::{
    moves::Length,
    parallel,
    prepared::{Cancelled, Progress},
};

/// The sample is topped up whenever it has fewer uncovered paths than this for each vertex.
const PATHS_PER_VERTEX: usize = 12;
/// Far above any distance, yet safe to add one to.
const FAR: u64 = u64::MAX / 2;

/// For each hub, most important first: the tree of the vertices whose label it is in.
pub(super) type Trees = Vec<Vec<Settled>>;

/// Labels a graph of at most 2¹⁶ vertices, unless that takes more than `most_entries`.
pub(super) fn label(
    edges: &[Vec<Edge>],
    most_entries: usize,
    progress: Progress,
) -> Result<Option<Trees>, Cancelled> {
    let count = edges.len();
    let (mut labels, mut trees, mut entries) = (vec![Vec::new(); count], Trees::new(), 0);
    let (mut sample, mut grower) = (Sample::new(count), Grower::new(count));
    let (mut roots, mut batch) = (scattered(count), PATHS_PER_VERTEX);
    loop {
        while sample.uncovered() < PATHS_PER_VERTEX * count {
            let roots: Vec<u32> = roots.by_ref().take(batch).collect();
            if roots.is_empty() {
                break;
            }
            let new = parallel::map_with(
                &roots,
                || Grower::new(count),
                |grower, &root| grower.grow(edges, &labels, root),
            );
            let paths: usize = new.iter().map(Vec::len).sum();
            batch = (batch * PATHS_PER_VERTEX * count / 2 / paths.max(1)).clamp(2, count.max(2));
            sample.add(&new);
        }
        let Some(hub) = sample.choose() else { return Ok(Some(trees)) };
        let tree = grower.grow(edges, &labels, hub);
        for settled in &tree {
            labels[settled.vertex as usize].push(settled.length << HUB_BITS | trees.len() as u64);
        }
        entries += tree.len();
        trees.push(tree);
        if entries > most_entries {
            return Ok(None);
        }
        // Each doubling of the hubs takes about as long as the last.
        progress.report(f64::from(trees.len().ilog2()) / f64::from(count.ilog2() + 1))?;
    }
}

/// `0..count` in an order that spreads evenly from the first.
fn scattered(count: usize) -> impl Iterator<Item = u32> {
    let span = count.next_power_of_two() as u32;
    let golden_stride = (f64::from(span) * 0.618) as u32 | 1;
    (0..span)
        .map(move |i| i.wrapping_mul(golden_stride) % span)
        .filter(move |&vertex| (vertex as usize) < count)
}

/// Grows the tree of the shortest paths from a root that the labels do not cover yet.
struct Grower {
    search: Dijkstra,
    /// By hub: the root's distance to it, placed as in a label's entry.
    to_hubs: Vec<u64>,
}

impl Grower {
    fn new(vertices: usize) -> Self {
        Self { search: Dijkstra::new(vertices), to_hubs: vec![FAR; vertices] }
    }

    fn grow(&mut self, edges: &[Vec<Edge>], labels: &[Vec<u64>], root: u32) -> Vec<Settled> {
        let hub_of = |entry: u64| (entry & HUB_MASK) as usize;
        labels[root as usize]
            .iter()
            .for_each(|&entry| self.to_hubs[hub_of(entry)] = entry & !HUB_MASK);
        let mut tree = Vec::new();
        self.search.run(edges, root, Length::MAX, |settled| {
            let covers = |&entry: &u64| {
                self.to_hubs[hub_of(entry)] + entry <= settled.length << HUB_BITS | HUB_MASK
            };
            // The latest hubs are the nearest, and the likeliest to cover.
            if labels[settled.vertex as usize].iter().rev().any(covers) {
                return Next::Prune;
            }
            tree.push(settled);
            Next::Expand
        });
        labels[root as usize].iter().for_each(|&entry| self.to_hubs[hub_of(entry)] = FAR);
        tree
    }
}
