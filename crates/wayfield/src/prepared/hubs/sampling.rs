//! Chooses the next hub: the vertex on the most shortest paths that no hub lies on yet, as judged
//! from a sample of trees of such paths.

use std::collections::BinaryHeap;

use super::{NONE, dijkstra::Settled};

/// A vertex in one tree. A tree is stored depth first, so a subtree is a range.
#[derive(Clone, Copy, Default)]
struct Node {
    vertex: u32,
    parent: u32,
    subtree_end: u32,
    /// The paths through it that are still uncovered.
    paths: u32,
}

pub(super) struct Sample {
    nodes: Vec<Node>,
    /// By vertex: its nodes.
    occurrences: Vec<Vec<u32>>,
    /// By vertex: its nodes' paths, added up.
    scores: Vec<u64>,
    /// The vertices not yet chosen, by a score that may have fallen since.
    candidates: BinaryHeap<(u64, u32)>,
    uncovered: usize,
}

impl Sample {
    pub fn new(vertices: usize) -> Self {
        let candidates = (0..vertices as u32).map(|vertex| (0, vertex)).collect();
        Self {
            nodes: Vec::new(),
            occurrences: vec![Vec::new(); vertices],
            scores: vec![0; vertices],
            candidates,
            uncovered: 0,
        }
    }

    /// How many of the sampled paths no hub lies on.
    pub fn uncovered(&self) -> usize {
        self.uncovered
    }

    /// Adds trees whose vertices are listed with each parent before its children.
    pub fn add(&mut self, trees: &[Vec<Settled>]) {
        trees.iter().for_each(|tree| self.add_tree(tree));
        self.candidates = self
            .candidates
            .iter()
            .map(|&(_, vertex)| (self.scores[vertex as usize], vertex))
            .collect();
    }

    fn add_tree(&mut self, tree: &[Settled]) {
        let mut sizes = vec![1; tree.len()];
        for (i, settled) in tree.iter().enumerate().skip(1).rev() {
            sizes[settled.parent as usize] += sizes[i];
        }
        let root = self.nodes.len() as u32;
        self.nodes.resize(self.nodes.len() + tree.len(), Node::default());
        // For each vertex so far: its place, and the place for its next child.
        let mut places: Vec<(u32, u32)> = Vec::with_capacity(tree.len());
        for (&Settled { vertex, parent, .. }, paths) in tree.iter().zip(sizes) {
            let (parent, place) = match places.get_mut(parent as usize) {
                Some((parent, next)) => (*parent, std::mem::replace(next, *next + paths)),
                None => (NONE, root),
            };
            places.push((place, place + 1));
            self.nodes[place as usize] = Node { vertex, parent, subtree_end: place + paths, paths };
            self.occurrences[vertex as usize].push(place);
            // Being the root of a tree is luck, not importance.
            self.scores[vertex as usize] += if parent == NONE { 0 } else { u64::from(paths) };
        }
        self.uncovered += tree.len();
    }

    /// The best vertex not yet chosen, whose paths then count as covered.
    pub fn choose(&mut self) -> Option<u32> {
        loop {
            let (score, vertex) = self.candidates.pop()?;
            if score > self.scores[vertex as usize] {
                self.candidates.push((self.scores[vertex as usize], vertex));
                continue;
            }
            for place in std::mem::take(&mut self.occurrences[vertex as usize]) {
                self.cover(place);
            }
            return Some(vertex);
        }
    }

    fn cover(&mut self, mut place: u32) {
        let Node { mut parent, subtree_end, paths, .. } = self.nodes[place as usize];
        self.uncovered -= paths as usize;
        while parent != NONE && paths > 0 {
            parent = self.reduce(parent, paths).parent;
        }
        while place < subtree_end {
            let node = self.reduce(place, self.nodes[place as usize].paths);
            place = if node.paths == 0 { node.subtree_end } else { place + 1 };
        }
    }

    /// Takes `paths` from a node, and returns it as it was.
    fn reduce(&mut self, place: u32, paths: u32) -> Node {
        let node = self.nodes[place as usize];
        self.nodes[place as usize].paths -= paths;
        self.scores[node.vertex as usize] -= if node.parent == NONE { 0 } else { u64::from(paths) };
        node
    }
}
