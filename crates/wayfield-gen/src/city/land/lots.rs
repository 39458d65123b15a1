//! Lines the streets around a block with buildings.

use rand::Rng;

use super::{convex::Convex, forms::Form};
use crate::{
    Point, RoadClass, Street,
    city::{
        network::{Ring, Side},
        site::Site,
    },
    geometry::{self, Walker},
    random::Stream,
};

/// A building that has yet to be given its door.
pub struct Lot {
    pub outline: Vec<Point>,
    pub storeys: u8,
    /// The way in: from the middle of the street to a point inside.
    pub approach: [Point; 2],
}

/// A stretch of one street along a block, with no corner in it.
struct Frontage {
    class: RoadClass,
    line: Vec<Point>,
}

struct Builder<'a> {
    site: &'a Site<'a>,
    ring: &'a Ring,
    form: &'a Form,
    central: f64,
    random: &'a mut Stream,
    /// The streets, then the buildings so far.
    obstacles: Vec<Convex>,
    lots: Vec<Lot>,
}

/// The buildings of one block. The grander street gets the corners.
pub fn build(
    site: &Site,
    ring: &Ring,
    side_streets: &[Side],
    form: &Form,
    random: &mut Stream,
) -> Vec<Lot> {
    let central = site.centrality(geometry::centroid(&ring.outline));
    let obstacles = street_outlines(site, ring, side_streets, form.setback.start * 0.7);
    let mut builder = Builder { site, ring, form, central, random, obstacles, lots: Vec::new() };
    let mut frontages = frontages(ring);
    frontages.sort_by_key(|front| {
        std::cmp::Reverse((front.class, geometry::length(&front.line) as u32))
    });
    if form.gap > 0.0 {
        dead_ends(site, ring).for_each(|side| builder.ring_turning_circle(side));
    }
    frontages.iter().for_each(|frontage| builder.line(frontage));
    builder.lots
}

/// The sides that lead back from a dead end.
pub fn dead_ends<'a>(site: &'a Site, ring: &'a Ring) -> impl Iterator<Item = &'a Side> {
    ring.sides.iter().filter(|side| side.degree == 1 && site.border_gap(side.from) > 1.0)
}

fn street_outlines(site: &Site, ring: &Ring, side_streets: &[Side], margin: f64) -> Vec<Convex> {
    let band = |side: &Side| {
        let width = if side.road.is_some() { 2.0 * (side.reach() + margin) } else { 0.6 };
        let overhang = side.direction() * (0.2 * width);
        Convex::new(geometry::band(side.from - overhang, side.to + overhang, width).into())
    };
    let circle = |side: &Side| {
        Convex::new(
            geometry::disc(
                side.from,
                if margin > 0.0 { Street::TURNING_RADIUS + margin } else { side.reach() },
            )
            .into(),
        )
    };
    let bare_band =
        |side: &Side| Convex::new(geometry::band(side.from, side.to, 2.0 * side.reach()).into());
    ring.sides
        .iter()
        .map(band)
        .chain(side_streets.iter().map(bare_band))
        .chain(dead_ends(site, ring).map(circle))
        .collect()
}

fn frontages(ring: &Ring) -> Vec<Frontage> {
    let is_corner = |index: usize| {
        let (side, before) = (&ring.sides[index], ring.before(index));
        side.road != before.road || side.direction().dot(before.direction()) < 0.9
    };
    let count = ring.sides.len();
    let first = (0..count).find(|&index| is_corner(index)).unwrap_or(0);
    let mut frontages: Vec<Frontage> = Vec::new();
    for index in (first..count).chain(0..first) {
        let side = &ring.sides[index];
        match (side.road, frontages.last_mut()) {
            (None, _) => {}
            (Some(_), Some(frontage)) if !is_corner(index) => frontage.line.push(side.to),
            (Some(class), _) => frontages.push(Frontage { class, line: vec![side.from, side.to] }),
        }
    }
    frontages
}

