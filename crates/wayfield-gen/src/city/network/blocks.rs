//! Cuts districts into blocks, the largest face first, and sets some land aside for parks.

use std::collections::BinaryHeap;

use rand::Rng;

use super::{
    districts::Pattern,
    lanes::{Lanes, Manner},
    mesh::{Census, Half, Mesh},
    ring::{Cut, Ring},
};
use crate::{
    city::{Style, site::Site},
    geometry,
    random::Stream,
};

const OLD_TOWN: Manner = Manner {
    gap: 0.5,
    stagger: 0.3,
    skew: 0.2,
    squaring: 0.15,
    wavelength: 4.5,
    winding: 0.15,
    rounding: 0.04,
};
const SUBURB: Manner = Manner {
    gap: 0.76,
    stagger: 0.58,
    skew: 0.08,
    squaring: 0.85,
    wavelength: 5.2,
    winding: 0.62,
    rounding: 0.55,
};

/// The shares of junctions that the streets steer towards, near those of real cities.
const OLD_TOWN_CROSSINGS: f64 = 0.23;
const SUBURB_CROSSINGS: f64 = 0.1;
const SUBURB_DEAD_ENDS: f64 = 0.25;

/// A face that no further street will cross.
pub struct Block {
    pub face: Half,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Built(Style),
    Park,
    River,
}

struct Cutter<'a> {
    site: &'a Site<'a>,
    mesh: &'a mut Mesh,
    random: &'a mut Stream,
    /// The junctions that do not count towards this style's shares.
    others: Census,
    /// How much more land should be park by now.
    park_owed: f64,
}

/// Cuts up `districts`, one style after another so that each can keep to its own shares.
pub fn cut(
    site: &Site,
    mesh: &mut Mesh,
    districts: &[(Half, Pattern)],
    random: &mut Stream,
) -> Vec<Block> {
    let mut cutter = Cutter { site, mesh, random, others: Census::default(), park_owed: 0.0 };
    let mut blocks = Vec::new();
    for style in [Style::Grid, Style::Organic, Style::Suburb] {
        if site.settings.style == Style::Mixed {
            cutter.others = cutter.mesh.census();
        }
        let of_style: Vec<_> =
            districts.iter().copied().filter(|(_, pattern)| style_of(pattern) == style).collect();
        cutter.cut_all(&of_style, &mut blocks);
    }
    blocks
}

fn style_of(pattern: &Pattern) -> Style {
    match pattern {
        Pattern::Grid(..) => Style::Grid,
        Pattern::Organic => Style::Organic,
        Pattern::Suburb => Style::Suburb,
    }
}

impl Cutter<'_> {
    fn cut_all(&mut self, districts: &[(Half, Pattern)], blocks: &mut Vec<Block>) {
        let entry = |mesh: &Mesh, face, district, may_be_park| {
            (mesh.area(face) as u64, face, district, may_be_park)
        };
        let first = |(district, &(face, _)): (usize, &(Half, Pattern))| {
            entry(self.mesh, face, district, true)
        };
        let mut open: BinaryHeap<_> = districts.iter().enumerate().map(first).collect();
        while let Some((_, face, district, mut may_be_park)) = open.pop() {
            let (ring, pattern) = (Ring::new(self.mesh, face), &districts[district].1);
            if may_be_park && self.is_park_sized(&ring, pattern) {
                if self.makes_park(&ring) {
                    blocks.push(Block { face, purpose: Purpose::Park });
                    continue;
                }
                may_be_park = false;
            }
            let Some(cut) = self.next_street(&ring, pattern) else {
                blocks.push(Block { face, purpose: Purpose::Built(style_of(pattern)) });
                continue;
            };
            let half = ring.lay(&cut, self.mesh);
            open.push(entry(self.mesh, half, district, may_be_park));
            if cut.end.is_some() {
                open.push(entry(self.mesh, half ^ 1, district, may_be_park));
            }
        }
    }

    /// Parks come in all sizes, most of them small.
    fn is_park_sized(&mut self, ring: &Ring, pattern: &Pattern) -> bool {
        let luck: f64 = self.random.random();
        let least = if matches!(pattern, Pattern::Suburb) { 8.0 } else { 1.6 };
        let has_dead_end = ring.sides.iter().any(|side| {
            side.degree == 1 && side.road.is_some() && self.site.border_gap(side.from) > 1.0
        });
        !has_dead_end
            && ring.area
                < (least + 11.0 * luck * luck * luck * luck) * self.site.block * self.site.block
    }

    fn makes_park(&mut self, ring: &Ring) -> bool {
        let fair_share = self.site.settings.parks * ring.area;
        self.park_owed += fair_share;
        // Chance spreads the parks about, and the debt keeps their total near the share.
        let chance = self.site.settings.parks * (1.0 + self.park_owed / ring.area);
        let is_park = self.random.random::<f64>() < chance
            && ring.area < 0.12 * self.site.size.x * self.site.size.y;
        self.park_owed -= f64::from(is_park) * ring.area;
        is_park
    }

    fn next_street(&mut self, ring: &Ring, pattern: &Pattern) -> Option<Cut> {
        match pattern {
            Pattern::Grid(survey, highest) => survey.cut(ring, *highest),
            Pattern::Organic => self.old_town_street(ring),
            Pattern::Suburb => self.suburban_street(ring),
        }
    }

    fn share(&self, degree: usize) -> f64 {
        self.mesh.census().since(self.others).share(degree)
    }

    fn old_town_street(&mut self, ring: &Ring) -> Option<Cut> {
        let block =
            self.site.block * (1.2 - 0.2 * self.site.centrality(geometry::centroid(&ring.outline)));
        let blocks = ring.area / (block * block);
        let lanes =
            Lanes::new(self.mesh, ring, &OLD_TOWN, block, self.share(4) < OLD_TOWN_CROSSINGS);
        if blocks > self.random.random_range(1.3..2.3) {
            let wants_elbow = blocks < 3.4 && self.random.random_bool(0.45);
            let elbow = wants_elbow.then(|| lanes.elbow(self.random)).flatten();
            elbow.or_else(|| (0..3).find_map(|_| lanes.halve(self.random)))
        } else if blocks > 1.6 && self.share(1) < 0.1 {
            lanes.dead_end(0.45, self.random)
        } else {
            None
        }
    }

    fn suburban_street(&mut self, ring: &Ring) -> Option<Cut> {
        const ROOM: f64 = 0.8;
        let block = self.site.block;
        let lanes = Lanes::new(self.mesh, ring, &SUBURB, block, self.share(4) < SUBURB_CROSSINGS);
        let wants_dead_end = self.share(1) < SUBURB_DEAD_ENDS;
        let random = &mut *self.random;
        let blocks = ring.area / (block * block);
        if blocks > (self.site.block_count() / 8.0).clamp(3.0, 13.0)
            && let Some(cut) = (0..3).find_map(|_| lanes.halve(random))
        {
            return Some(cut);
        }
        if blocks < 1.7 {
            return None;
        }
        let through = |random: &mut Stream| {
            (0..2).find_map(|_| lanes.elbow(random)).or_else(|| lanes.crescent(ROOM, random))
        };
        let first_choice = (!wants_dead_end).then(|| through(random)).flatten();
        let tries = if blocks > 3.5 { 3 } else { 1 };
        first_choice.or_else(|| (0..tries).find_map(|_| lanes.dead_end(ROOM, random)))
    }
}
