//! Takes the least important vertices out of the graph, with shortcuts that keep the distances
//! between the others.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    dijkstra::{Dijkstra, Next},
    graph::{Edge, Graph},
    hop::Hop,
};
use crate::parallel::{self, Pool};

/// How many vertices a search for a way round settles before a shortcut is added anyway.
const WITNESS_EFFORT: usize = 40;

/// What contracting a vertex would take.
struct Trial {
    /// Pairs of its edges, by their places.
    shortcuts: Vec<(usize, usize)>,
    /// The edges looked at.
    work: u64,
}

pub(super) struct Contraction {
    /// The vertices taken out, in order. Each keeps the edges that it had then.
    pub contracted: Vec<u32>,
    /// The edges looked at so far, and for each vertex of the last batch.
    pub work: u64,
    pub recent_work: u64,
    /// The vertices left, by priority as last worked out.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
    levels: Vec<u32>,
    in_batch: Vec<bool>,
    /// Kept between batches, since making one takes as long as the graph is large.
    searches: Pool<Dijkstra>,
}

impl Contraction {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.edges.len();
        let waiting = (0..count as u32).map(|vertex| Reverse((0, vertex))).collect();
        let (levels, in_batch) = (vec![0; count], vec![false; count]);
        Self {
            contracted: Vec::new(),
            work: 0,
            recent_work: 0,
            waiting,
            levels,
            in_batch,
            searches: Pool::new(),
        }
    }

    /// The vertices not contracted, in ascending order.
    pub fn core(&self) -> Vec<u32> {
        let mut core: Vec<u32> = self.waiting.iter().map(|&Reverse((_, vertex))| vertex).collect();
        core.sort_unstable();
        core
    }

    pub fn core_size(&self) -> usize {
        self.waiting.len()
    }

    /// Tries a batch of vertices at once, and contracts those that still seem the least important.
    pub fn advance(&mut self, graph: &mut Graph) {
        let batch = self.take_batch(graph);
        let new_search = || self.searches.borrow(|| Dijkstra::new(graph.edges.len()));
        let trials = parallel::map_with(&batch, new_search, |search, &vertex| {
            self.try_out(graph, vertex, search.get())
        });
        let work: u64 = trials.iter().map(|trial| trial.work).sum();
        (self.work, self.recent_work) = (self.work + work, work / batch.len() as u64);
        let threshold = self.waiting.peek().map_or(u32::MAX, |&Reverse((priority, _))| priority);
        for (&vertex, trial) in batch.iter().zip(trials) {
            self.in_batch[vertex as usize] = false;
            let growth = 64 * trial.shortcuts.len() / graph.edges[vertex as usize].len().max(1);
            let priority = growth as u32 + 8 * self.levels[vertex as usize];
            // A little slack saves trying most vertices yet again.
            if priority <= threshold.saturating_add(threshold / 8) {
                self.contract(graph, vertex, &trial.shortcuts);
            } else {
                self.waiting.push(Reverse((priority, vertex)));
            }
        }
    }

    /// Vertices of the lowest priorities, no two of them neighbours.
    fn take_batch(&mut self, graph: &Graph) -> Vec<u32> {
        let (mut batch, mut passed_over) = (Vec::new(), Vec::new());
        for _ in 0..self.waiting.len() / 64 + 1 {
            let Some(Reverse((priority, vertex))) = self.waiting.pop() else { break };
            if graph.edges[vertex as usize].iter().any(|edge| self.in_batch[edge.to as usize]) {
                passed_over.push(Reverse((priority, vertex)));
            } else {
                self.in_batch[vertex as usize] = true;
                batch.push(vertex);
            }
        }
        self.waiting.extend(passed_over);
        batch
    }

    /// Finds the pairs of neighbours with no way as short that avoids the whole batch.
    fn try_out(&self, graph: &Graph, vertex: u32, search: &mut Dijkstra) -> Trial {
        let (edges, mut trial) =
            (&graph.edges[vertex as usize], Trial { shortcuts: Vec::new(), work: 0 });
        for (i, first) in edges.iter().enumerate().skip(1) {
            let longest = edges[..i].iter().map(|edge| edge.length).max().unwrap_or(0);
            let mut effort = 0..WITNESS_EFFORT;
            search.run(&graph.edges, first.to, first.length + longest, |settled| {
                if self.in_batch[settled.vertex as usize] {
                    return Next::Prune;
                }
                trial.work += graph.edges[settled.vertex as usize].len() as u64;
                effort.next().map_or(Next::Stop, |_| Next::Expand)
            });
            let needs_shortcut =
                |&j: &usize| search.length_to(edges[j].to) > first.length + edges[j].length;
            trial.shortcuts.extend((0..i).filter(needs_shortcut).map(|j| (i, j)));
        }
        trial
    }

    fn contract(&mut self, graph: &mut Graph, vertex: u32, shortcuts: &[(usize, usize)]) {
        let edges = std::mem::take(&mut graph.edges[vertex as usize]);
        for edge in &edges {
            graph.edges[edge.to as usize].retain(|back| back.to != vertex);
            self.levels[edge.to as usize] =
                self.levels[edge.to as usize].max(self.levels[vertex as usize] + 1);
        }
        for &(i, j) in shortcuts {
            let (first, second) = (edges[i], edges[j]);
            let out = Hop::shortcut(&mut graph.shortcuts, [first.back, second.out]);
            let back = Hop::shortcut(&mut graph.shortcuts, [second.back, first.out]);
            let edge = Edge { length: first.length + second.length, to: second.to, out, back };
            keep_shorter(&mut graph.edges[first.to as usize], edge);
            keep_shorter(&mut graph.edges[second.to as usize], edge.reversed(first.to));
        }
        graph.edges[vertex as usize] = edges;
        self.contracted.push(vertex);
    }
}

fn keep_shorter(edges: &mut Vec<Edge>, new: Edge) {
    match edges.iter_mut().find(|edge| edge.to == new.to) {
        Some(old) if new.length < old.length => *old = new,
        Some(_) => {}
        None => edges.push(new),
    }
}