impl Builder<'_> {
    fn line(&mut self, frontage: &Frontage) {
        let length = geometry::length(&frontage.line);
        let reach = frontage.class.width() / 2.0;
        let mut walker = Walker::new(&frontage.line);
        let mut along = 3.0;
        while along < length - 5.0 {
            let mut width = self.random.random_range(self.form.frontage.clone());
            let left = length - 3.0 - along;
            if self.form.gap == 0.0 && left - width < self.form.frontage.start {
                width = left;
            }
            let from = walker.advance_to(along);
            let to = walker.clone().advance_to(along + width);
            let is_built = self.raise(from, to, reach);
            along += if is_built {
                width + self.form.gap * self.random.random_range(1.0..1.4)
            } else {
                2.0
            };
        }
    }

    /// Sets three houses around the end of a cul-de-sac, which `side` leads back from.
    fn ring_turning_circle(&mut self, side: &Side) {
        for turn in [0.0, -1.15, 1.15] {
            let along = side.direction().turned(turn).right();
            let half = along * (self.random.random_range(self.form.frontage.clone()) / 2.0);
            self.raise(
                (side.from - half, along),
                (side.from + half, along),
                Street::TURNING_RADIUS,
            );
        }
    }

    /// Tries a building between two points of a street, each given with the street's direction.
    fn raise(&mut self, from: (Point, Point), to: (Point, Point), reach: f64) -> bool {
        let (middle, along) = (from.0.towards(to.0, 0.5), (to.0 - from.0).unit());
        let front = reach + self.random.random_range(self.form.setback.clone());
        let depth = self.depth(middle, along.right(), front);
        // Neighbours that share a wall agree on its direction. A house on its own is square.
        let walls =
            if self.form.gap == 0.0 { [from.1.right(), to.1.right()] } else { [along.right(); 2] };
        let (left, right) = (from.0 + walls[0] * front, to.0 + walls[1] * front);
        let corners = vec![left, right, right + walls[1] * depth, left + walls[0] * depth];
        if (corners[2] - corners[3]).dot(along) < 1.0 {
            return false;
        }
        let Some(shape) = self.fit(Convex::new(corners)) else { return false };
        let inside = geometry::centroid(&shape.points);
        let set_back =
            shape.points.iter().map(|&point| (point - middle).dot(along.right()) - front);
        if set_back.fold(f64::INFINITY, f64::min) > 2.0 || !self.ring.contains(inside) {
            return false;
        }
        self.settle(shape, [inside.nearest_on(from.0, to.0), inside], along);
        true
    }

    /// A depth that leaves the street behind its own half of the block.
    fn depth(&mut self, from: Point, inwards: Point, front: f64) -> f64 {
        let wished = self.random.random_range(self.form.depth.clone())
            * (0.75 + 0.5 * self.site.settings.density);
        let Some(hit) = self.ring.shoot(from + inwards * 2.0, inwards) else { return wished };
        let behind = &self.ring.sides[hit.side];
        let room = from.distance(hit.point) - front - behind.reach() - self.form.setback.start;
        let is_shared = behind.road.is_some() && room > 1.7 * self.form.depth.start;
        wished.min(if is_shared { (room - self.form.gap) / 2.0 } else { room }).max(3.5)
    }

    /// What is left of `shape` between the streets and its neighbours, if that is worth building.
    fn fit(&self, mut shape: Convex) -> Option<Convex> {
        if self.form.gap > 0.0 {
            return (!self.obstacles.iter().any(|obstacle| shape.overlaps(obstacle)))
                .then_some(shape);
        }
        for obstacle in &self.obstacles {
            if shape.overlaps(obstacle) {
                shape = shape.avoiding(obstacle)?;
            }
        }
        (shape.area() > 14.0 && shape.thickness() > 2.8).then_some(shape)
    }

    fn settle(&mut self, shape: Convex, approach: [Point; 2], along: Point) {
        let (settings, random) = (self.site.settings, &mut *self.random);
        let rear = along.right() + along * if random.random() { 0.5 } else { -0.5 };
        let bite = [random.random_range(0.22..0.45), random.random_range(0.22..0.45)];
        let outline =
            if random.random_bool(0.55) { shape.notched(rear, bite) } else { shape.points.clone() };
        let storeys = self.form.draw_storeys(self.central, settings.storeys, random);
        let vacancy = 0.015 + 1.4 * (0.5 - settings.density).max(0.0);
        if !random.random_bool(vacancy) {
            self.lots.push(Lot { outline, storeys, approach });
        }
        let spread = |&point: &Point| point + (point - approach[1]).unit() * (0.9 * self.form.gap);
        self.obstacles.push(Convex::new(shape.points.iter().map(spread).collect()));
    }
}
