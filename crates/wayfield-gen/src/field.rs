//! A Gaussian field that varies smoothly over the plane.

use rand::RngCore;

use crate::{
    Point,
    random::{scramble, stream},
};

/// A smooth field with mean 0 and deviation 1 at every point.
pub struct Field {
    key: u64,
    spacing: f64,
}

impl Field {
    /// A field whose values are unrelated once they are `spacing` or two apart.
    pub fn new(seed: u64, purpose: &str, spacing: f64) -> Self {
        Self { key: stream(seed, purpose, 0).next_u64(), spacing }
    }

    pub fn at(&self, point: Point) -> f64 {
        let ((column, across), (row, down)) = (self.weights(point.x), self.weights(point.y));
        let blend =
            |row| across[0] * self.knot(column, row) + across[1] * self.knot(column + 1, row);
        down[0] * blend(row) + down[1] * blend(row + 1)
    }

    /// The values at the whole points of a rectangle, row by row. Each knot is drawn only once.
    pub fn sample(&self, columns: u16, rows: u16) -> Vec<f64> {
        let [across, down] = [columns, rows]
            .map(|count| (0..count).map(|at| self.weights(at.into())).collect::<Vec<_>>());
        let knots_in = |weights: &[(i64, [f64; 2])]| weights.last().map_or(0, |last| last.0 + 2);
        let line = |row: i64| {
            let knots: Vec<f64> =
                (0..knots_in(&across)).map(|column| self.knot(column, row)).collect();
            let blend = |&(column, [a, b]): &(i64, [f64; 2])| {
                a * knots[column as usize] + b * knots[column as usize + 1]
            };
            across.iter().map(blend).collect::<Vec<f64>>()
        };
        let lines: Vec<_> = (0..knots_in(&down)).map(line).collect();
        let between = |&(row, [a, b]): &(i64, [f64; 2])| {
            lines[row as usize]
                .iter()
                .zip(&lines[row as usize + 1])
                .map(move |(above, below)| a * above + b * below)
        };
        down.iter().flat_map(between).collect()
    }

    /// The knot before `position`, and the weights of it and the next. Their squares add up
    /// to 1, which keeps the deviation the same between knots.
    fn weights(&self, position: f64) -> (i64, [f64; 2]) {
        let knot = (position / self.spacing).floor();
        let t = position / self.spacing - knot;
        let eased = t * t * (3.0 - 2.0 * t);
        let weights = Point::new(1.0 - eased, eased).unit();
        (knot as i64, weights.into())
    }

    fn knot(&self, column: i64, row: i64) -> f64 {
        gaussian(scramble(scramble(self.key ^ column as u64) ^ row as u64))
    }
}

/// A standard normal number made from 64 random bits, by the Box-Muller transform.
pub fn gaussian(bits: u64) -> f64 {
    let share = |half: u32| (f64::from(half) + 0.5) / 4_294_967_296.0;
    let radius = (-2.0 * libm::log(share((bits >> 32) as u32))).sqrt();
    radius * libm::cos(std::f64::consts::TAU * share(bits as u32))
}
