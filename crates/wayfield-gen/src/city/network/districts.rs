//! Gives each face between the main roads its pattern of streets.

use rand::Rng;

use super::{
    lattice::{self, Survey},
    mesh::{Half, Mesh},
    ring::Ring,
};
use crate::{
    Point, RoadClass,
    city::{Style, site::Site},
    geometry,
    random::Stream,
};

/// How the streets of a district run.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// Along a survey, whose lines are at most of this class.
    Grid(Survey, RoadClass),
    Organic,
    Suburb,
}

/// Chooses patterns for the `faces` of dry land. A gridded city gets its avenues here.
pub fn assign(
    site: &Site,
    mesh: &mut Mesh,
    faces: Vec<Half>,
    random: &mut Stream,
) -> Vec<(Half, Pattern)> {
    let all = |pattern| faces.iter().map(|&face| (face, pattern)).collect();
    match site.settings.style {
        Style::Organic => all(Pattern::Organic),
        Style::Suburb => all(Pattern::Suburb),
        Style::Grid => surveyed(site, mesh, faces, random),
        Style::Mixed => mixed(site, mesh, &faces, random),
    }
}

/// Most of the city shares one survey. Some quarters, beyond an avenue or the river, have another.
fn surveyed(
    site: &Site,
    mesh: &mut Mesh,
    mut faces: Vec<Half>,
    random: &mut Stream,
) -> Vec<(Half, Pattern)> {
    let (downtown, block) = (site.hubs[0].centre, site.block);
    let mut surveys = [
        Survey::upright(downtown, site.size, block, random),
        Survey::new(downtown, Point::at_angle(random.random_range(0.33..0.62)), block, random),
        Survey::new(downtown, Point::at_angle(random.random_range(0.95..1.24)), block, random),
    ];
    surveys.rotate_left(random.random_range(0..3u32) as usize);
    let [main, rivals @ ..] = surveys;
    let mut districts = Vec::new();
    while let Some(face) = faces.pop() {
        let ring = Ring::new(mesh, face);
        let is_large = ring.area > random.random_range(220.0..420.0) * block * block;
        if let Some(cut) = is_large.then(|| lattice::avenue(&ring, block, random)).flatten() {
            let half = ring.lay(&cut, mesh);
            faces.extend([half, half ^ 1]);
        } else {
            let is_main = ring.contains(downtown) || random.random_bool(0.55);
            let survey = if is_main { main } else { rivals[usize::from(random.random_bool(0.25))] };
            districts.push((face, Pattern::Grid(survey, RoadClass::Primary)));
        }
    }
    districts
}

/// An old town at the centre, gridded quarters around it, and suburbs beyond.
fn mixed(site: &Site, mesh: &Mesh, faces: &[Half], random: &mut Stream) -> Vec<(Half, Pattern)> {
    let rank = |&face: &Half| {
        let ring = Ring::new(mesh, face);
        (
            site.centrality(geometry::centroid(&ring.outline)) * random.random_range(0.7..1.3),
            face,
            ring,
        )
    };
    let mut ranked: Vec<_> = faces.iter().map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let total: f64 = ranked.iter().map(|(_, _, ring)| ring.area).sum();
    let mut passed = 0.0;
    let choose = |(_, face, ring): &(f64, Half, Ring)| {
        let share = (passed + ring.area / 2.0) / total;
        passed += ring.area;
        let pattern = match share {
            ..0.27 => Pattern::Organic,
            ..0.64 => Pattern::Grid(survey_for(ring, site.block, random), RoadClass::Tertiary),
            _ => Pattern::Suburb,
        };
        (*face, pattern)
    };
    ranked.iter().map(choose).collect()
}

/// A survey that lies as square as it can to the roads around a face.
fn survey_for(ring: &Ring, block: f64, random: &mut Stream) -> Survey {
    let roads = || ring.sides.iter().filter(|side| side.road.is_some());
    // Four times the angle makes the sides of a rectangle all point one way.
    let vote = |sum: Point, along: Point| {
        sum + Point::at_angle(4.0 * libm::atan2(along.y, along.x)) * along.length()
    };
    let votes = roads().map(|side| side.to - side.from).fold(Point::default(), vote);
    let axis = Point::at_angle(libm::atan2(votes.y, votes.x) / 4.0);
    let axis = if random.random() { axis } else { axis.right() };
    Survey::new(geometry::centroid(&ring.outline), axis, 0.95 * block, random)
}
