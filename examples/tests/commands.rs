//! Runs the commands of docs/examples.md. `cargo test` has built the examples beside this program.

use std::{env, fs, path::Path, process::Command};

use wayfield_io::{Coordinates, LoadOptions, Position, load};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The arguments that the page gives to `example`.
fn documented(example: &str) -> Vec<String> {
    let page = fs::read_to_string(format!("{ROOT}/docs/examples.md")).unwrap();
    let prefix = format!("cargo run --release --example {example} -- ");
    let line = page.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap();
    line.split(' ').map(|word| word.replace("examples/", &format!("{ROOT}/examples/"))).collect()
}

/// What `example` prints, or its error. Its last argument names a picture.
fn run(example: &str, arguments: &[String]) -> Result<String, String> {
    let program = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let folder = tempfile::tempdir().unwrap();
    let ran = Command::new(program.join(example)).args(arguments).current_dir(&folder).output();
    let ran = ran.expect("run all of this crate's tests, so that the examples are built");
    assert_eq!(folder.path().join(arguments.last().unwrap()).exists(), ran.status.success());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if ran.status.success() { Ok(text(ran.stdout)) } else { Err(text(ran.stderr)) }
}

/// Checks by plain geometry that the robot keeps 0.25 m from every wall, and gives its waypoints.
fn drive(arguments: &[String]) -> Vec<Position> {
    let printed = run("robot", arguments).unwrap();
    let waypoints: Vec<Position> = printed.lines().map_while(|line| line.parse().ok()).collect();
    let world = load(&arguments[0], &LoadOptions::default()).unwrap();
    let metres = Coordinates::metres(&world).unwrap();
    let walls = world.grid.bounds().cells().filter(|&cell| !world.grid.is_walkable(cell));
    let walls: Vec<Position> = walls.map(|cell| metres.position(cell)).collect();
    let gap = |from: f64, to: f64| ((from - to).abs() - metres.cell_size() / 2.0).max(0.0);
    for leg in waypoints.windows(2) {
        for share in (0..=200).map(|step| f64::from(step) / 200.0) {
            let x = leg[0].x + (leg[1].x - leg[0].x) * share;
            let y = leg[0].y + (leg[1].y - leg[0].y) * share;
            let is_clear = |wall: &Position| gap(x, wall.x).hypot(gap(y, wall.y)) > 0.25 - 1e-9;
            assert!(walls.iter().all(is_clear), "too near a wall at ({x}, {y})");
        }
    }
    for (end, given) in [waypoints[0], waypoints[waypoints.len() - 1]].iter().zip(&arguments[1..]) {
        let given: Position = given.parse().unwrap();
        assert!(gap(end.x, given.x) + gap(end.y, given.y) < 1e-9, "{end} is not at {given}");
    }
    waypoints
}

#[test]
fn all_units_get_out_and_each_whole_fence_keeps_a_gap() {
    let printed = run("tower_defence", &documented("tower_defence")).unwrap();
    assert_eq!(printed.matches("would seal the exit").count(), 2, "{printed}");
    assert!(printed.contains("500 units got out") && printed.contains("61 towers"), "{printed}");
}

#[test]
fn the_robot_passes_over_the_door_that_is_too_narrow() {
    let mut arguments = documented("robot");
    let waypoints = drive(&arguments);
    assert!(waypoints.len() < 24 && waypoints.iter().any(|waypoint| waypoint.y > 4.0));
    arguments[1] = "-0.8,0".into();
    assert!(run("robot", &arguments).unwrap_err().contains("(-0.775, 0.025)"));
}

#[test]
fn the_robot_crosses_the_depot_where_the_reference_data_is() {
    let shared = env::var("SHARED").unwrap_or_else(|_| "../shared".into());
    let depot = Path::new(ROOT).join(shared).join("files/ros/depot.yaml");
    if depot.exists() {
        let arguments = [depot.to_str().unwrap(), "2,3.5", "27,12", "depot.png"];
        let waypoints = drive(&arguments.map(String::from));
        let legs = waypoints.windows(2).map(|leg| (leg[1].x - leg[0].x).hypot(leg[1].y - leg[0].y));
        assert!(legs.sum::<f64>() < 1.03 * 25.0_f64.hypot(8.5), "{waypoints:?}");
    }
}
