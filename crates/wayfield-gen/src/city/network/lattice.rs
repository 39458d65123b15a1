//! Gridded districts: streets along the lines of a survey.

use std::f64::consts::FRAC_PI_2;

use rand::{Rng, RngCore};

use super::ring::{Anchor, Cut, Ring};
use crate::{
    Point, RoadClass, geometry,
    random::{Stream, scramble},
};

/// Two families of parallel lines at right angles.
#[derive(Clone, Copy)]
pub struct Survey {
    origin: Point,
    block: f64,
    families: [Family; 2],
}

#[derive(Clone, Copy)]
struct Family {
    across: Point,
    spacing: f64,
    /// One line in this many is more than a local street.
    period: i64,
    key: u64,
}

impl Family {
    /// How far line `number` is from the origin. Surveyors do not make all blocks alike.
    fn offset(&self, number: i64) -> f64 {
        let drift = (scramble(self.key ^ number as u64) % 1000) as f64 / 1000.0 - 0.5;
        (number as f64 + if number == 0 { 0.0 } else { 0.16 * drift }) * self.spacing
    }

    fn class(&self, number: i64, highest: RoadClass) -> RoadClass {
        let rank = if number % self.period == 0 {
            1 + (number / self.period).trailing_zeros().min(2)
        } else {
            0
        };
        RoadClass::ALL[rank as usize].min(highest)
    }
}

impl Survey {
    /// A survey with a line through `origin` along `axis`.
    pub fn new(origin: Point, axis: Point, block: f64, random: &mut Stream) -> Self {
        let stretch = [1.0, 1.2, 1.3, 1.42][random.random_range(0..4u32) as usize];
        let mut family = |across, spacing: f64| {
            let period = (4.2 * block / spacing).round() as i64;
            Family { across, spacing, period, key: random.next_u64() }
        };
        let families =
            [family(axis, 1.14 * block * stretch), family(axis.right(), 1.14 * block / stretch)];
        Self { origin, block, families }
    }

    /// A survey square to a map of `size`, whose outermost streets leave room for one row of houses.
    pub fn upright(near: Point, size: Point, block: f64, random: &mut Stream) -> Self {
        const MARGIN: f64 = 17.0;
        let mut survey = Self::new(
            near,
            Point::at_angle(if random.random() { 0.0 } else { FRAC_PI_2 }),
            block,
            random,
        );
        survey.origin = Point::default();
        for family in &mut survey.families {
            family.across =
                Point::new(family.across.x.abs().round(), family.across.y.abs().round());
            let span = size.dot(family.across) - 2.0 * MARGIN;
            family.spacing = span / (span / family.spacing).round().max(1.0);
            let lines_before = ((near.dot(family.across) - MARGIN) / family.spacing).round();
            survey.origin =
                survey.origin + family.across * (MARGIN + lines_before * family.spacing);
        }
        survey
    }

    /// The next street across `ring`: the highest class first, then the nearest to the middle.
    pub fn cut(&self, ring: &Ring, highest: RoadClass) -> Option<Cut> {
        let mut lines = Vec::new();
        for family in &self.families {
            let offsets =
                ring.outline.iter().map(|&point| (point - self.origin).dot(family.across));
            let (low, high) = offsets.fold((f64::MAX, f64::MIN), |(a, b), x| (a.min(x), b.max(x)));
            for number in (low / family.spacing) as i64 - 1..=(high / family.spacing) as i64 + 1 {
                let depth = (family.offset(number) - low).min(high - family.offset(number));
                if depth > 8.0 {
                    lines.push((family.class(number, highest), depth, family, number));
                }
            }
        }
        lines.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        lines.into_iter().find_map(|(class, _, family, number)| {
            self.cut_along(ring, self.origin + family.across * family.offset(number), family, class)
        })
    }

    fn cut_along(
        &self,
        ring: &Ring,
        point: Point,
        family: &Family,
        class: RoadClass,
    ) -> Option<Cut> {
        let narrowest = self.families[1].spacing;
        entries(ring, point, family.across.right()).find_map(|entry| {
            let exit = ring.shoot(entry.point, family.across.right())?;
            let radius = (0.14 * entry.point.distance(exit.point)).min(0.2 * narrowest);
            let (start, end) = (ring.snap(entry, radius), ring.snap(exit, radius));
            // A scrap of main road that carries on from nothing would look lost.
            let is_scrap =
                !start.joins && !end.joins && start.point.distance(end.point) < 2.5 * self.block;
            let class = if is_scrap { class.min(RoadClass::Tertiary) } else { class };
            let cut = Cut { start, end: Some(end), line: vec![start.point, end.point], class };
            let is_roomy = ring.smaller_piece(start, end) > 0.3 * narrowest * narrowest;
            (is_roomy && ring.admits(&cut, 0.55 * narrowest)).then_some(cut)
        })
    }
}

/// Where the line through `point` along `heading` enters the face.
fn entries(ring: &Ring, point: Point, heading: Point) -> impl Iterator<Item = Anchor> + '_ {
    geometry::sides(&ring.outline).enumerate().filter_map(move |(side, (from, to))| {
        let (before, after) = (heading.cross(from - point), heading.cross(to - point));
        let crossing = || from.towards(to, before / (before - after));
        (before > 0.0 && after <= 0.0).then(|| Anchor { side, point: crossing(), joins: false })
    })
}

/// A straight avenue through the heart of a large face, where one survey gives way to another.
pub fn avenue(ring: &Ring, block: f64, random: &mut Stream) -> Option<Cut> {
    (0..40).find_map(|_| {
        let start = ring.snap(ring.random_place(random), block);
        let heading = ring.sides[start.side].inwards().turned(random.random_range(-0.7..0.7));
        let end = ring.snap(ring.shoot(start.point, heading)?, block);
        let line = vec![start.point, end.point];
        let cut = Cut { start, end: Some(end), line, class: RoadClass::Primary };
        let is_even = ring.smaller_piece(start, end) > 0.28 * ring.area;
        (is_even && ring.admits(&cut, 2.0 * block)).then_some(cut)
    })
}
