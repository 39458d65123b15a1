//! The options of `route`, floors and links, and `field`.

use serde_json::json;

use crate::Folder;

#[test]
fn options_reach_the_engine() {
    let folder = Folder::with_map("..@... ...... ..@...");
    let cost = |options: &str| {
        folder.json(&format!("route a.map --from 0,0 {options}"))["cost"].as_f64().unwrap()
    };
    assert_eq!(cost("--to 5,0 --to 0,2"), 2.0);
    assert_eq!(cost("--to 0,0 --via 0,2 --via 0,2"), 4.0);
    assert_eq!(cost("--to 1,2 --moves 4 --turn-penalty 10"), 13.0);
    assert_eq!(cost("--to 1,2 --any-angle"), 5f64.sqrt());
    assert!(cost("--to 3,0 --diagonals one") < cost("--to 3,0 --fewest-turns"));
    let partial = folder.json("route a.map --from 0,0 --to 2,0 --partial");
    assert_eq!(
        (&partial["status"], &partial["cells"]),
        (&json!("partial"), &json!([[0, 0], [1, 0]]))
    );
    for options in ["--size 2", "--max-cost 3"] {
        assert_eq!(folder.run(&format!("route a.map --from 0,0 --to 3,0 {options}")).status, 1);
    }
}

#[test]
fn what_cannot_be_served_is_refused() {
    let folder = Folder::with_map("... ...");
    for (options, message) in [
        ("--any-angle --turn-penalty 1", "cannot be combined"),
        ("--radius 1", "start is closed to this unit"),
        ("--max-cost -1", "cost limit cannot be -1"),
        ("--traveller car", "needs a city"),
        ("--class-costs 1=2", "no terrain classes"),
        ("--via 1,1,2", "stop is on floor 2"),
        ("--link 0,0:9,9:1", "off the map"),
        ("--memory-limit 5", "needs --prepare"),
        ("--index r.json -o r.json", "write to another"),
    ] {
        folder.assert_refused(&format!("route a.map --from 0,0 --to 2,1 {options}"), message);
    }
}

#[test]
fn costs_and_classes_come_from_tables() {
    let folder = Folder::new();
    folder.write("costs.csv", "1,0.5,1\n");
    folder.write("classes.csv", "0,7,0\n");
    let route = "route costs.csv --costs --from 0,0 --to 2,0";
    assert_eq!(folder.json(route)["cost"], 1.5);
    assert_eq!(
        folder.json(&format!("{route} --classes classes.csv --class-costs 7=4"))["cost"],
        3.0
    );
    folder.assert_refused(
        &format!("{route} --classes costs.csv --class-costs 7=4"),
        "(1, 0) holds 0.5",
    );
}

#[test]
fn a_batch_of_partial_paths_may_aim_at_walls() {
    let folder = Folder::with_map("..@");
    folder.write("a.scen", "version 1\n0 a.map 3 1 0 0 2 0 0\n");
    assert_eq!(folder.json("route a.map --queries a.scen --partial")["status"], "partial");
}

#[test]
fn routes_take_links_and_floors() {
    let folder = Folder::with_map("............");
    assert_eq!(folder.json("route a.map --from 1,0 --to 10,0 --one-way 0,0:11,0:0")["cost"], 2.0);
    let upstairs = "route a.map --from 1,0 --to 1,0,1 --floor a.map";
    let route = folder.json(&format!("{upstairs} --link 0,0,1:0,0:2.5"));
    assert_eq!(
        [&route["cost"], &route["floors"], &route["links"]],
        [&json!(4.5), &json!([0, 0, 1, 1]), &json!([1])]
    );
    assert_eq!(folder.run(upstairs).status, 1);
}

