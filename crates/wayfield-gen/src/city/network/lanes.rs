//! Streets that follow no survey: lanes that halve a face, dead ends and loops.

use rand::Rng;

use super::{
    mesh::Mesh,
    ring::{Anchor, Cut, Ring, Side, Stem},
};
use crate::{Point, RoadClass, city::curve, random::Stream};

/// The habits of a district's streets. Lengths are in blocks.
pub struct Manner {
    /// The least distance between two streets.
    pub gap: f64,
    /// The least distance between two junctions.
    pub stagger: f64,
    /// How far a street may leave another off the square, in radians.
    pub skew: f64,
    /// How far it bends to meet the next one squarely, from 0 to 1.
    pub squaring: f64,
    /// The length of its bends, and how steeply they swing.
    pub wavelength: f64,
    pub winding: f64,
    /// How far from a corner the street starts to turn.
    pub rounding: f64,
}

/// Proposes streets for one face.
pub struct Lanes<'a> {
    ring: &'a Ring,
    stems: Vec<Stem>,
    manner: &'a Manner,
    block: f64,
    wants_crossings: bool,
}

/// Where and how a street sets out.
#[derive(Clone, Copy)]
struct Start {
    anchor: Anchor,
    heading: Point,
    /// The class of the street that it carries on from.
    stem: Option<RoadClass>,
}

impl<'a> Lanes<'a> {
    pub fn new(
        mesh: &Mesh,
        ring: &'a Ring,
        manner: &'a Manner,
        block: f64,
        wants_crossings: bool,
    ) -> Self {
        let is_wanted = |stem: &Stem| wants_crossings || stem.class > RoadClass::Residential;
        let stems = ring.stems(mesh).into_iter().filter(is_wanted).collect();
        Self { ring, stems, manner, block, wants_crossings }
    }

    /// Ways into the face: on from each street that ends against it, and `count` at random.
    fn starts(&self, count: u32, random: &mut Stream) -> Vec<Start> {
        let carry_on = |stem: &Stem| Start {
            anchor: stem.anchor,
            heading: stem.heading,
            stem: Some(stem.class),
        };
        let mut starts: Vec<Start> = self.stems.iter().map(carry_on).collect();
        for _ in 0..count {
            let anchor =
                self.ring.snap(self.ring.random_place(random), self.manner.stagger * self.block);
            // Streets square to the border would give the whole city its bearings.
            let skew = self.ring.sides[anchor.side].road.map_or(0.6, |_| self.manner.skew);
            let skew = random.random_range(-skew..skew);
            if self.is_free(anchor) {
                starts.push(Start {
                    anchor,
                    heading: self.ring.sides[anchor.side].inwards().turned(skew),
                    stem: None,
                });
            }
        }
        starts
    }

    /// Whether a new junction here is clear of the others and of turning circles.
    fn is_free(&self, anchor: Anchor) -> bool {
        let room = self.manner.stagger * self.block;
        let is_near_end =
            |side: &Side| side.degree == 1 && side.from.distance(anchor.point) < 1.5 * room;
        !anchor.joins && !self.ring.sides.iter().any(is_near_end)
    }

    /// Where a street heading on from `point` should meet the ring.
    fn landing(&self, point: Point, heading: Point) -> Option<Anchor> {
        let end =
            self.ring.snap(self.ring.shoot(point, heading)?, self.manner.stagger * self.block);
        let is_stem = self.stems.iter().any(|stem| stem.anchor.point == end.point);
        (is_stem || self.is_free(end)).then_some(end)
    }

