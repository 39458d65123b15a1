use std::{fs, io::Write, process::Stdio};

use serde_json::{Value, json};

use crate::Folder;

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

/// A folder with `a.tmx`: one free chunk at (-16, -16), with a wall in its far corner.
fn with_chunk() -> Folder {
    let (folder, ids) = (Folder::new(), "1,".repeat(255) + "2");
    let chunk = format!(r#"<chunk x="-16" y="-16" width="16" height="16">{ids}</chunk>"#);
    let layer = format!(r#"<layer><data encoding="csv">{chunk}</data></layer>"#);
    folder.write("a.tmx", &format!(r#"<map orientation="orthogonal" infinite="1">{layer}</map>"#));
    folder
}

/// A folder with `a.yaml`: 4 by 2 cells of half a metre, of which the second is unknown.
fn with_robot_map() -> Folder {
    let folder = Folder::new();
    folder.write("a.pgm", "P2 4 2 255 254 205 254 254 254 254 254 254");
    let fields = "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
    folder.write("a.yaml", &format!("image: a.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\n{fields}"));
    folder
}

#[test]
fn a_tiled_map_keeps_its_coordinates_in_every_command() {
    let folder = with_chunk();
    let answer = folder.json("route a.tmx --wall-values 2 --from -16,-16 --to -1,-16");
    assert_eq!(
        (&answer["cost"], &answer["waypoints"]),
        (&json!(15.0), &json!([[-16, -16], [-1, -16]]))
    );
    folder.assert_refused("route a.tmx --wall-values 2 --from -1,-1", "start is a wall: (-1, -1)");
    folder.assert_refused("route a.tmx --wall-values 2 --to 0,0", "from (-16, -16) to (-1, -1)");
    folder.ok("convert a.tmx --wall-values 2 -o a.wayfield");
    folder.write("q.csv", "start_x,start_y,goal_x,goal_y,length\n-16,-16,-16,-1,15\n");
    assert_eq!(folder.json("bench a.wayfield q.csv")["wrong"], 0);
    folder.ok("simulate a.wayfield --bots 1 --ticks 1 --seed 1 --trace t.txt");
    assert!(text(&folder, "t.txt").starts_with("0:(-"));
}

#[test]
fn a_robot_is_routed_in_metres() {
    let folder = with_robot_map();
    assert_eq!(folder.json("route a.yaml --from 0,0 --to 2,0")["cost"], 4.0);
    let answer = folder.json("route a.yaml --metres --from -0.9,2.9 --to 0.2,2.6");
    assert_eq!((&answer["cost"], &answer["units"]), (&json!(2.0), &json!("metres")));
    assert_eq!(
        answer["waypoints"],
        json!([[-0.75, 2.75], [-0.75, 2.25], [0.25, 2.25], [0.25, 2.75]])
    );
    folder.assert_refused("route a.yaml --from -0.9,2.9", "metres need --metres");
    let wide = "route a.yaml --metres --from -0.9,2.9 --to 0.2,2.6 --radius 0.6";
    folder.assert_refused(wide, "cost table: (-0.75, 2.75)");
    folder.assert_refused("route a.pgm --metres", "--resolution");
}

#[test]
fn routes_go_out_as_json_csv_and_geojson() {
    let folder = Folder::with_map("..@. ..@.");
    folder.write(
        "q.csv",
        "Trips\nname;To X;To Y;From X;From Y\n\"a;b\";1;0;0;0\n;;;;\nc;3;0;0;0\nd;1;1;1;1\n",
    );
    folder.ok("route a.map --queries q.csv -o r.json -o r.csv -o r.geojson");
    let parsed = |name| serde_json::from_slice::<Value>(&folder.read(name)).unwrap();
    assert_eq!(parsed("r.json")[1]["status"], "unreachable");
    let rows =
        "0,found,1.0,0,0,0,1\n0,found,1.0,1,1,0,1\n1,unreachable,,,,,\n2,found,0.0,0,1,1,1\n";
    assert_eq!(text(&folder, "r.csv"), format!("route,status,cost,step,x,y,waypoint\n{rows}"));
    let kinds =
        [0, 1, 2].map(|route| parsed("r.geojson")["features"][route]["geometry"]["type"].clone());
    assert_eq!(kinds, [json!("LineString"), json!(null), json!("Point")]);
    assert_eq!(folder.json("route a.map --from 0,0 --to 1,1 -o r.json"), parsed("r.json"));
    folder.write("q.csv", "x1,y1,x2,y2\n0,0,1,1\n0,0,2,0\n");
    folder.assert_refused("route a.map --queries q.csv", "q.csv, line 3: goal is a wall");
    folder.write("q.csv", "0,0,1,1\n");
    folder.assert_refused("route a.map --queries q.csv", "start_x, start_y, goal_x, goal_y");
}

#[test]
fn a_conversion_says_what_it_drops_and_spares_its_input() {
    let folder = with_robot_map();
    let ran = folder.run("convert a.yaml -o b.map -o b.wayfield --json");
    assert!(ran.stderr.contains("wrote b.map, without: origin and scale"), "{}", ran.stderr);
    assert!(ran.stderr.contains("wrote b.wayfield\n"), "{}", ran.stderr);
    assert_eq!(folder.json("info b.wayfield"), folder.json("info a.yaml"));
    folder.assert_refused("convert a.yaml -o ./a.yaml", "write to another");
    folder.assert_refused("route a.yaml -o a.pgm", "write to another");
    folder.assert_refused("convert a.yaml", "--output");
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_the_old_file_and_no_draft() {
    let folder = Folder::with_map("... ...");
    folder.write("t.txt", "old");
    let line = "simulate a.map --bots 1 --ticks 1000000000000 --seed 1 --trace t.txt";
    let mut child = folder.command(line).spawn().unwrap();
    let home = folder.0.path().canonicalize().unwrap();
    let is_draft = |entry: fs::DirEntry| {
        let is_here = fs::read_link(entry.path()).is_ok_and(|target| target.starts_with(&home));
        is_here && fs::metadata(entry.path()).is_ok_and(|file| file.len() > 1000)
    };
    while !fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(is_draft) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (folder.files(), folder.read("t.txt")),
        (vec!["a.map".into(), "t.txt".into()], b"old".into())
    );
}

#[test]
#[cfg(unix)]
fn standard_output_is_written_through_when_it_is_a_file() {
    let folder = Folder::with_map("... ...");
    let mut log = fs::File::create(folder.0.path().join("log")).unwrap();
    log.write_all(b"before\n").unwrap();
    let mut command =
        folder.command("simulate a.map --bots 1 --ticks 1 --seed 1 --trace /dev/stdout --json");
    assert!(command.stdout(log).stderr(Stdio::null()).status().unwrap().success());
    let starts: String = text(&folder, "log").lines().map(|line| &line[..1]).collect();
    assert_eq!(starts, "b01{");
}

#[test]
fn a_map_goes_to_both_forms_of_tiled_at_once() {
    let folder = Folder::with_map("..@");
    folder.ok("convert a.map -o b.tmx -o b.tmj");
    assert_eq!(folder.json("info b.tmx"), folder.json("info b.tmj"));
}

#[test]
fn plans_and_generated_queries_keep_the_coordinates_of_their_map() {
    let folder = with_chunk();
    folder.ok("convert a.tmx --wall-values 2 -o a.wayfield");
    folder.ok("generate queries a.wayfield --count 20 --seed 1 -o a.scen");
    assert_eq!(folder.json("bench a.wayfield a.scen")["wrong"], 0);
    folder.ok("plan a.wayfield a.scen --trace t.txt");
    assert!(text(&folder, "t.txt").starts_with("0:(-"));
    folder.assert_refused("generate queries a.wayfield --count 256 -o a.scen", "room for 255");
}

#[test]
fn a_city_has_a_scale_of_its_own() {
    let folder = Folder::new();
    folder.ok("generate city --size 130 --metres-per-cell 3 --seed 1 -o c.wayfield");
    let cost = |units| folder.json(&format!("route c.wayfield --seed 1 {units}"))["cost"].as_f64();
    assert_eq!(cost("--metres"), cost("").map(|cells| 3.0 * cells));
}