#[test]
fn a_batch_over_links_is_an_array_in_json_and_lines_in_jsonl() {
    let folder = Folder::with_map("....");
    for count in 0..3 {
        folder.write("a.scen", &format!("version 1\n{}", "0 a 4 1 0 0 3 0 0\n".repeat(count)));
        let printed =
            folder.ok("route a.map --queries a.scen --link 0,0:3,0:1 --json -o r.json -o r.jsonl");
        let array: Vec<serde_json::Value> = serde_json::from_slice(&folder.read("r.json")).unwrap();
        assert!(array.len() == count && array.iter().all(|route| route["cost"] == 1.0));
        assert_eq!(folder.read("r.jsonl"), printed.as_bytes());
    }
}

#[test]
fn no_output_replaces_a_floor_or_a_table_of_classes() {
    let folder = Folder::with_map("...");
    folder.ok("convert a.map -o attic.png -o classes.csv");
    let classes = "a.map --to 2,0 --classes classes.csv --class-costs 1=2";
    for line in [
        "route a.map --floor attic.png -o attic.png".into(),
        format!("route {classes} -o classes.csv"),
        format!("field {classes} -o classes.csv"),
        format!("field {classes} --flow classes.csv"),
    ] {
        folder.assert_refused(&line, "write to another");
    }
}

#[test]
fn a_route_leads_from_a_street_to_the_top_of_a_high_rise() {
    let folder = Folder::new();
    folder.ok("generate city --size 320x192 --style grid --seed 1 -o c.wayfield -o c.geojson");
    let city: serde_json::Value = serde_json::from_slice(&folder.read("c.geojson")).unwrap();
    let things = city["features"].as_array().unwrap().iter().map(|feature| &feature["properties"]);
    let tower = things.max_by_key(|thing| thing["storeys"].as_u64()).unwrap();
    let (door, storeys) = (&tower["door_cell"], tower["storeys"].as_u64().unwrap());
    let to = |floor| {
        format!("route c.wayfield --traveller walker --seed 1 --to {},{},{floor}", door[0], door[1])
    };
    let route = folder.json(&to(storeys - 1));
    assert_eq!(route["links"].as_array().unwrap().len() as u64, storeys - 1);
    folder.assert_refused(&to(storeys), "the top floor");
}

#[test]
fn fields_are_written_as_tables() {
    let folder = Folder::with_map("...@.");
    let summary = folder.json("field a.map --to 0,0 -o f.csv -o f.npy --flow next.csv");
    assert_eq!((&summary["reached"], &summary["max_cost"]), (&json!(3), &json!(2.0)));
    assert_eq!(
        [folder.read("f.csv"), folder.read("next.csv")],
        [&b"0,1,2,inf,inf\n"[..], b"-1,4,4,-1,-1\n"]
    );
    assert!(folder.read("f.npy").starts_with(b"\x93NUMPY"));
    assert_eq!(folder.json("field a.map --from 0,0 --max-cost 1")["reached"], 2);
    folder.assert_refused("field a.map --to 3,0", "goal is a wall");
    folder.assert_refused("field a.map --to 0,0 --size 2", "goal is closed");
    folder.assert_refused("field a.map --to 0,0 -o f.csv --flow f.csv", "a file each");
    folder.assert_refused("field a.map --to 0,0 -o f.map", ".npy");
}

#[test]
fn random_ends_follow_the_diagonal_rule() {
    let folder = Folder::with_map(".@ @.");
    assert_eq!(folder.json("route a.map --diagonals always")["cost"], std::f64::consts::SQRT_2);
}

#[test]
fn a_batch_over_links_has_a_line_a_query_and_goes_to_every_format() {
    let folder = Folder::with_map("....");
    folder.write("a.scen", &"0 a 4 1 0 0 3 0 0\n".repeat(300));
    let line = "route a.map --queries a.scen --link 0,0:3,0:1 -o r.csv -o r.geojson -o r.png";
    assert_eq!(folder.ok(line), "(0, 0) to (3, 0): cost 1.000, 2 cells\n".repeat(300));
    let rows = "route,status,cost,step,x,y,waypoint,floor\n0,found,1.0,0,0,0,1,0\n0,found,1.0,1,3,0,1,0\n1,";
    assert!(folder.read("r.csv").starts_with(rows.as_bytes()));
}
