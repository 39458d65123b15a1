//! Draws a plan in the manner of a web street map.

use std::collections::BTreeMap;

use tiny_skia::PathBuilder;
use wayfield_gen::{LandUse, Plan, Point, RoadClass, Street, World, geometry};

use super::{
    color::Color,
    drawing::{Drawing, add_line},
    terrain::corners,
};
use crate::colors;

/// Outlines in one path. XML readers refuse attributes of many megabytes.
const BATCH: usize = 4000;

pub(super) fn draw(world: &World, plan: &Plan, drawing: &mut Drawing) {
    drawing.background = Color::hex(colors::GROUND);
    draw_land(plan, drawing);

    stroke(
        drawing,
        &plan.footpaths,
        Color::hex(colors::FOOTPATH),
        0.7 * Plan::FOOTPATH_WIDTH as f32,
    );
    draw_streets(plan, drawing);
    draw_buildings(plan, drawing);
    draw_edits(world, drawing);
}

fn place(point: &Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

fn path_of<'a>(lines: impl IntoIterator<Item = &'a [Point]>, is_closed: bool) -> PathBuilder {
    let mut path = PathBuilder::new();
    for line in lines {
        add_line(&mut path, line.iter().map(place));
        if is_closed {
            path.close();
        }
    }
    path
}

fn fill(drawing: &mut Drawing, outlines: &[impl AsRef<[Point]>], color: Color) {
    for batch in outlines.chunks(BATCH) {
        drawing.fill(path_of(batch.iter().map(AsRef::as_ref), true), color);
    }
}

fn stroke(drawing: &mut Drawing, lines: &[Vec<Point>], color: Color, width: f32) {
    for batch in lines.chunks(BATCH) {
        drawing.stroke(path_of(batch.iter().map(Vec::as_slice), false), color, width);
    }
}

fn draw_land(plan: &Plan, drawing: &mut Drawing) {
    for kind in LandUse::ALL {
        let areas = plan.areas.iter().filter(|area| area.kind == kind);
        let outlines: Vec<_> = areas.map(|area| &area.outline).collect();
        fill(drawing, &outlines, Color::hex(colors::land(kind)));
    }
}

/// All casings go down before any surface, so that streets flow into each other at junctions.
fn draw_streets(plan: &Plan, drawing: &mut Drawing) {
    let mut kinds = BTreeMap::<_, Vec<Vec<Point>>>::new();
    for street in &plan.streets {
        kinds
            .entry((street.class, shown_width(street, drawing).to_bits()))
            .or_default()
            .push(running_off(street, drawing));
    }
    for is_casing in [true, false] {
        let extra = if is_casing {
            (if plan.buildings.is_empty() { 1.8 } else { 1.1 } / drawing.scale).min(1.0)
        } else {
            0.0
        };
        let color = |class| {
            Color::hex(if is_casing { colors::road(class).1 } else { colors::road(class).0 })
        };
        let radius = (Street::TURNING_RADIUS - 1.3) as f32 + extra;
        let mut circles = PathBuilder::new();
        plan.turning_circles.iter().map(place).for_each(|[x, y]| circles.push_circle(x, y, radius));
        drawing.fill(circles, color(RoadClass::Residential));
        for (&(class, width), lines) in &kinds {
            stroke(drawing, lines, color(class), f32::from_bits(width) + 2.0 * extra);
        }
    }
    draw_parapets(plan, drawing);
}

/// The centre line, carried on past the border so that no round end shows there.
fn running_off(street: &Street, drawing: &Drawing) -> Vec<Point> {
    let far = Point::new(drawing.columns.into(), drawing.rows.into());
    let mut line = street.points.clone();
    for _ in 0..2 {
        if let [.., before, end] = line[..]
            && end.x.min(end.y).min(far.x - end.x).min(far.y - end.y) < 0.01
        {
            line.push(end + (end - before).unit() * (3.0 * street.width));
        }
        line.reverse();
    }
    line
}

/// A map shows a little of the pavement as street, and a bare path wide enough to see.
fn shown_width(street: &Street, drawing: &Drawing) -> f32 {
    let width = (street.width + street.pavement / 4.0) as f32;
    if street.pavement > 0.0 {
        width
    } else {
        drawing.visible(width, 4.0 + street.class as u8 as f32)
    }
}

/// A dark line along each side of a bridge.
fn draw_parapets(plan: &Plan, drawing: &mut Drawing) {
    let mut parapets = PathBuilder::new();
    for street in plan.streets.iter().filter(|street| street.bridge) {
        let (from, to) = (street.points[0], street.points[street.points.len() - 1]);
        let inset = (to - from).unit() * 8.0;
        let deck =
            geometry::band(from + inset, to - inset, f64::from(shown_width(street, drawing)) + 1.0);
        deck.chunks(2).for_each(|side| add_line(&mut parapets, side.iter().map(place)));
    }
    drawing.stroke(parapets, Color::hex(colors::PARAPET), 0.8);
}

fn draw_buildings(plan: &Plan, drawing: &mut Drawing) {
    let mut shadows = Vec::new();
    let mut roofs = BTreeMap::<_, Vec<&[Point]>>::new();
    for building in &plan.buildings {
        // Heights in steps keep the number of paths small.
        let step = 1 << building.storeys.max(1).ilog2();
        roofs.entry(step).or_default().push(&building.outline);
        if building.storeys >= 12 {
            let cast = Point::new(1.0, 1.0) * (f64::from(building.storeys.min(80)) / 22.0);
            let is_dark = |&(a, b): &(Point, Point)| cast.cross(b - a) > 0.0;
            shadows.extend(
                geometry::sides(&building.outline)
                    .filter(is_dark)
                    .map(|(a, b)| [a, a + cast, b + cast, b]),
            );
        }
    }
    let mut shadows = Some(shadows);
    for (storeys, outlines) in roofs {
        if storeys >= 16 {
            fill(drawing, &shadows.take().unwrap_or_default(), Color::SHADOW.with_alpha(30));
        }
        let roof = Color::hex(colors::roof(storeys));
        fill(drawing, &outlines, roof);
        if drawing.scale >= 1.5 {
            let wall = roof.mix(Color::hex(colors::PARAPET), 0.3);
            for batch in outlines.chunks(BATCH) {
                drawing.stroke(path_of(batch.iter().copied(), true), wall, 0.8 / drawing.scale);
            }
        }
    }
}

/// The cells that were walled or opened after the city was made.
fn draw_edits(world: &World, drawing: &mut Drawing) {
    let [mut opened, mut walled] = [PathBuilder::new(), PathBuilder::new()];
    for cell in world.edited_cells() {
        let path = if world.grid.is_walkable(cell) { &mut opened } else { &mut walled };
        add_line(path, corners(cell.into()));
    }
    drawing.fill(opened, Color::WHITE);
    drawing.fill(walled, Color::WALL);
}
