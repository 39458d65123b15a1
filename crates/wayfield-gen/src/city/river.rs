//! The course of the river, and the strip of land that it takes.

use std::f64::consts::TAU;

use rand::Rng;

use super::curve::PIECE;
use crate::{Point, random::Stream};

/// A river from one side of the map to the opposite one. Positions on it are `along` its main
/// direction and `across` it.
pub struct River {
    flows_down: bool,
    length: f64,
    middle: f64,
    slope: f64,
    meanders: [Wave; 2],
    half_width: f64,
    /// For each side, how the shore and the green verge behind it swell and shrink.
    shores: [Wave; 2],
    verges: [Wave; 2],
}

#[derive(Clone, Copy)]
struct Wave {
    height: f64,
    length: f64,
    phase: f64,
}

impl Wave {
    fn new(height: f64, length: f64, random: &mut Stream) -> Self {
        let stretch = random.random_range(0.85..1.25);
        Self { height: height * stretch, length: length * stretch, phase: random.random() }
    }

    fn at(&self, along: f64) -> f64 {
        self.height * libm::sin(TAU * (along / self.length + self.phase))
    }
}

impl River {
    pub fn new(size: Point, random: &mut Stream) -> Self {
        let flows_down = random.random_bool(1.0 / (1.0 + (size.x / size.y) * (size.x / size.y)));
        let (length, room) = if flows_down { (size.y, size.x) } else { (size.x, size.y) };
        let half_width = room.sqrt() * random.random_range(0.45..0.7);
        let bend = room.min(2.5 * length).min(600.0 + room * 0.4);
        let mut wave = |height, length| Wave::new(height, length, random);
        let meanders = [wave(0.075 * bend, 0.95 * bend), wave(0.018 * bend, 0.42 * bend)];
        let shores = [wave(0.13 * half_width, 260.0), wave(0.13 * half_width, 340.0)];
        let verges = [wave(half_width * 0.8, 0.7 * bend), wave(half_width * 0.8, 0.55 * bend)];
        let middle = room * random.random_range(0.36..0.64);
        let slope = random.random_range(-0.22..0.22) * (room / length).min(1.0);
        Self { flows_down, length, middle, slope, meanders, half_width, shores, verges }
    }

    /// The centre lines of the two roads beside the river.
    pub fn bank_roads(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|side| self.line(side, |along| self.road_offset(side, along)))
    }

    /// A footpath along each shore.
    pub fn towpaths(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|side| {
            self.line(side, |along| {
                0.7 * self.shore_offset(side, along) + 0.3 * self.road_offset(side, along) + 0.5
            })
        })
    }

    /// The outline of the water.
    pub fn water(&self) -> Vec<Point> {
        let [mut outline, other] =
            [0, 1].map(|side| self.line(side, |along| self.shore_offset(side, along)));
        outline.extend(other.iter().rev());
        if self.flows_down {
            outline.reverse();
        }
        outline
    }

    /// About how far `point` is from the nearer bank road: negative between the two.
    pub fn gap(&self, point: Point) -> f64 {
        let (along, across) = if self.flows_down { (point.y, point.x) } else { (point.x, point.y) };
        let off_course = across - self.course(along);
        off_course.abs() / self.slant(along)
            - self.road_offset(usize::from(off_course > 0.0), along)
    }

    fn course(&self, along: f64) -> f64 {
        let meander = self.meanders[0].at(along) + self.meanders[1].at(along);
        self.middle + self.slope * (along - self.length / 2.0) + meander
    }

    /// How much wider the river is across the map than across its own flow.
    fn slant(&self, along: f64) -> f64 {
        Point::new(1.0, (self.course(along + 20.0) - self.course(along - 20.0)) / 40.0).length()
    }

    fn shore_offset(&self, side: usize, along: f64) -> f64 {
        self.half_width + self.shores[side].at(along)
    }

    fn road_offset(&self, side: usize, along: f64) -> f64 {
        let verge = self.verges[side];
        let swell = (verge.at(along) / verge.height + 1.0) / 2.0;
        1.2 * self.half_width + 8.0 + 1.6 * verge.height * swell * swell
    }

    fn line(&self, side: usize, offset: impl Fn(f64) -> f64) -> Vec<Point> {
        let pieces = (self.length / PIECE).ceil();
        let point = |step: u32| {
            let along = self.length * f64::from(step) / pieces;
            let across = self.course(along) + [-1.0, 1.0][side] * offset(along) * self.slant(along);
            if self.flows_down { Point::new(across, along) } else { Point::new(along, across) }
        };
        (0..=pieces as u32).map(point).collect()
    }
}
