//! The street network: river roads and arterials first, then ever smaller streets between them.

mod arterials;
mod blocks;
mod bridges;
mod districts;
mod graph;
mod lanes;
mod lattice;
mod mesh;
mod ring;

pub use blocks::{Block, Purpose};
pub use ring::{Ring, Side};

use super::{Style, curve, site::Site};
use crate::{
    Measures, Plan, Point, RoadClass,
    random::{Stream, stream},
};
use arterials::Arterials;
use mesh::{Mesh, Vertex};

/// On a smaller map, the streets that run off the border would decide the measures.
const FEWEST_BLOCKS_TO_MEASURE: f64 = 300.0;

/// The streets of a city, and the blocks between them.
pub struct Network {
    mesh: Mesh,
    pub blocks: Vec<Block>,
    pub plan: Plan,
    /// How far the network is from what its style should measure: 0 if it is within range.
    misfit: f64,
}

impl Network {
    /// Draws networks until one measures like a real city of its style, or else keeps the nearest.
    /// A large map needs few draws, as its measures vary little.
    pub fn new(site: &Site) -> Self {
        let draws = (12_000.0 / site.block_count()).clamp(2.0, 16.0) as u64;
        let mut best = Self::draw(site, 0);
        for attempt in 1..draws {
            if best.misfit > 0.0 {
                let other = Self::draw(site, attempt);
                best = if other.misfit < best.misfit { other } else { best };
            }
        }
        best
    }

    /// The edge of `block`, and the streets that lead away from it.
    pub fn surroundings(&self, block: &Block) -> (Ring, Vec<Side>) {
        let ring = Ring::new(&self.mesh, block.face);
        let side_streets = ring.side_streets(&self.mesh);
        (ring, side_streets)
    }

    fn draw(site: &Site, attempt: u64) -> Self {
        let style = site.settings.style;
        let random = &mut stream(site.seed, "streets", attempt);
        let mut mesh = Mesh::rectangle(site.size);
        let banks = lay_bank_roads(site, &mut mesh);
        if site.is_strip() {
            lay_high_street(site, &mut mesh, random);
        } else if style != Style::Grid {
            let (blocks_apart, winding) =
                if style == Style::Suburb { (8.5, 0.22) } else { (7.0, 0.1) };
            let spacing = (blocks_apart * site.block).min(0.75 * site.size.x.min(site.size.y));
            Arterials::plan(site, &mesh, &banks, spacing, random).lay(&mut mesh, winding, random);
        }

        let is_river = |mesh: &Mesh, face| {
            let is_inside = |(from, to): (Point, Point)| {
                site.river_gap(from.towards(to, 0.5) + (to - from).unit().right() * 2.0) < 0.0
            };
            mesh.face(face).all(|half| is_inside(mesh.ends(half)))
        };
        let (river, land): (Vec<_>, Vec<_>) =
            mesh.faces().into_iter().partition(|&face| is_river(&mesh, face));
        let districts = districts::assign(site, &mut mesh, land, random);
        let mut blocks = blocks::cut(site, &mut mesh, &districts, random);
        for face in river {
            let stretches = bridges::build(site, &mut mesh, face);
            blocks
                .extend(stretches.into_iter().map(|face| Block { face, purpose: Purpose::River }));
        }

        blocks.sort_by_key(|block| graph::reading_order(mesh.ends(block.face).0));
        if style == Style::Grid {
            graph::trim_stubs(&mut mesh, 0.076);
        }
        let lost = graph::keep_largest_network(&mut mesh);
        let plan = graph::read(site, &mesh);
        let is_measurable = site.block_count() >= FEWEST_BLOCKS_TO_MEASURE;
        let misfit =
            100.0 * lost + if is_measurable { Measures::of(&plan).misfit(style) } else { 0.0 };
        Self { mesh, blocks, plan, misfit }
    }
}

/// Lays a road along each side of the river, and returns their vertices.
fn lay_bank_roads(site: &Site, mesh: &mut Mesh) -> [Vec<Vertex>; 2] {
    let Some(river) = &site.river else { return Default::default() };
    // In a grid they gather the main roads that end at the water.
    let class =
        if site.settings.style == Style::Grid { RoadClass::Secondary } else { RoadClass::Tertiary };
    river.bank_roads().map(|line| {
        let (from, to) = (mesh.split_border(line[0]), mesh.split_border(line[line.len() - 1]));
        let first = mesh.add_street(from, &line, to, class);
        mesh.street_from(first).map(|half| mesh.origin(half)).collect()
    })
}

/// Lays one main road from end to end of a strip, which has no room for a web of them.
fn lay_high_street(site: &Site, mesh: &mut Mesh, random: &mut Stream) {
    let Point { x, y } = site.size;
    let ends = if x > y { [[0.0, y / 2.0], [x, y / 2.0]] } else { [[x / 2.0, 0.0], [x / 2.0, y]] };
    let [from, to] = ends.map(Point::from);
    let heading = (to - from).unit();
    let mut line = curve::smooth(from, heading, to, heading);
    if site.settings.style != Style::Grid {
        curve::meander(&mut line, 3.0 * x.min(y), 0.2, random);
    }
    let (from, to) = (mesh.split_border(from), mesh.split_border(to));
    mesh.add_street(from, &line, to, RoadClass::Primary);
}
