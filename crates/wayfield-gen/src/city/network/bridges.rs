//! Further bridges, where a street ends at the river far from any other crossing.

use super::{
    mesh::{Half, Mesh},
    ring::{Cut, Ring, Side, Stem},
};
use crate::{RoadClass, city::site::Site};

/// Bridges the stretch of river in `face`, as often as there is room. Returns the stretches left.
pub fn build(site: &Site, mesh: &mut Mesh, face: Half) -> Vec<Half> {
    let mut finished = Vec::new();
    let mut stretches = vec![face];
    while let Some(face) = stretches.pop() {
        let ring = Ring::new(mesh, face);
        let stems = ring.stems(mesh);
        let options = stems.iter().filter_map(|stem| bridge(site, &ring, &stems, stem));
        if let Some((_, cut)) = options.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let half = ring.lay(&cut, mesh);
            stretches.extend([half, half ^ 1]);
        } else {
            finished.push(face);
        }
    }
    finished
}

/// The bridge that carries `stem` over, and how good it would be.
fn bridge(site: &Site, ring: &Ring, stems: &[Stem], stem: &Stem) -> Option<(f64, Cut)> {
    let start = stem.anchor;
    let square = ring.sides[start.side].inwards();
    let heading = if stem.heading.dot(square) > 0.88 { stem.heading } else { square };
    let end = ring.snap(ring.shoot(start.point, heading)?, 0.45 * site.block);
    let line = vec![start.point, end.point];
    let cut = Cut { start, end: Some(end), line, class: stem.class.max(RoadClass::Tertiary) };

    let middle = start.point.towards(end.point, 0.5);
    let spacing = (3.0 * site.block).max(1.5 * start.point.distance(end.point));
    let is_crossing = |side: &&Side| site.river_gap(side.from.towards(side.to, 0.5)) < -4.0;
    let is_far = |side: &Side| {
        side.distance_to(middle) > if side.road.is_some() { spacing } else { site.block }
    };
    let onward = stems.iter().find(|other| other.anchor.point == end.point);
    let worth = 3.0 * stem.class as u8 as f64
        + onward.map_or(0.0, |other| 1.0 + other.class as u8 as f64)
        + 8.0 * (end.point - start.point).unit().dot(stem.heading);
    let fits =
        ring.sides.iter().filter(is_crossing).all(is_far) && ring.admits(&cut, 0.3 * site.block);
    fits.then_some((worth, cut))
}
