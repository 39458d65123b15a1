//! The undirected graph of corners from which the index is built.

use super::{
    NONE,
    hop::{ColumnBits, Hop},
};
use crate::{
    Cell,
    bits::ones_of,
    jumps::{Jumps, Links},
    moves::Length,
    parallel,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub length: Length,
    pub to: u32,
    pub out: Hop,
    pub back: Hop,
}

impl Edge {
    /// This edge of the vertex `from`, as its other end has it.
    pub fn reversed(self, from: u32) -> Self {
        Self { to: from, out: self.back, back: self.out, ..self }
    }
}

/// A vertex for each corner with a kept jump point. Wherever a shortest path between two cells
/// can go by two vertices, their distance in the graph is their distance on the map.
pub(super) struct Graph {
    pub cells: Vec<Cell>,
    /// By corner. [`NONE`] for one that is no vertex.
    pub vertices: Vec<u32>,
    pub edges: Vec<Vec<Edge>>,
    pub shortcuts: Vec<[Hop; 2]>,
    pub columns: ColumnBits,
}

impl Graph {
    pub fn new(jumps: &Jumps, links: &Links, columns: ColumnBits) -> Self {
        let corners: Vec<usize> = jumps
            .numbers()
            .filter(|&corner| links.points_of(jumps, corner).next().is_some())
            .collect();
        let mut vertices = vec![NONE; jumps.id_count()];
        corners.iter().zip(0..).for_each(|(&corner, vertex)| vertices[corner] = vertex);
        let cells: Vec<Cell> = corners.iter().map(|&corner| jumps.cell(corner)).collect();

        let mut edges = vec![Vec::new(); cells.len()];
        let seen_from = parallel::map(&corners, |&corner| corners_that_see(jumps, links, corner));
        for (sources, to) in seen_from.into_iter().zip(0..) {
            for from in sources.into_iter().map(|corner| vertices[corner]) {
                let (here, there) = (cells[from as usize], cells[to as usize]);
                let (out, back) =
                    (Hop::plain(there, true, columns), Hop::plain(here, false, columns));
                let edge = Edge { length: links.moves().span(here, there), to, out, back };
                edges[from as usize].push(edge);
                edges[to as usize].push(edge.reversed(from));
            }
        }
        for edges in &mut edges {
            edges.sort_by_key(|edge| edge.to);
            edges.dedup_by_key(|edge| edge.to);
        }
        Self { cells, vertices, edges: without_redundant(&edges), shortcuts: Vec::new(), columns }
    }
}

/// The corners from which a canonical path comes to `corner`, either as to a jump point or the
/// way that paths from the other end leave it.
fn corners_that_see(jumps: &Jumps, links: &Links, corner: usize) -> Vec<usize> {
    let (moves, cell, mut points) = (links.moves(), jumps.cell(corner), Vec::new());
    let arrivals = links.points_of(jumps, corner).fold(0u8, |arrivals, point| {
        arrivals | 1 << point.arrival() | jumps.ways_on(point, moves).rotate_left(4)
    });
    for arrival in ones_of(arrivals.into()) {
        match moves.ribs_of(arrival) {
            Some(_) => jumps.points_with_spine_to(links, cell, arrival, &mut points),
            None => jumps.points_with_rib_to(links, cell, arrival, &mut points),
        }
    }
    points.into_iter().map(|point| point.corner()).collect()
}

/// Drops each edge that two shorter ones can stand in for.
fn without_redundant(edges: &[Vec<Edge>]) -> Vec<Vec<Edge>> {
    let new_lengths = || vec![Length::MAX; edges.len()];
    parallel::map_with(edges, new_lengths, |lengths: &mut Vec<Length>, own| {
        own.iter().for_each(|edge| lengths[edge.to as usize] = edge.length);
        let is_redundant = |edge: &Edge| {
            edges[edge.to as usize].iter().any(|second| {
                lengths[second.to as usize].saturating_add(second.length) <= edge.length
            })
        };
        let needed = own.iter().filter(|edge| !is_redundant(edge)).copied().collect();
        own.iter().for_each(|edge| lengths[edge.to as usize] = Length::MAX);
        needed
    })
}
