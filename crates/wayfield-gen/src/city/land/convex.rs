//! Convex outlines, which lots stay through all their trimming.

use crate::{
    Point,
    geometry::{self, Bounds},
};

/// A convex clockwise outline.
#[derive(Clone)]
pub struct Convex {
    pub points: Vec<Point>,
    bounds: Bounds,
}

/// Outlines that overlap by less than this only touch.
const TOUCH: f64 = 0.02;

impl Convex {
    pub fn new(points: Vec<Point>) -> Self {
        Self { bounds: Bounds::of(&points), points }
    }

    pub fn area(&self) -> f64 {
        geometry::area(&self.points)
    }

    /// Its width at the narrowest.
    pub fn thickness(&self) -> f64 {
        let depth = |(a, b): (Point, Point)| {
            let inwards = (b - a).unit().right();
            self.points.iter().map(|&point| (point - a).dot(inwards)).fold(0.0, f64::max)
        };
        geometry::sides(&self.points).map(depth).fold(f64::INFINITY, f64::min)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.bounds.is_near(&other.bounds, 0.0) && !self.shuts_out(other) && !other.shuts_out(self)
    }

    fn shuts_out(&self, other: &Self) -> bool {
        geometry::sides(&self.points).any(|(a, b)| {
            let inwards = (b - a).unit().right();
            other.points.iter().all(|&point| (point - a).dot(inwards) < TOUCH)
        })
    }

    /// The largest part that one straight cut can keep clear of `obstacle`.
    pub fn avoiding(&self, obstacle: &Self) -> Option<Self> {
        let parts = geometry::sides(&obstacle.points).map(|(a, b)| self.left_of(a, b));
        let largest = parts.max_by(|a, b| geometry::area(a).total_cmp(&geometry::area(b)))?;
        (largest.len() >= 3).then(|| Self::new(largest))
    }

    fn left_of(&self, a: Point, b: Point) -> Vec<Point> {
        let mut part: Vec<Point> = Vec::with_capacity(self.points.len() + 1);
        let mut keep = |point: Point| {
            let is_new = |other: &Point| other.distance(point) > TOUCH;
            if part.last().is_none_or(is_new) && part.first().is_none_or(is_new) {
                part.push(point);
            }
        };
        for (from, to) in geometry::sides(&self.points) {
            let (before, after) = ((b - a).cross(from - a), (b - a).cross(to - a));
            if before <= 0.0 {
                keep(from);
            }
            if (before <= 0.0) != (after <= 0.0) {
                keep(from.towards(to, before / (before - after)));
            }
        }
        part
    }

    /// The outline with a bite out of the corner farthest along `direction`, which makes an L.
    /// `shares` says how much of the corner's two sides goes.
    pub fn notched(&self, direction: Point, shares: [f64; 2]) -> Vec<Point> {
        let (mut points, count) = (self.points.clone(), self.points.len());
        let reach = |&corner: &usize| points[corner].dot(direction);
        let corner = (0..count).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(0);
        let tip = points[corner];
        let back = (points[(corner + count - 1) % count] - tip) * shares[0];
        let on = (points[(corner + 1) % count] - tip) * shares[1];
        let is_square = back.unit().dot(on.unit()).abs() < 0.3;
        let is_roomy = back.length().min(on.length()) > 1.2;
        if is_square && is_roomy && geometry::contains(&points, tip + (back + on) * 1.5) {
            points.splice(corner..=corner, [tip + back, tip + back + on, tip + on]);
        }
        points
    }
}
