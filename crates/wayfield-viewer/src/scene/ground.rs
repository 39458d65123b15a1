//! The flat part of a world, in the order in which it is painted. Edits never change it.

use glam::Vec2;
use wayfield_gen::{
    LandUse, Point, RoadClass, Street, Surface, World,
    geometry::{self, Walker},
};

use super::{
    buildings::cap,
    mesh::{Finish, Mesh, Paint},
};

const FLOOR: Paint = Paint::new(0x6c7686, Finish::Tiles);
const YARD: Paint = Paint::new(0xa3ba86, Finish::Grass);
const LINES: Paint = Paint::new(0xc9cbce, Finish::Street);

/// Lines and crossings keep this far from the middle of a junction.
const JUNCTION: f64 = 7.5;

fn paint_of(surface: Surface) -> Paint {
    match surface {
        Surface::Land(LandUse::Commercial) => Paint::plain(0xc4bdb0),
        Surface::Land(LandUse::Industrial) => Paint::plain(0xaaa9a8),
        Surface::Land(LandUse::Plaza) => Paint::new(0xd8cdb9, Finish::Tiles),
        Surface::Land(LandUse::Park) => Paint::new(0x86bb62, Finish::Grass),
        Surface::Land(LandUse::Wood) => Paint::new(0x689f55, Finish::Grass),
        Surface::Land(LandUse::Water) => Paint::new(0x3f9cc4, Finish::Water),
        Surface::Footpath => Paint::plain(0xdfd0ac),
        Surface::Pavement => Paint::new(0xbdbab6, Finish::Street),
        Surface::Road(_) => Paint::new(0x565b66, Finish::Street),
    }
}

pub fn build(size: Vec2, world: &World) -> Mesh {
    let (width, height) = (f64::from(size.x), f64::from(size.y));
    let edge = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    let mut mesh = Mesh::default();
    mesh.patch(
        &edge.map(|[x, y]| Point { x, y }),
        0.0,
        if world.plan.is_some() { YARD } else { FLOOR },
    );
    // The plan of wandering paths only sums them up, so they are drawn from their cells.
    if let Some(plan) = world.plan.as_ref().filter(|_| world.terrain.is_some()) {
        plan.paint_ground(|surface, outline| match surface {
            Surface::Land(_) => cap(&mut mesh, outline, 0.0, paint_of(surface)),
            _ => mesh.patch(outline, 0.0, paint_of(surface)),
        });
        for street in plan.streets.iter().filter(|street| street.class > RoadClass::Residential) {
            paint_lines(&mut mesh, street);
        }
    }
    mesh
}

/// A broken line down the middle, and a zebra crossing at each end.
fn paint_lines(mesh: &mut Mesh, street: &Street) {
    let length = street.length();
    if length < 3.0 * JUNCTION {
        return;
    }
    let mut walker = Walker::new(&street.points);
    let mut dashes = |distance: f64, count: i32, width: f64| {
        let (middle, heading) = walker.advance_to(distance);
        for dash in 0..count {
            let at = middle + heading.right() * (f64::from(dash) - f64::from(count - 1) / 2.0);
            mesh.patch(&geometry::band(at - heading * 0.8, at + heading * 0.8, width), 0.0, LINES);
        }
    };
    let stripes = (street.width - 0.4) as i32;
    let gaps = ((length - 2.0 * JUNCTION) / 3.5).round();
    dashes(JUNCTION, stripes, 0.5);
    for gap in 1..gaps as u32 {
        dashes(JUNCTION + (length - 2.0 * JUNCTION) * f64::from(gap) / gaps, 1, 0.2);
    }
    dashes(length - JUNCTION, stripes, 0.5);
}
