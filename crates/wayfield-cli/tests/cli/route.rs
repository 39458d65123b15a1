use std::process::Stdio;

use serde_json::{Value, json};

use crate::Folder;

/// The cell on the right is walled in.
const ROOM: &str = "...@. .@.@@ ...@@";

#[test]
fn a_route_has_its_cost_cells_and_waypoints() {
    let folder = Folder::with_map(".@@ ...");
    let expected = json!({
        "status": "found", "cost": 3.0,
        "cells": [[0, 0], [0, 1], [1, 1], [2, 1]], "waypoints": [[0, 0], [0, 1], [2, 1]],
    });
    for strategy in ["auto", "astar", "canonical", "jumps"] {
        assert_eq!(
            folder.json(&format!("route a.map --from 0,0 --to 2,1 --strategy {strategy}")),
            expected
        );
    }
    assert!(folder.ok("route a.map --from 0,0 --to 2,1").starts_with("S##\n**G\n"));
}

#[test]
fn four_way_moves_take_no_diagonal() {
    let folder = Folder::with_map(".. ..");
    assert_eq!(folder.json("route a.map --from 0,0 --to 1,1")["cost"], std::f64::consts::SQRT_2);
    assert_eq!(folder.json("route a.map --from 0,0 --to 1,1 --moves 4")["cost"], 2.0);
}

#[test]
fn no_route_is_an_answer_and_a_bad_end_is_an_error() {
    let folder = Folder::with_map(ROOM);
    let ran = folder.run("route a.map --from 0,0 --to 4,0 --json");
    let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (ran.status, &answer["status"], &answer["cells"]),
        (1, &json!("unreachable"), &json!([]))
    );
    folder.assert_refused("route a.map --from 1,1 --to 0,0", "start is a wall");
    folder.assert_refused("route a.map --from 0,0 --to 9,9", "goal is off the map");
    folder.assert_refused("route a.map --from -1,0 --to 0,0", "off the map");
    folder.assert_refused("route a.map --from 4,0", "no other floor cell is connected");
    Folder::with_map(".@ @.").assert_refused("route a.map", "no two floor cells");
}

#[test]
fn missing_ends_are_drawn() {
    let folder = Folder::with_map(".@.@..");
    assert_eq!(folder.json("route a.map")["cost"], 1.0);
    assert_eq!(folder.json("route a.map --to 4,0")["cells"], json!([[5, 0], [4, 0]]));
}

/// An open row, and queries whose costs are 0, 1, 2 and so on.
fn corridor(queries: usize) -> Folder {
    let folder = Folder::with_map(&".".repeat(queries));
    let lines = (0..queries).map(|x| format!("0 a.map {queries} 1 0 0 {x} 0 {x}\n"));
    folder.write("a.scen", &format!("version 1\n{}", lines.collect::<String>()));
    folder
}

#[test]
fn queries_are_answered_in_order_on_any_number_of_threads() {
    let folder = corridor(600);
    let answers = folder.ok("route a.map --queries a.scen --json --threads 1");
    let cost = |line| serde_json::from_str::<Value>(line).unwrap()["cost"].as_f64().unwrap();
    assert!(answers.lines().map(cost).eq((0..600).map(f64::from)));
    assert!(answers == folder.ok("route a.map --queries a.scen --json --threads 3"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = corridor(600);
    let mut command = folder.command("route a.map --queries a.scen --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_files_of_a_batch_are_whole_and_in_order_even_if_the_pipe_closes() {
    let folder = corridor(600);
    let printed = folder.ok("route a.map --queries a.scen --json -o open.jsonl --threads 2");
    let mut command = folder.command("route a.map --queries a.scen --json -o closed.jsonl");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(printed.lines().count(), 600);
    assert!(
        ["open.jsonl", "closed.jsonl"].iter().all(|name| folder.read(name) == printed.as_bytes())
    );
}

#[test]
fn a_format_that_holds_no_route_is_refused() {
    let folder = Folder::with_map("...");
    for name in ["r.tsv", "r.txt", "r.npy", "r.map", "r.glb", "r.bmp"] {
        folder.assert_refused(&format!("route a.map -o {name}"), "a route is written as .json");
    }
    assert_eq!(folder.files(), ["a.map"]);
}

#[test]
fn bench_charges_the_costs_of_cells() {
    let folder = Folder::new();
    folder.write("costs.csv", "1,3,0.5\n2,9,4\n");
    folder.write("q.csv", "sx,sy,gx,gy\n0,0,2,1\n2,0,0,1\n");
    assert_eq!(folder.json("bench costs.csv q.csv --costs")["wrong"], 0);
}

#[test]
fn bench_counts_answers_that_differ_from_the_file() {
    let folder = Folder::with_map(ROOM);
    let (right, too_short, unknown) = ("0 0 2 2 4", "0 0 2 2 2.83", "0 0 4 0 0");
    let lines = [right, too_short, unknown].map(|query| format!("0 a.map 5 3 {query}\n"));
    folder.write("a.scen", &lines.concat());
    let figures = folder.json("bench a.map a.scen");
    assert_eq!([&figures["queries"], &figures["wrong"]], [3, 1]);
    assert_eq!(folder.json("bench a.map a.scen --moves 4")["wrong"], 0);
}
