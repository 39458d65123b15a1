//! How a street network compares with real ones, after Boeing (2019), *Urban spatial order*.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{Plan, Street, Style};

/// The shape of a street graph. A street that leaves the map counts as a dead end.
///
/// ```
/// use wayfield_gen::{City, Measures, Style};
///
/// let city = City { width: 300, height: 300, style: Style::Grid, ..City::default() };
/// let plan = city.generate(1)?.plan.expect("a city has a plan");
/// assert!(Measures::of(&plan).orientation_order > 0.6);
/// # Ok::<(), wayfield_gen::GenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Measures {
    /// The number of junctions, dead ends included.
    pub junctions: usize,
    /// The number of streets from junction to junction.
    pub streets: usize,
    /// The length of all streets, in cells.
    pub street_length: f64,
    /// 1 when the streets form one perfect grid, 0 when they run every way alike.
    pub orientation_order: f64,
    /// The mean number of streets at a junction.
    pub mean_degree: f64,
    /// The share of junctions with one street.
    pub dead_ends: f64,
    /// The share of junctions with four streets.
    pub four_way: f64,
    /// The streets' total length over the total distance between their ends.
    pub circuity: f64,
}

impl Measures {
    /// Measures the streets of `plan`. With no streets, all are 0.
    pub fn of(plan: &Plan) -> Self {
        let chord = |street: &Street| {
            plan.junctions[street.to as usize] - plan.junctions[street.from as usize]
        };
        let direct: f64 = plan.streets.iter().map(|street| chord(street).length()).sum();
        if direct == 0.0 {
            return Self::default();
        }
        let mut bins = [0u32; 36];
        for chord in plan.streets.iter().filter(|street| street.from != street.to).map(chord) {
            let bearing = libm::atan2(chord.x, -chord.y).to_degrees();
            let bin = ((bearing + 365.0) / 10.0) as usize;
            bins[bin % 36] += 1;
            bins[(bin + 18) % 36] += 1;
        }
        let degrees = plan.degrees();
        let share =
            |degree| degrees.iter().filter(|&&d| d == degree).count() as f64 / degrees.len() as f64;
        let street_length = plan.streets.iter().map(Street::length).sum();
        Self {
            junctions: degrees.len(),
            streets: plan.streets.len(),
            street_length,
            orientation_order: order(&bins),
            mean_degree: 2.0 * plan.streets.len() as f64 / degrees.len() as f64,
            dead_ends: share(1),
            four_way: share(4),
            circuity: street_length / direct,
        }
    }

    /// How far these lie outside the ranges of real cities of `style`, in widths of those ranges.
    /// It is 0 inside them, and always for [`Style::Mixed`].
    pub fn misfit(&self, style: Style) -> f64 {
        let ranges = match style {
            Style::Grid => [0.6..=1.0, 3.3..=3.8, 0.0..=0.08, 0.45..=1.0, 0.99..=1.03],
            Style::Organic => [0.0..=0.15, 2.8..=3.2, 0.03..=0.17, 0.12..=0.3, 1.01..=1.08],
            Style::Suburb => [0.0..=0.15, 2.4..=2.7, 0.22..=0.33, 0.05..=0.16, 1.03..=1.12],
            Style::Mixed => return 0.0,
        };
        let values = [
            self.orientation_order,
            self.mean_degree,
            self.dead_ends,
            self.four_way,
            self.circuity,
        ];
        let excess = |(value, range): (f64, RangeInclusive<f64>)| {
            (value - value.clamp(*range.start(), *range.end())).abs()
                / (range.end() - range.start())
        };
        values.into_iter().zip(ranges).map(excess).sum()
    }
}

fn order(bins: &[u32; 36]) -> f64 {
    let total = f64::from(bins.iter().sum::<u32>());
    let shares = bins.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / total);
    let entropy = -shares.map(|share| share * libm::log(share)).sum::<f64>();
    let disorder = (entropy - libm::log(4.0)) / libm::log(9.0);
    1.0 - disorder * disorder
}
