//! The curves that streets and footpaths follow.

use std::f64::consts::TAU;

use rand::Rng;

use crate::{Point, random::Stream};

/// The length of the straight pieces that make up a curve.
pub const PIECE: f64 = 7.0;

/// A smooth line from `from` to `to`, which leaves and arrives along the given unit headings.
pub fn smooth(from: Point, leaving: Point, to: Point, arriving: Point) -> Vec<Point> {
    let length = from.distance(to);
    let (b, c) = (from + leaving * (length / 3.0), to - arriving * (length / 3.0));
    let pieces = (length / PIECE).ceil().max(1.0);
    let point = |step: u32| {
        let t = f64::from(step) / pieces;
        let middle = b.towards(c, t);
        from.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(to, t), t), t)
    };
    (0..pieces as u32).map(point).chain([to]).collect()
}

/// Bends a line from side to side, by up to about `slope`, leaving its ends as they are.
pub fn meander(line: &mut [Point], wavelength: f64, slope: f64, random: &mut Stream) {
    let last = line.len() - 1;
    let chord = line[last] - line[0];
    let (length, across) = (chord.length(), chord.unit().right());
    let wavelength = (wavelength * random.random_range(0.75..1.35)).min(length * 2.0);
    let phases: [f64; 2] = [random.random(), random.random()];
    for (step, point) in line.iter_mut().enumerate().take(last).skip(1) {
        let along = length * step as f64 / last as f64;
        let rise = (along.min(length - along) / (wavelength * 0.3).min(length / 2.0)).min(1.0);
        let wave = |pace: f64, phase: f64| libm::sin(TAU * (along * pace / wavelength + phase));
        let swing = 0.8 * wave(1.0, phases[0]) + 0.7 * wave(0.57, phases[1]);
        let fade = rise * rise * (3.0 - 2.0 * rise);
        *point = *point + across * (swing * fade * slope * wavelength / TAU);
    }
}
