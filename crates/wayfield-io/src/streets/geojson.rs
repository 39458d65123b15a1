//! A plan as a GeoJSON feature collection (RFC 7946), a feature a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use wayfield_gen::{Plan, Point, World};

use super::Placed;
use crate::model::corners;

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature {
    properties: Value,
    geometry: Geometry,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    LineString(Vec<[f64; 2]>),
    Polygon([Vec<[f64; 2]>; 1]),
}

pub(crate) fn write(world: &World, out: &mut impl Write) -> io::Result<()> {
    let placed = Placed::of(world)?;
    out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
    for (number, feature) in features(world, &placed).enumerate() {
        out.write_all(if number == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &feature)?;
    }
    out.write_all(b"\n]}\n")
}

/// In the order of drawing: land, footpaths, streets, buildings, edits.
fn features<'a>(world: &'a World, placed: &'a Placed) -> impl Iterator<Item = Feature> + 'a {
    let line = |points: &[Point]| {
        Geometry::LineString(points.iter().map(|&point| placed.degrees(point)).collect())
    };
    // A ring is closed, and runs anticlockwise.
    let polygon = |outline: &[Point]| {
        let ring = outline.iter().take(1).chain(outline.iter().rev());
        Geometry::Polygon([ring.map(|&point| placed.degrees(point)).collect()])
    };
    let Plan { areas, footpaths, streets, buildings, .. } = placed.plan;
    let areas = areas.iter().map(move |area| Feature {
        properties: json!({"kind": area.kind}),
        geometry: polygon(&area.outline),
    });
    let footpaths = footpaths
        .iter()
        .map(move |path| Feature { properties: json!({"kind": "footpath"}), geometry: line(path) });
    let streets = streets.iter().map(move |street| {
        let properties = json!({
            "kind": "street", "class": street.class, "from": street.from, "to": street.to,
            "width": placed.metres(street.width), "length": placed.metres(street.length()),
            "bridge": street.bridge,
        });
        Feature { properties, geometry: line(&street.points) }
    });
    let buildings = buildings.iter().map(move |building| {
        let properties = json!({
            "kind": "building", "storeys": building.storeys,
            "height": placed.metres(building.height()),
            "door": placed.degrees(Point::centre_of(building.door)),
            "door_cell": [building.door.x, building.door.y],
        });
        Feature { properties, geometry: polygon(&building.outline) }
    });
    let edits = world.edited_cells().map(move |cell| Feature {
        properties: json!({"kind": if world.grid.is_walkable(cell) { "opening" } else { "wall" }}),
        geometry: polygon(&corners(cell.into())),
    });
    areas.chain(footpaths).chain(streets).chain(buildings).chain(edits)
}
