//! What stands between the streets. Each block is laid out on its own.

mod convex;
mod forms;
mod lots;
mod parks;

use rand::Rng;

pub use lots::Lot;

use super::{
    network::{Network, Purpose, Ring, Side},
    site::Site,
};
use crate::{
    Area, LandUse, Point, geometry, parallel,
    random::{Stream, stream},
};
use forms::Form;

/// The contents of one block.
#[derive(Default)]
pub struct Land {
    pub areas: Vec<Area>,
    pub footpaths: Vec<Vec<Point>>,
    pub turning_circles: Vec<Point>,
    pub lots: Vec<Lot>,
}

impl Land {
    fn of(kind: LandUse, ring: &Ring) -> Self {
        Self { areas: vec![Area { kind, outline: ring.plain_outline() }], ..Self::default() }
    }
}

pub fn develop(site: &Site, network: &Network) -> Vec<Land> {
    parallel::tabulate(network.blocks.len(), |number| {
        let block = &network.blocks[number];
        let random = &mut stream(site.seed, "block", number as u64);
        let (ring, side_streets) = network.surroundings(block);
        develop_block(site, block.purpose, &ring, &side_streets, random)
    })
}

fn develop_block(
    site: &Site,
    purpose: Purpose,
    ring: &Ring,
    side_streets: &[Side],
    random: &mut Stream,
) -> Land {
    let style = match purpose {
        Purpose::River => return Land::of(LandUse::Park, ring),
        Purpose::Park => return parks::lay_out(ring, random),
        Purpose::Built(style) => style,
    };
    let centre = geometry::centroid(&ring.outline);
    let form = Form::choose(site, style, centre, random);
    let is_inland = ring.sides.iter().all(|side| side.road.is_some());
    let is_small = is_inland && ring.area < 0.7 * site.block * site.block;
    if is_small && form.gap == 0.0 && random.random_bool(0.2 * site.centrality(centre)) {
        return Land::of(LandUse::Plaza, ring);
    }
    let lots = lots::build(site, ring, side_streets, form, random);
    if lots.is_empty() && is_inland {
        return Land::of(LandUse::Park, ring);
    }
    let dead_ends = lots::dead_ends(site, ring).filter(|_| form.gap > 0.0);
    let turning_circles = dead_ends.map(|side| side.from).collect();
    Land {
        lots,
        turning_circles,
        ..form.land_use.map(|kind| Land::of(kind, ring)).unwrap_or_default()
    }
}
