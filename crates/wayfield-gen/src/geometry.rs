//! Points, lines and outlines in the plane, computed alike on every platform.

use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};
use wayfield::Cell;

/// A position or a direction, in cells. Cell `(x, y)` spans from `x` to `x + 1`, and so for `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// The distance from the left edge.
    pub x: f64,
    /// The distance from the top edge.
    pub y: f64,
}

impl Point {
    /// The point at `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The middle of a cell.
    pub fn centre_of(cell: Cell) -> Self {
        Self::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
    }

    /// The unit direction `radians` clockwise from the right.
    pub fn at_angle(radians: f64) -> Self {
        let (y, x) = libm::sincos(radians);
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies clockwise of `self`.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same direction at length 1. Zero stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-12))
    }

    /// A quarter turn clockwise: from a side of an outline, that is inwards.
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned clockwise by `radians`.
    pub fn turned(self, radians: f64) -> Self {
        let turn = Self::at_angle(radians);
        self * turn.x + self.right() * turn.y
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The nearest point of the segment from `a` to `b`.
    pub fn nearest_on(self, a: Self, b: Self) -> Self {
        let along = b - a;
        a + along * ((self - a).dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// The smallest upright rectangle around some points.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The bounds of `points`.
    pub fn of(points: &[Point]) -> Self {
        let far = Point::new(f64::INFINITY, f64::INFINITY);
        points.iter().fold(Self { min: far, max: -far }, |Self { min, max }, p| Self {
            min: Point::new(min.x.min(p.x), min.y.min(p.y)),
            max: Point::new(max.x.max(p.x), max.y.max(p.y)),
        })
    }

    /// Whether the two come within `margin` of each other along both axes.
    pub fn is_near(&self, other: &Self, margin: f64) -> bool {
        self.min.x <= other.max.x + margin
            && other.min.x <= self.max.x + margin
            && self.min.y <= other.max.y + margin
            && other.min.y <= self.max.y + margin
    }
}

/// The length of a line.
pub fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The sides of an outline, the closing one last.
pub fn sides(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    let next = |index: usize| *outline.get(index + 1).unwrap_or(&outline[0]);
    outline.iter().enumerate().map(move |(index, &from)| (from, next(index)))
}

/// The area inside an outline: positive if it runs clockwise.
pub fn area(outline: &[Point]) -> f64 {
    sides(outline).map(|(a, b)| a.cross(b)).sum::<f64>() / 2.0
}

/// The length of an outline.
pub fn perimeter(outline: &[Point]) -> f64 {
    sides(outline).map(|(a, b)| a.distance(b)).sum()
}

/// The centre of mass of an outline that has an area.
pub fn centroid(outline: &[Point]) -> Point {
    let moment = sides(outline).fold(Point::default(), |sum, (a, b)| sum + (a + b) * a.cross(b));
    moment * (1.0 / (6.0 * area(outline)))
}

/// Where the sides of an outline cross the level `y`, in no order.
fn crossings(outline: &[Point], y: f64) -> impl Iterator<Item = f64> + '_ {
    sides(outline)
        .filter(move |(a, b)| (a.y <= y) != (b.y <= y))
        .map(move |(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
}

/// Whether `point` lies inside an outline.
pub fn contains(outline: &[Point], point: Point) -> bool {
    crossings(outline, point.y).filter(|&x| x <= point.x).count() % 2 == 1
}

/// A clockwise outline of a disc.
pub fn disc(centre: Point, radius: f64) -> [Point; 12] {
    const COS_30: f64 = 0.866_025_403_784_438_6;
    const COSINES: [f64; 12] =
        [1.0, COS_30, 0.5, 0.0, -0.5, -COS_30, -1.0, -COS_30, -0.5, 0.0, 0.5, COS_30];
    std::array::from_fn(|i| centre + Point::new(COSINES[i], COSINES[(i + 9) % 12]) * radius)
}

/// The clockwise outline of a band of `width` from `a` to `b`.
pub fn band(a: Point, b: Point, width: f64) -> [Point; 4] {
    let across = (b - a).unit().right() * (width / 2.0);
    [a - across, b - across, b + across, a + across]
}

/// Finds points at growing distances along a line of two points or more.
#[derive(Clone)]
pub struct Walker<'a> {
    rest: &'a [Point],
    passed: f64,
}

impl<'a> Walker<'a> {
    /// A walker at the start of `line`.
    pub fn new(line: &'a [Point]) -> Self {
        Self { rest: line, passed: 0.0 }
    }

    /// The point `distance` from the start, and the line's direction there.
    pub fn advance_to(&mut self, distance: f64) -> (Point, Point) {
        loop {
            let (a, b) = (self.rest[0], self.rest[1]);
            let length = a.distance(b);
            if self.rest.len() == 2 || distance <= self.passed + length {
                let direction = (b - a).unit();
                return (a + direction * (distance - self.passed), direction);
            }
            self.passed += length;
            self.rest = &self.rest[1..];
        }
    }
}
