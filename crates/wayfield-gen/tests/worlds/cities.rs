use rand::Rng;
use wayfield::{Cell, Finder};
use wayfield_gen::{
    City, GenError, LandUse, Plan, Point, Style, Terrain, World,
    geometry::{self, Bounds},
    random::stream,
};

fn plan(world: &World) -> &Plan {
    world.plan.as_ref().unwrap()
}

fn count(world: &World, kind: Terrain) -> usize {
    world.terrain.as_ref().unwrap().values().iter().filter(|&&terrain| terrain == kind).count()
}

fn assert_cells_agree(world: &World) {
    let (terrain, storeys) = (world.terrain.as_ref().unwrap(), world.storeys.as_ref().unwrap());
    let finder = Finder::new(world.grid.clone());
    let home = plan(world).buildings[0].door;
    for cell in world.grid.bounds().cells() {
        assert_eq!(world.grid.is_walkable(cell), terrain[cell].is_walkable(), "{cell}");
        assert_eq!(storeys[cell] > 0, terrain[cell] == Terrain::Building, "{cell}");
        assert_eq!(finder.connected(home, cell), terrain[cell].is_walkable(), "{cell}");
    }
}

fn assert_every_building_has_a_door(world: &World) {
    let terrain = world.terrain.as_ref().unwrap();
    assert_eq!(count(world, Terrain::Door), plan(world).buildings.len());
    for building in &plan(world).buildings {
        let beside =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| building.door.offset(dx, dy));
        let touches = |wanted: fn(Terrain) -> bool| {
            beside
                .iter()
                .any(|&cell: &Cell| terrain.bounds().contains(cell) && wanted(terrain[cell]))
        };
        assert_eq!(terrain[building.door], Terrain::Door);
        assert!(geometry::area(&building.outline) > 8.0);
        assert!(geometry::contains(&building.outline, Point::centre_of(building.door)));
        assert!(touches(|kind| kind == Terrain::Building), "{}", building.door);
        assert!(touches(|kind| kind.is_walkable() && kind != Terrain::Door), "{}", building.door);
    }
}

fn assert_streets_form_one_plane_graph(plan: &Plan) {
    assert!(plan.degrees().iter().all(|&degree| degree == 1 || degree >= 3));
    let mut reached = vec![false; plan.junctions.len()];
    let mut open = vec![0];
    while let Some(junction) = open.pop() {
        if !std::mem::replace(&mut reached[junction as usize], true) {
            let here =
                plan.streets.iter().filter(|street| [street.from, street.to].contains(&junction));
            open.extend(here.flat_map(|street| [street.from, street.to]));
        }
    }
    assert!(reached.iter().all(|&is_reached| is_reached));

    let straddles = |a: &[Point], b: &[Point]| {
        (a[1] - a[0]).cross(b[0] - a[0]) * (a[1] - a[0]).cross(b[1] - a[0]) < -1e-6
    };
    let bounds: Vec<_> = plan.streets.iter().map(|street| Bounds::of(&street.points)).collect();
    for (index, street) in plan.streets.iter().enumerate() {
        assert_eq!(street.points[0], plan.junctions[street.from as usize]);
        assert_eq!(street.points.last(), Some(&plan.junctions[street.to as usize]));
        for other in (0..=index).filter(|&other| bounds[index].is_near(&bounds[other], 0.0)) {
            let crosses = |a| {
                plan.streets[other].points.windows(2).any(|b| straddles(a, b) && straddles(b, a))
            };
            assert!(!street.points.windows(2).any(crosses), "streets {index} and {other} cross");
        }
    }
}

