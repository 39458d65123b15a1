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
    let has_pond = room > 24.0 && random.random_bool(0.5);
    if room > 16.0 {
        land.areas.extend(woods(ring, heart, room, random));
    }
    if has_pond {
        let radii = radii(ring, heart, room);
        let walk = blob(heart, &radii, 0.7, 0.16, random);
        land.footpaths = gates(ring, &walk, heart, random);
        land.footpaths.push(walk.iter().chain(&walk[..1]).copied().collect());
        land.areas
            .push(Area { kind: LandUse::Water, outline: blob(heart, &radii, 0.42, 0.28, random) });
    } else if room > 11.0 && ring.length < 260.0 && random.random_bool(0.6) {
        land.footpaths = crossing_paths(ring, heart);
    }
    if land.footpaths.len() < 3 && !has_pond {
        land.footpaths = rambles(ring, random);
    }
    land
}

fn darts<'a>(
    ring: &'a Ring,
    count: u32,
    random: &'a mut Stream,
) -> impl Iterator<Item = Point> + 'a {
    let Bounds { min, max } = Bounds::of(&ring.outline);
    let dart =
        move |_| Point::new(random.random_range(min.x..=max.x), random.random_range(min.y..=max.y));
    (0..count).map(dart).filter(|&point| ring.contains(point))
}

/// Clumps of trees, which merge into ragged woods and leave a lawn at the heart.
fn woods(ring: &Ring, heart: Point, lawn: f64, random: &mut Stream) -> Vec<Area> {
    let count = (ring.area / 450.0 * random.random::<f64>()) as u32;
    let places: Vec<Point> = darts(ring, count, random).collect();
    let clump = |place: Point| {
        let room = ring.clearance(place);
        let is_apart = room > 11.0 && place.distance(heart) > 0.5 * lawn;
        is_apart.then(|| Area {
            kind: LandUse::Wood,
            outline: blob(place, &radii(ring, place, room.min(17.0)), 0.72, 0.2, random),
        })
    };
    places.into_iter().filter_map(clump).collect()
}

/// Winding paths from street to street.
fn rambles(ring: &Ring, random: &mut Stream) -> Vec<Vec<Point>> {
    let mut paths: Vec<Vec<Point>> = Vec::new();
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| ring.random_place(random));
        let [leaving, entering] = [from, to].map(|end| ring.sides[end.side].inwards());
        let chord = (to.point - from.point).unit();
        let is_new = |path: &Vec<Point>| {
            [path[0], path[path.len() - 1]]
                .iter()
                .all(|end| end.distance(from.point).min(end.distance(to.point)) > 22.0)
        };
        if chord.dot(leaving).min(-chord.dot(entering)) > 0.45 && paths.iter().all(is_new) {
            let mut path = curve::smooth(from.point, leaving, to.point, -entering);
            curve::meander(&mut path, 90.0, 0.4, random);
            let inner = &path[1..path.len() - 1];
            if inner.len() > 2
                && inner.iter().all(|&point| ring.contains(point) && ring.clearance(point) > 4.0)
            {
                paths.push(path);
            }
        }
    }
    paths.truncate((ring.length / 110.0) as usize + 1);
    paths
}

/// A point well inside, even in a crooked park.
fn heart(ring: &Ring, random: &mut Stream) -> Point {
    let centre = geometry::centroid(&ring.outline);
    let room = |&point: &Point| ring.clearance(point) * if point == centre { 1.25 } else { 1.0 };
    let inside = darts(ring, 24, random).chain(Some(centre).filter(|&point| ring.contains(point)));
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