    /// A street that parts the face into two good blocks.
    pub fn halve(&self, random: &mut Stream) -> Option<Cut> {
        let mut options: Vec<(f64, Start, Anchor)> = Vec::new();
        for start in self.starts(14, random) {
            if let Some(end) = self.landing(start.anchor.point, start.heading) {
                options.extend(
                    self.flaws(start, end)
                        .map(|flaws| (flaws + 0.25 * random.random::<f64>(), start, end)),
                );
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        options.into_iter().find_map(|(_, start, end)| {
            let chord = (end.point - start.anchor.point).unit();
            let arriving =
                chord.towards(-self.ring.sides[end.side].inwards(), self.manner.squaring).unit();
            let mut line = curve::smooth(start.anchor.point, start.heading, end.point, arriving);
            let class = self.class(start);
            let winding =
                self.manner.winding * if class == RoadClass::Residential { 1.0 } else { 0.7 };
            curve::meander(&mut line, self.manner.wavelength * self.block, winding, random);
            let cut = Cut { start: start.anchor, end: Some(end), line, class };
            self.ring.admits(&cut, self.manner.gap * self.block).then_some(cut)
        })
    }

    /// How poor a cut is: long, lopsided, askew, or passing up a crossing. `None` if unusable.
    fn flaws(&self, start: Start, end: Anchor) -> Option<f64> {
        let chord = end.point - start.anchor.point;
        let piece = self.ring.smaller_piece(start.anchor, end);
        let far_side = &self.ring.sides[end.side];
        let skew = far_side.road.map_or(0.04, |_| 1.0 + chord.unit().dot(far_side.inwards()));
        let reward = |class| match class {
            RoadClass::Residential => 0.3,
            RoadClass::Secondary | RoadClass::Primary
                if Some(class) > self.ring.sides[start.anchor.side].road =>
            {
                1.5
            }
            _ if self.ring.area > 5.0 * self.block * self.block => 0.7,
            _ => 0.3 * f64::from(self.wants_crossings),
        };
        let bonus =
            start.stem.map_or(0.0, reward) + 0.15 * f64::from(end.joins && self.wants_crossings);
        let flaws = 0.55 * chord.length() / self.ring.area.sqrt()
            + 1.6 * (0.5 - piece / self.ring.area)
            + 1.5 * skew;
        let least = 1.7 * self.manner.gap * self.manner.gap * self.block * self.block;
        (piece > least).then_some(flaws - bonus)
    }

    fn class(&self, start: Start) -> RoadClass {
        let blocks = self.ring.area / (self.block * self.block);
        // A main road that has only reached a lesser one, such as a bank road, is not at its end.
        let crossed = self.ring.sides[start.anchor.side].road;
        if let Some(main) = start.stem.filter(|&class| Some(class) > crossed && blocks > 6.0) {
            return main;
        }
        let carries_on = start.stem.is_some_and(|class| class > RoadClass::Residential);
        if blocks > 22.0 || carries_on && blocks > 6.0 {
            RoadClass::Tertiary
        } else {
            RoadClass::Residential
        }
    }

    /// A street that runs in, turns a corner and leaves by the next side.
    pub fn elbow(&self, random: &mut Stream) -> Option<Cut> {
        let rounding = self.manner.rounding * self.block;
        self.starts(24, random).into_iter().rev().find_map(|start| {
            let from = start.anchor.point;
            let corner = from
                + start.heading * (random.random_range(1.25..2.3) * self.manner.gap * self.block);
            let turn = random.random_range(1.3..1.65) * if random.random() { 1.0 } else { -1.0 };
            let end = self.landing(corner, start.heading.turned(turn))?;
            let (leg, leaving) = (corner.distance(end.point), (end.point - corner).unit());
            let is_square = leaving.dot(self.ring.sides[end.side].inwards()) < -0.85;
            if !is_square || leg < 1.15 * self.manner.gap * self.block || leg > 2.6 * self.block {
                return None;
            }
            let bend = curve::smooth(
                corner - start.heading * rounding,
                start.heading,
                corner + leaving * rounding,
                leaving,
            );
            let line = [&[from], &bend[..], &[end.point]].concat();
            let cut =
                Cut { start: start.anchor, end: Some(end), line, class: RoadClass::Residential };
            self.ring.admits(&cut, 1.1 * self.manner.gap * self.block).then_some(cut)
        })
    }

    /// The longest of several dead ends that keep `room` blocks from every other street.
    pub fn dead_end(&self, room: f64, random: &mut Stream) -> Option<Cut> {
        self.arcs(room, random).into_iter().next()
    }

    /// A street that curves into the face like a dead end, and then runs on to the far side.
    pub fn crescent(&self, room: f64, random: &mut Stream) -> Option<Cut> {
        self.arcs(room, random).into_iter().find_map(|mut cut| {
            let [.., before, tip] = cut.line[..] else { return None };
            let heading = (tip - before).unit();
            let end = self.landing(tip, heading)?;
            if heading.dot(self.ring.sides[end.side].inwards()) > -0.75 {
                return None;
            }
            let arriving = heading.towards(-self.ring.sides[end.side].inwards(), 0.8).unit();
            cut.line.extend(&curve::smooth(tip, heading, end.point, arriving)[1..]);
            cut.end = Some(end);
            self.ring.admits(&cut, self.manner.gap * self.block).then_some(cut)
        })
    }

    /// Dead ends that fit, the best first.
    fn arcs(&self, room: f64, random: &mut Stream) -> Vec<Cut> {
        let mut arcs = Vec::new();
        for start in self.starts(16, random) {
            let Some(road) = self.ring.sides[start.anchor.side].road else { continue };
            let line = self.arc(start, room * self.block, random);
            if (line.len() - 1) as f64 * curve::PIECE >= 0.7 * room * self.block {
                let liking = if road == RoadClass::Primary { 1 } else { 2 };
                let worth = line.len()
                    * (liking + 2 * usize::from(start.stem.is_some() && self.wants_crossings));
                arcs.push((
                    worth,
                    Cut { start: start.anchor, end: None, line, class: RoadClass::Residential },
                ));
            }
        }
        arcs.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));
        arcs.into_iter().map(|(_, cut)| cut).collect()
    }

    /// Runs straight in, then bends, for as long as there is `room` on every side.
    fn arc(&self, start: Start, room: f64, random: &mut Stream) -> Vec<Point> {
        const MOST_TURN: f64 = 1.8;
        let sharpness = random.random_range(1.2..3.4) * if random.random() { 1.0 } else { -1.0 };
        let turn = sharpness * self.manner.winding * curve::PIECE / self.block;
        let longest = random.random_range(1.6..3.4) * self.block;
        let (mut line, mut heading) = (vec![start.anchor.point], start.heading);
        loop {
            let length = line.len() as f64 * curve::PIECE;
            if (0.55 * room..0.55 * room + MOST_TURN / turn.abs() * curve::PIECE).contains(&length)
            {
                heading = heading.turned(turn);
            }
            let next = line[line.len() - 1] + heading * curve::PIECE;
            let is_inside = line.len() > 1 || self.ring.contains(next);
            if length > longest
                || !is_inside
                || self.ring.clearance(next) < (0.8 * length).min(room)
            {
                return line;
            }
            line.push(next);
        }
    }
}