/// Set `CITIES` to try more.
#[test]
fn cities_of_any_settings_are_sound() {
    let cases = std::env::var("CITIES").map_or(40, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let random = &mut stream(seed, "settings", 0);
        let block_size = [24, 42, 42, 42, 70][random.random_range(0..5)];
        let mut side =
            || usize::from(block_size) * 3 + [0, 40, 250, 450][random.random_range(0..4)];
        let city = City {
            width: side(),
            height: side(),
            style: Style::ALL[seed as usize % 4],
            block_size,
            density: random.random(),
            storeys: random.random_range(1..=255),
            parks: [0.0, 0.07, 0.5][random.random_range(0..3)],
            river: random.random_bool(0.8),
        };
        println!("seed {seed} of {city:?}");
        let world = city.generate(seed).unwrap();
        assert_cells_agree(&world);
        assert_every_building_has_a_door(&world);
        assert_streets_form_one_plane_graph(plan(&world));
        assert!(
            plan(&world)
                .buildings
                .iter()
                .all(|building| (1..=city.storeys).contains(&building.storeys))
        );
    }
}

const MEDIUM: City = City {
    width: 600,
    height: 600,
    style: Style::Grid,
    block_size: 42,
    density: 0.5,
    storeys: 60,
    parks: 0.07,
    river: true,
};

#[test]
fn a_river_has_bridges_and_can_be_left_out() {
    for style in Style::ALL {
        let world = City { style, ..MEDIUM }.generate(1).unwrap();
        assert!(count(&world, Terrain::Bridge) > 100 && count(&world, Terrain::Water) > 10_000);
        assert!(plan(&world).streets.iter().any(|street| street.bridge));
        let dry = City { style, river: false, parks: 0.0, ..MEDIUM }.generate(1).unwrap();
        assert_eq!(count(&dry, Terrain::Bridge) + count(&dry, Terrain::Water), 0);
    }
}

#[test]
fn options_pull_the_way_that_they_say() {
    let [usual, dense, sparse, coarse, green] = [
        MEDIUM,
        City { density: 1.0, ..MEDIUM },
        City { density: 0.1, ..MEDIUM },
        City { block_size: 80, ..MEDIUM },
        City { parks: 0.4, ..MEDIUM },
    ]
    .map(|city| city.generate(2).unwrap());
    let built = |world| count(world, Terrain::Building);
    assert!(built(&dense) > built(&usual) && built(&usual) > built(&sparse) * 3 / 2);
    assert!(plan(&coarse).streets.len() * 2 < plan(&usual).streets.len());
    let parks = |world| plan(world).areas.iter().filter(|area| area.kind == LandUse::Park).count();
    assert!(
        parks(&green) > parks(&usual)
            && count(&green, Terrain::Park) > 2 * count(&usual, Terrain::Park)
    );
}

#[test]
fn towers_stand_together_near_the_middle() {
    let world = City::default().generate(3).unwrap();
    let towers: Vec<_> =
        plan(&world).buildings.iter().filter(|building| building.storeys >= 25).collect();
    assert!(towers.len() >= 10);
    let near =
        towers.iter().filter(|tower| tower.outline[0].distance(Point::new(512.0, 512.0)) < 420.0);
    assert!(near.count() * 10 >= towers.len() * 9);
}

#[test]
fn bad_settings_are_named() {
    let message = |city: City| city.generate(1).unwrap_err().to_string();
    assert_eq!(
        City { width: 125, ..MEDIUM }.generate(1),
        Err(GenError::TooSmallForCity { width: 125, height: 600, least: 126 })
    );
    assert!(message(City { density: f64::NAN, ..MEDIUM }).contains("density"));
    assert!(message(City { block_size: 0, ..MEDIUM }).contains("block size"));
    assert!(message(City { storeys: 0, ..MEDIUM }).contains("storeys"));
    assert!(message(City { width: 65_535, height: 65_535, ..MEDIUM }).contains("not possible"));
}

#[test]
fn a_long_strip_is_built_from_end_to_end() {
    for style in Style::ALL {
        let city = City { width: 4000, height: 126, style, ..City::default() };
        let grid = city.generate(1).unwrap().grid;
        for left in (0..4000).step_by(500) {
            let part = wayfield::Rect::new(left, 0, 500, 126);
            let floor = part.cells().filter(|&cell| grid.is_walkable(cell)).count();
            assert!(floor > 500 * 126 / 8, "{style:?} at {left}: {floor}");
        }
    }
}
