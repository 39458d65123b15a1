use std::fs;

use serde_json::Value;
use wayfield_gen::{Blocks, City, Location, Point, World, geometry};
use wayfield_io::{Overlay, model::Model, save};

fn city() -> World {
    let location = Some(Location { longitude: -73.99, latitude: 40.75, metres_per_cell: 3.0 });
    World { location, ..City { width: 400, height: 360, ..City::default() }.generate(1).unwrap() }
}

fn saved(world: &World, name: &str) -> Result<Vec<u8>, wayfield_io::Error> {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path().join(name), world, &Overlay::default())?;
    Ok(fs::read(folder.path().join(name)).unwrap())
}

#[test]
fn geojson_streets_meet_at_their_junctions_and_rings_run_anticlockwise() {
    let world = city();
    let plan = world.plan.as_ref().unwrap();
    let collection: Value = serde_json::from_slice(&saved(&world, "c.geojson").unwrap()).unwrap();
    let of_kind = |kind: &'static str| {
        collection["features"]
            .as_array()
            .unwrap()
            .iter()
            .filter(move |feature| feature["properties"]["kind"] == kind)
    };
    let mut ends = std::collections::BTreeSet::new();
    for street in of_kind("street") {
        let line = street["geometry"]["coordinates"].as_array().unwrap();
        ends.extend([line[0].to_string(), line[line.len() - 1].to_string()]);
        assert!((-73.99..-73.97).contains(&line[0][0].as_f64().unwrap()));
    }
    assert_eq!((of_kind("street").count(), ends.len()), (plan.streets.len(), plan.junctions.len()));
    assert_eq!(of_kind("building").count(), plan.buildings.len());
    for feature in of_kind("building").chain(of_kind("water")).chain(of_kind("park")) {
        let ring: Vec<Point> =
            serde_json::from_value(feature["geometry"]["coordinates"][0].clone()).unwrap();
        assert!(ring.first() == ring.last() && geometry::area(&ring) > 0.0);
    }
}

#[test]
fn graphml_has_each_street_both_ways() {
    let world = city();
    let (plan, text) = (
        world.plan.as_ref().unwrap(),
        String::from_utf8(saved(&world, "c.graphml").unwrap()).unwrap(),
    );
    assert_eq!(text.matches("<node ").count(), plan.junctions.len());
    let edges =
        text.lines().filter(|line| line.starts_with("<edge ")).map(|line| line.split('>').next());
    assert_eq!(edges.collect::<std::collections::BTreeSet<_>>().len(), 2 * plan.streets.len());
}

#[test]
fn a_world_with_no_streets_has_no_graph() {
    let error = saved(&Blocks::default().generate(1).unwrap(), "b.graphml").unwrap_err();
    assert!(error.to_string().contains("only cities"));
}

#[test]
fn triangles_face_along_their_normals_and_roofs_fill_the_footprints() {
    let world = city();
    let mut roofs = 0.0;
    for part in Model::of(&world).parts {
        for triangle in &part.mesh.triangles {
            let [a, b, c] =
                triangle.map(|corner| part.mesh.positions[corner as usize].map(f64::from));
            let cross =
                |i: usize, j: usize| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
            let normal = part.mesh.normals[triangle[0] as usize].map(f64::from);
            assert!(
                cross(1, 2) * normal[0] + cross(2, 0) * normal[1] + cross(0, 1) * normal[2] > -1e-2,
                "{}",
                part.name
            );
            roofs += f64::from(part.name == "buildings") * cross(2, 0) / 2.0;
        }
    }
    let footprints: f64 = world
        .plan
        .unwrap()
        .buildings
        .iter()
        .map(|building| geometry::area(&building.outline))
        .sum();
    assert!((roofs / footprints - 1.0).abs() < 1e-4);
}

#[test]
fn a_glb_is_as_long_as_it_says_and_is_in_metres() {
    for (world, width) in [(city(), 1200.0), (Blocks::default().generate(1).unwrap(), 128.0)] {
        let bytes = saved(&world, "c.glb").unwrap();
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        let document: Value = serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap();
        assert_eq!((&bytes[..4], word(8)), (&b"glTF"[..], bytes.len()));
        assert_eq!(document["buffers"][0]["byteLength"], word(20 + word(12)));
        assert_eq!(document["accessors"][0]["max"][0], width);
    }
}

#[test]
fn a_street_map_shows_water_main_roads_and_later_edits() {
    let mut world = city();
    let svg = |world: &World| String::from_utf8(saved(world, "c.svg").unwrap()).unwrap();
    let shows = |world: &World, color: u32| svg(world).contains(&format!("#{color:06x}"));
    let [water, main_road, wall] = [0xa6d1e6, 0xcf9c4e, 0x8f97a3];
    assert!(shows(&world, water));
    assert!(shows(&world, main_road));
    assert!(!shows(&world, wall));
    world.grid.set_walkable(world.plan.as_ref().unwrap().buildings[0].door, false);
    assert!(shows(&world, wall));
}

#[test]
fn exports_of_a_city_show_its_edits_or_name_them() {
    let mut world = City { width: 130, height: 130, ..City::default() }.generate(1).unwrap();
    let first =
        |is_floor| world.grid.bounds().cells().find(|&c| world.grid.is_walkable(c) == is_floor);
    let (street, yard) = (first(true).unwrap(), first(false).unwrap());
    world.grid.set_walkable(street, false);
    world.grid.set_walkable(yard, true);
    let folder = tempfile::tempdir().unwrap();
    let dropped = |name| save(folder.path().join(name), &world, &Overlay::default()).unwrap();
    assert!(dropped("a.geojson").is_empty());
    let features = std::fs::read_to_string(folder.path().join("a.geojson")).unwrap();
    assert!(features.contains(r#""kind":"wall""#) && features.contains(r#""kind":"opening""#));
    assert!(Model::of(&world).parts.iter().any(|part| part.name == "walls"));
    assert_eq!(dropped("a.glb").to_string(), "cells opened in the city");
    assert_eq!(
        dropped("a.graphml").to_string(),
        "walls added to the city, cells opened in the city"
    );
}
