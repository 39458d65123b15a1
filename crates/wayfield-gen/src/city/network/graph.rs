//! Tidies the mesh and reads the street graph off it.

use super::mesh::{Half, Mesh, Vertex};
use crate::{Plan, Point, RoadClass, Street, city::site::Site};

/// Closes the shortest streets that run off the map, until dead ends are at most `share` of
/// the junctions. Where the border slices a grid, such stubs would outnumber real dead ends.
pub fn trim_stubs(mesh: &mut Mesh, share: f64) {
    let stub = |vertex: Vertex| {
        let first = mesh.streets_at(vertex).next().filter(|_| mesh.degree(vertex) == 1)?;
        let halves: Vec<Half> = mesh.street_from(first).collect();
        let length =
            halves.iter().map(|&half| mesh.ends(half)).map(|(a, b)| a.distance(b)).sum::<f64>();
        (mesh.road(first) == Some(RoadClass::Residential)).then_some((length, halves))
    };
    let mut stubs: Vec<_> = (0..mesh.vertex_count()).filter_map(stub).collect();
    stubs.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Closing one arm of a T leaves a hook where streets met, so crossroads give up theirs first.
    for least_degree in [4, 3] {
        for (_, halves) in &stubs {
            let junction = mesh.origin(halves[halves.len() - 1] ^ 1);
            if mesh.census().share(1) > share && mesh.degree(junction) >= least_degree {
                halves.iter().for_each(|&half| mesh.close(half));
            }
        }
    }
}

/// Closes every street outside the largest connected network. Returns the share of edges closed.
pub fn keep_largest_network(mesh: &mut Mesh) -> f64 {
    let mut networks = vec![usize::MAX; mesh.vertex_count()];
    let mut sizes = Vec::new();
    for first in 0..mesh.vertex_count() {
        let (mut open, mut size) = (vec![first], 0);
        while let Some(vertex) = open.pop() {
            if networks[vertex] == usize::MAX {
                networks[vertex] = first;
                size += mesh.degree(vertex);
                open.extend(mesh.streets_at(vertex).map(|half| mesh.origin(half ^ 1)));
            }
        }
        sizes.push(size);
    }
    let largest = (0..sizes.len()).max_by_key(|&network| sizes[network]).unwrap_or(0);
    for half in (0..mesh.half_count()).step_by(2) {
        if networks[mesh.origin(half)] != largest {
            mesh.close(half);
        }
    }
    1.0 - sizes[largest] as f64 / sizes.iter().sum::<usize>().max(1) as f64
}

/// Sorts things so that neighbours come together, which keeps painting a large map in the cache.
pub fn reading_order(point: Point) -> (u32, u32) {
    (point.y as u32 / 128, point.x as u32)
}

/// A plan that holds the junctions and streets.
pub fn read(site: &Site, mesh: &Mesh) -> Plan {
    let mut plan = Plan::default();
    let is_junction = |&vertex: &Vertex| !matches!(mesh.degree(vertex), 0 | 2);
    let mut junctions: Vec<Vertex> = (0..mesh.vertex_count()).filter(is_junction).collect();
    let place = |vertex: Vertex| (reading_order(mesh.point(vertex)), vertex);
    junctions.sort_by_key(|&vertex| place(vertex));
    let number =
        |vertex: Vertex| junctions.partition_point(|&other| place(other) < place(vertex)) as u32;
    for first in junctions.iter().flat_map(|&vertex| mesh.streets_at(vertex)) {
        let halves: Vec<Half> = mesh.street_from(first).collect();
        let back = halves[halves.len() - 1] ^ 1;
        if first < back {
            let points: Vec<_> =
                halves.iter().chain([&back]).map(|&half| mesh.ends(half).0).collect();
            let class = halves
                .iter()
                .filter_map(|&half| mesh.road(half))
                .min()
                .unwrap_or(RoadClass::Residential);
            plan.streets.push(Street {
                from: number(mesh.origin(first)),
                to: number(mesh.origin(back)),
                class,
                width: class.carriageway(),
                pavement: class.pavement(),
                bridge: points
                    .windows(2)
                    .any(|piece| site.river_gap(piece[0].towards(piece[1], 0.5)) < -4.0),
                points,
            });
        }
    }
    plan.junctions = junctions.iter().map(|&vertex| mesh.point(vertex)).collect();
    plan
}
