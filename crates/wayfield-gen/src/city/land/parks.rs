//! Lays out a park: footpaths, a wood and a pond.

use std::f64::consts::TAU;

use rand::Rng;

use super::Land;
use crate::{
    Area, LandUse, Point,
    city::{curve, network::Ring},
    geometry::{self, Bounds},
    random::Stream,
};

const RAYS: usize = 40;

pub fn lay_out(ring: &Ring, random: &mut Stream) -> Land {
    let mut land = Land::of(LandUse::Park, ring);
    let heart = heart(ring, random);
    let room = ring.clearance(heart);
    if room > 24.0 {
        let radii = radii(ring, heart, room);
        let walk = blob(heart, &radii, 0.72, 0.1, random);
        land.footpaths = gates(ring, &walk, heart, random);
        land.footpaths.push(walk.iter().chain(&walk[..1]).copied().collect());
        let kind = if random.random_bool(0.55) { LandUse::Water } else { LandUse::Wood };
        land.areas.push(Area { kind, outline: blob(heart, &radii, 0.44, 0.26, random) });
    } else if room > 11.0 {
        land.footpaths = crossing_paths(ring, heart);
    }
    land
}

/// A point well inside, even in a crooked park.
fn heart(ring: &Ring, random: &mut Stream) -> Point {
    let (Bounds { min, max }, centre) =
        (Bounds::of(&ring.outline), geometry::centroid(&ring.outline));
    let dart =
        |_| Point::new(random.random_range(min.x..=max.x), random.random_range(min.y..=max.y));
    let room = |&point: &Point| ring.clearance(point) * if point == centre { 1.25 } else { 1.0 };
    let inside = (0..24).map(dart).chain([centre]).filter(|&point| ring.contains(point));
    inside.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(ring.outline[0])
}

fn ray(number: usize) -> Point {
    Point::at_angle(TAU * number as f64 / RAYS as f64)
}

/// The room in each direction from `heart`, with the corners rounded off.
fn radii(ring: &Ring, heart: Point, room: f64) -> [f64; RAYS] {
    let reach =
        |number| ring.shoot(heart, ray(number)).map_or(room, |hit| hit.point.distance(heart));
    let limits: [f64; RAYS] = std::array::from_fn(|number| reach(number).min(2.2 * room) - 4.0);
    (0..6).fold(limits, |radii, _| {
        let mean =
            |i: usize| (radii[(i + RAYS - 1) % RAYS] + radii[i] + radii[(i + 1) % RAYS]) / 3.0;
        std::array::from_fn(|i| mean(i).min(limits[i] * 1.1))
    })
}

fn blob(
    heart: Point,
    radii: &[f64; RAYS],
    scale: f64,
    wobble: f64,
    random: &mut Stream,
) -> Vec<Point> {
    let phases: [f64; 3] = random.random();
    let point = |number: usize| {
        let wave =
            |lobes: f64, phase: f64| libm::sin(TAU * (lobes * number as f64 / RAYS as f64 + phase));
        let swell =
            0.55 * wave(2.0, phases[0]) + 0.45 * wave(3.0, phases[1]) + 0.2 * wave(5.0, phases[2]);
        heart + ray(number) * (radii[number] * scale * (1.0 + wobble * swell))
    };
    (0..RAYS).map(point).collect()
}

/// Paths from the round walk out to the streets.
fn gates(ring: &Ring, walk: &[Point], heart: Point, random: &mut Stream) -> Vec<Vec<Point>> {
    let gate = |sector: &[Point]| {
        let from = sector[random.random_range(0..sector.len() as u32 - 2) as usize];
        let heading = (from - heart).unit().turned(random.random_range(-0.4..0.4));
        let hit = ring.shoot(from, heading)?;
        let side = &ring.sides[hit.side];
        side.road.map(|_| curve::smooth(from, heading, hit.point, -side.inwards()))
    };
    walk.chunks(RAYS / 5).filter_map(gate).collect()
}

/// Paths from the middle of a small park to its corners.
fn crossing_paths(ring: &Ring, heart: Point) -> Vec<Vec<Point>> {
    let is_corner = |&index: &usize| {
        let side = &ring.sides[index];
        side.degree >= 3 && ring.before(index).direction().cross(side.direction()) > 0.5
    };
    let corners = (0..ring.sides.len()).filter(is_corner).map(|index| ring.outline[index]);
    corners
        .filter(|&corner| ring.contains(heart.towards(corner, 0.6)))
        .map(|corner| vec![heart, corner])
        .collect()
}
