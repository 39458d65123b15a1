//! The edge of one face, and the questions that a new street or building asks of it.

use rand::Rng;

use super::mesh::{Half, Mesh, Road, Vertex};
use crate::{
    Point, RoadClass,
    geometry::{self, Bounds},
    random::Stream,
};

/// The edge of one face, clockwise. It runs down and back up any dead end inside.
pub struct Ring {
    pub sides: Vec<Side>,
    pub outline: Vec<Point>,
    pub area: f64,
    pub length: f64,
}

#[derive(Clone, Copy)]
pub struct Side {
    pub half: Half,
    pub from: Point,
    pub to: Point,
    pub road: Road,
    /// How many streets meet at `from`.
    pub degree: usize,
    /// The length of the ring before `from`.
    along: f64,
}

impl Side {
    pub fn direction(&self) -> Point {
        (self.to - self.from).unit()
    }

    pub fn inwards(&self) -> Point {
        self.direction().right()
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        point.distance(point.nearest_on(self.from, self.to))
    }

    /// How far the street on this side reaches into the face.
    pub fn reach(&self) -> f64 {
        self.road.map_or(0.0, |class| class.width() / 2.0)
    }
}

/// A place on a ring.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub side: usize,
    pub point: Point,
    /// Whether it is a junction already.
    pub joins: bool,
}

/// A street that ends against a ring from outside, and could carry on across it.
#[derive(Clone, Copy)]
pub struct Stem {
    pub anchor: Anchor,
    pub heading: Point,
    pub class: RoadClass,
}

/// A new street inside a face. One with no `end` is a dead end.
pub struct Cut {
    pub start: Anchor,
    pub end: Option<Anchor>,
    pub line: Vec<Point>,
    pub class: RoadClass,
}

impl Ring {
    pub fn new(mesh: &Mesh, face: Half) -> Self {
        let mut length = 0.0;
        let side = |half| {
            let (from, to) = mesh.ends(half);
            let along = length;
            length += from.distance(to);
            Side {
                half,
                from,
                to,
                road: mesh.road(half),
                degree: mesh.degree(mesh.origin(half)),
                along,
            }
        };
        let sides: Vec<Side> = mesh.face(face).map(side).collect();
        let outline: Vec<Point> = sides.iter().map(|side| side.from).collect();
        Self { area: geometry::area(&outline), sides, outline, length }
    }

    /// The first edges of the streets that lead away from the ring. A wide one clips its corners.
    pub fn side_streets(&self, mesh: &Mesh) -> Vec<Side> {
        let leaving = |(index, side): (usize, &Side)| {
            let (own, side) = ([side.half, self.before(index).half ^ 1], *side);
            let others =
                mesh.streets_at(mesh.origin(side.half)).filter(move |half| !own.contains(half));
            others.map(move |half| Side {
                half,
                to: mesh.ends(half).1,
                road: mesh.road(half),
                ..side
            })
        };
        self.sides.iter().enumerate().flat_map(leaving).collect()
    }

    /// The outline without the dead ends that poke into it.
    pub fn plain_outline(&self) -> Vec<Point> {
        let is_two_faced =
            |side: &&Side| self.sides.iter().all(|other| other.half != side.half ^ 1);
        self.sides.iter().filter(is_two_faced).map(|side| side.from).collect()
    }

    pub fn before(&self, side: usize) -> &Side {
        &self.sides[(side + self.sides.len() - 1) % self.sides.len()]
    }

    pub fn contains(&self, point: Point) -> bool {
        geometry::contains(&self.outline, point)
    }

    /// The distance from `point` to the nearest side.
    pub fn clearance(&self, point: Point) -> f64 {
        let squared = |side: &Side| {
            let gap = point - point.nearest_on(side.from, side.to);
            gap.dot(gap)
        };
        self.sides.iter().map(squared).fold(f64::INFINITY, f64::min).sqrt()
    }

    pub fn random_place(&self, random: &mut Stream) -> Anchor {
        let along = random.random::<f64>() * self.length;
        let side = self.sides.partition_point(|side| side.along <= along) - 1;
        let chosen = self.sides[side];
        Anchor {
            side,
            point: chosen.from + chosen.direction() * (along - chosen.along),
            joins: false,
        }
    }

    /// The T-junctions whose flat side faces this ring.
    pub fn stems(&self, mesh: &Mesh) -> Vec<Stem> {
        let stem = |(index, side): (usize, &Side)| {
            let before = self.before(index);
            let is_flat = side.degree == 3 && side.direction().dot(before.direction()) > 0.85;
            let outside = |&half: &Half| is_flat && half != side.half && half != before.half ^ 1;
            let half = mesh.streets_at(mesh.origin(side.half)).find(outside)?;
            let anchor = Anchor { side: index, point: side.from, joins: true };
            Some(Stem { anchor, heading: -mesh.direction(half), class: mesh.road(half)? })
        };
        self.sides.iter().enumerate().filter_map(stem).collect()
    }

