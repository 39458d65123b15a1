use std::fs;

use serde_json::json;
use wayfield::{Cell, Grid, Layer, Link, Spot};
use wayfield_gen::{
    Area, Building, City, Frame, LandUse, Location, Metric, Plan, Point, Recipe, RoadClass, Street,
    Terrain, World,
};
use wayfield_io::{Overlay, load, save_bytes, save_map};

use crate::reading::{assert_refused, options, read};

/// Every later release must open this file, so it is never written again.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.wayfield");

/// What the sample holds: something in every field.
pub fn sample_world() -> World {
    let mut grid: Grid = ".2# ..9".parse().unwrap();
    grid.set_cost((2, 0), 0.1).unwrap();
    grid.set_class((1, 1), 200);
    let many_costs = (1..=300).map(|n| 1.0 / f64::from(n)).collect();
    let upper = Grid::from_costs(Layer::from_values(20, 15, many_costs).unwrap()).unwrap();
    let points = [(0.0, 0.1), (2.5, 0.1), (1.0 / 3.0, 2.0)].map(|(x, y)| Point::new(x, y)).to_vec();
    let street = Street {
        from: 0,
        to: 2,
        class: RoadClass::Tertiary,
        width: 8.5,
        pavement: 1.5,
        bridge: true,
        points: points.clone(),
    };
    let plan = Plan {
        junctions: points.clone(),
        streets: vec![street],
        turning_circles: points[..1].to_vec(),
        footpaths: vec![points.clone()],
        buildings: vec![Building { outline: points.clone(), storeys: 30, door: Cell::new(1, 0) }],
        areas: vec![Area { kind: LandUse::Park, outline: points }],
    };
    let metric = Metric { resolution: 0.05, origin: [-11.60654, 0.1 + 0.2], yaw: 1.5 };
    World {
        grid,
        floors: vec![upper, "#.".parse().unwrap()],
        links: vec![
            Link::two_way((0, 0), Spot::new((19, 14), 1), 2.5),
            Link::one_way(Spot::new((1, 0), 2), (1, 1), 0.0),
        ],
        storeys: Layer::from_values(3, 2, vec![0, 0, 30, 0, 0, 255]),
        terrain: Layer::from_values(3, 2, Terrain::ALL[6..12].to_vec()),
        plan: Some(plan),
        location: Some(Location { longitude: 2.35, latitude: 48.86, metres_per_cell: 2.0 }),
        frame: Frame { first_cell: [-16, 32], metric: Some(metric) },
        recipe: Some(Recipe {
            generator: "city".into(),
            version: "0.1.0".into(),
            seed: u64::MAX,
            settings: json!({"density": 0.7}),
        }),
    }
}

pub fn scene_of(world: &World) -> Vec<u8> {
    save_bytes("a.wayfield", world, &Overlay::default()).unwrap()
}

#[test]
fn the_sample_of_version_1_opens() {
    assert_eq!(load(SAMPLE, &Default::default()).unwrap(), sample_world());
}

#[test]
fn a_scene_loses_nothing() {
    let city = City { width: 200, height: 160, ..City::default() }.generate(1).unwrap();
    assert_eq!(city.recipe.as_ref().map(|recipe| recipe.seed), Some(1));
    for world in [sample_world(), city, Grid::new(1, 1).unwrap().into()] {
        assert_eq!(read("a.wayfield", scene_of(&world), json!({})), Ok(world));
    }
}

#[test]
fn a_newer_cut_or_altered_scene_is_refused() {
    assert_refused(
        read("a.wayfield", "wayfield scene 2\n", json!({})),
        "version 2 of the scene format",
    );
    let whole = scene_of(&sample_world());
    for place in 0..whole.len() {
        let mut altered = whole.clone();
        altered[place] ^= 1;
        assert!(read("a.wayfield", altered, json!({})).is_err(), "byte {place}");
        assert!(read("a.wayfield", &whole[..place], json!({})).is_err(), "cut at {place}");
    }
}

#[test]
fn each_format_gives_back_what_it_holds_and_names_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let World { grid, frame, .. } = sample_world();
    let mut grid = Grid::from_costs(grid.costs().unwrap().clone()).unwrap();
    grid.set_walkable((0, 1), false);
    let world = World { frame, ..grid.into() };
    for (extensions, dropped) in [
        ("wayfield", ""),
        ("tmx tmj", "origin and scale"),
        ("yaml yml", "costs, offset of the coordinates"),
        ("csv tsv npy json", "offset of the coordinates, origin and scale"),
        ("map png pgm txt", "costs, offset of the coordinates, origin and scale"),
    ] {
        for extension in extensions.split(' ') {
            let path = folder.path().join(format!("a <{extension}>.{extension}"));
            assert_eq!(save_map(&path, &world).unwrap().to_string(), dropped, "{extension}");
            let mut expected = world.clone();
            if dropped.contains("costs") {
                expected.grid = "... #..".parse().unwrap();
            }
            if dropped.contains("offset") {
                expected.frame.first_cell = [0, 0];
            }
            expected.frame.metric.take_if(|_| dropped.contains("scale"));
            let options = options(json!({"costs": extensions.starts_with("csv")}));
            assert_eq!(load(&path, &options).unwrap(), expected, "{extension}");
        }
    }
    let dropped = save_map(folder.path().join("a.npy"), &sample_world()).unwrap().to_string();
    assert!(
        dropped.starts_with("classes, upper floors, links, heights, terrain, streets"),
        "{dropped}"
    );
}

#[test]
fn an_image_that_nobody_named_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (yaml, image) = (folder.path().join("a.yaml"), folder.path().join("a.pgm"));
    fs::write(&image, "scan").unwrap();
    let error = save_map(&yaml, &sample_world()).unwrap_err().to_string();
    assert!(error.contains("would replace a.pgm") && !yaml.exists(), "{error}");
    fs::remove_file(&image).unwrap();
    save_map(&yaml, &sample_world()).unwrap();
    save_map(&yaml, &sample_world()).unwrap();
}
