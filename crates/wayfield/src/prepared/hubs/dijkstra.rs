//! Dijkstra's search over the corner graph, for building the index.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{NONE, graph::Edge, hop::Hop};
use crate::moves::Length;

/// A vertex whose distance from the root is final.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub vertex: u32,
    pub length: Length,
    /// How many vertices were expanded before its parent. [`NONE`] for the root.
    pub parent: u32,
    /// The way to its parent.
    pub hop: Hop,
}

pub(super) enum Next {
    Expand,
    Prune,
    Stop,
}

pub(super) struct Dijkstra {
    lengths: Vec<Length>,
    parents: Vec<(u32, Hop)>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<u128>>,
}

impl Dijkstra {
    pub fn new(vertices: usize) -> Self {
        let (lengths, parents) =
            (vec![Length::MAX; vertices], vec![(NONE, Hop::default()); vertices]);
        Self { lengths, parents, touched: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The shortest way to `vertex` that the last search found.
    pub fn length_to(&self, vertex: u32) -> Length {
        self.lengths[vertex as usize]
    }

    /// Shows `visit` the vertices up to `limit` from `root`, nearest first.
    pub fn run(
        &mut self,
        edges: &[Vec<Edge>],
        root: u32,
        limit: Length,
        mut visit: impl FnMut(Settled) -> Next,
    ) {
        self.touched.drain(..).for_each(|vertex| self.lengths[vertex as usize] = Length::MAX);
        self.queue.clear();
        self.reach(root, 0, (NONE, Hop::default()));
        let mut expanded = 0;
        while let Some(Reverse(key)) = self.queue.pop() {
            let (length, vertex) = ((key >> 32) as Length, key as u32);
            if length > self.length_to(vertex) {
                continue;
            }
            let (parent, hop) = self.parents[vertex as usize];
            match visit(Settled { vertex, length, parent, hop }) {
                Next::Expand => expanded += 1,
                Next::Prune => continue,
                Next::Stop => return,
            }
            for edge in &edges[vertex as usize] {
                let length = length + edge.length;
                if (length <= limit) & (length < self.length_to(edge.to)) {
                    self.reach(edge.to, length, (expanded - 1, edge.back));
                }
            }
        }
    }

    #[inline]
    fn reach(&mut self, vertex: u32, length: Length, parent: (u32, Hop)) {
        self.lengths[vertex as usize] = length;
        self.parents[vertex as usize] = parent;
        self.touched.push(vertex);
        self.queue.push(Reverse(u128::from(length) << 32 | u128::from(vertex)));
    }
}