    /// Where a ray from inside first leaves the face.
    pub fn shoot(&self, from: Point, heading: Point) -> Option<Anchor> {
        let mut nearest = (f64::INFINITY, None);
        for (index, side) in self.sides.iter().enumerate() {
            let (before, after) = (heading.cross(side.from - from), heading.cross(side.to - from));
            if before <= 0.0 && after > 0.0 {
                let point = side.from.towards(side.to, before / (before - after));
                let distance = (point - from).dot(heading);
                if distance > 0.01 && distance < nearest.0 {
                    nearest = (distance, Some(Anchor { side: index, point, joins: false }));
                }
            }
        }
        nearest.1
    }

    /// Moves `anchor` to the nearest junction within `radius` along the ring. Failing that it
    /// takes any vertex close by, so that no edge gets very short.
    pub fn snap(&self, anchor: Anchor, radius: f64) -> Anchor {
        let home = self.sides[anchor.side];
        let along = home.along + home.from.distance(anchor.point);
        let gap = |side: &Side| {
            let gap = (side.along - along).abs();
            gap.min(self.length - gap)
        };
        let nearest = |radius: f64, degree: usize| {
            let near = |(_, side): &(usize, &Side)| side.degree >= degree && gap(side) < radius;
            self.sides.iter().enumerate().filter(near).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        };
        nearest(radius, 3).or_else(|| nearest(0.5, 0)).map_or(anchor, |(index, side)| Anchor {
            side: index,
            point: side.from,
            joins: side.degree >= 3,
        })
    }

    /// The area of the smaller piece that a straight cut would leave.
    pub fn smaller_piece(&self, start: Anchor, end: Anchor) -> f64 {
        let (first, last) = if start.side < end.side { (start, end) } else { (end, start) };
        let between = self.outline[first.side + 1..=last.side].iter().chain([&last.point]);
        let fan = |(sum, a): (f64, Point), &b: &Point| {
            (sum + (a - first.point).cross(b - first.point), b)
        };
        let piece = between.fold((0.0, first.point), fan).0 / 2.0;
        piece.min(self.area - piece)
    }

    /// Whether `cut` stays inside, meets the ring at fair angles and otherwise keeps `gap` from it.
    pub fn admits(&self, cut: &Cut, gap: f64) -> bool {
        let edge = |anchor: Anchor| self.sides[anchor.side].half / 2;
        let obstacles = self.sides.iter().map(|side| (side.from, side.to, side.road));
        cut.end.is_none_or(|end| edge(end) != edge(cut.start))
            && geometry::length(&cut.line) > 8.0
            && self.contains(cut.line[0].towards(cut.line[1], 0.5))
            && cut.line[1..cut.line.len() - 1].iter().all(|&point| self.contains(point))
            && keeps_clear(&cut.line, obstacles, gap)
    }

    /// Lays `cut`, and returns its first half. The ring is then out of date.
    pub fn lay(&self, cut: &Cut, mesh: &mut Mesh) -> Half {
        let from = self.vertex(cut.start, mesh);
        let to = match cut.end {
            Some(end) => self.vertex(end, mesh),
            None => mesh.add_vertex(cut.line[cut.line.len() - 1]),
        };
        mesh.add_street(from, &cut.line, to, cut.class)
    }

    fn vertex(&self, anchor: Anchor, mesh: &mut Mesh) -> Vertex {
        let side = self.sides[anchor.side];
        if anchor.point == side.from {
            mesh.origin(side.half)
        } else {
            mesh.split(side.half, anchor.point)
        }
    }
}

/// Whether `line` draws away from every obstacle as it leaves its ends, until it is `gap` away.
/// This one test rules out crossings, sharp junctions and sliver faces.
pub fn keeps_clear(
    line: &[Point],
    obstacles: impl Iterator<Item = (Point, Point, Road)>,
    gap: f64,
) -> bool {
    const SINE_OF_SHARPEST_JUNCTION: f64 = 0.52;
    // A street may leave the map at almost any angle.
    const BORDER_LENIENCY: f64 = 0.2;
    let probes = probes(line);
    let bounds = Bounds::of(line);
    obstacles.filter(|&(a, b, _)| bounds.is_near(&Bounds::of(&[a, b]), gap)).all(|(a, b, road)| {
        let strictness = if road.is_some() { 1.0 } else { BORDER_LENIENCY };
        probes.iter().all(|&(point, from_ends)| {
            let needed = (from_ends * SINE_OF_SHARPEST_JUNCTION).min(gap) * strictness;
            let away = point - point.nearest_on(a, b);
            away.dot(away) >= needed * needed
        })
    })
}

/// Points along `line`, close enough that none steps over an obstacle, each with its distance
/// from the nearer end.
fn probes(line: &[Point]) -> Vec<(Point, f64)> {
    let length = geometry::length(line);
    let count = (length / 5.0).ceil().max(2.0);
    let distances = (1..count as u32).map(|step| f64::from(step) * length / count);
    let mut walker = geometry::Walker::new(line);
    distances.map(|along| (walker.advance_to(along).0, along.min(length - along))).collect()
}
