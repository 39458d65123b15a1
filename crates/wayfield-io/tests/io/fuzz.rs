//! Mutates good files of every format. Whatever comes of it, a reader answers and does not panic.
//!
//! `WAYFIELD_FUZZ_ROUNDS=1000000 cargo test -p wayfield-io fuzz` makes a long run.

use std::panic::catch_unwind;

use rand::{Rng, seq::IndexedRandom};
use serde_json::{Value, json};
use wayfield::Grid;
use wayfield_gen::random::{Stream, stream};
use wayfield_io::{Overlay, load_files, load_trips, save_bytes};

use crate::{images, reading::options, scenes, tables, tiled};

const TOKENS: [&str; 30] = [
    "0",
    "1",
    "-1",
    "9",
    "255",
    "65535",
    "65536",
    "2147483648",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "1e-320",
    "nan",
    "inf",
    "",
    " ",
    "\n",
    "\r",
    ",",
    ";",
    "\"",
    "#",
    "é",
    "\u{feff}",
    "[",
    "{}",
    "[]",
    "null",
    "&a *a",
];

fn seeds() -> Vec<(&'static str, Vec<u8>, Value)> {
    let (costs, walls) = (json!({"costs": true}), json!({"wall_values": [2]}));
    let shapes = r#"<object x="5" y="5" rotation="30"><polygon points="0,0 30,0 0,30"/></object>
        <object x="1" y="1" width="20" height="9"><ellipse/></object><object gid="1" x="9" y="9"/>"#;
    let layers = r#"{"orientation":"isometric","width":2,"height":1,"infinite":true,
        "tilesets":[{"tiles":[{"id":0,"properties":[{"name":"cost","value":{"a":1}}]}]}],"layers":[
        {"type":"objectgroup","name":"walls","objects":[{"x":1,"polyline":[{"x":0},{"y":9}]}]},
        {"type":"tilelayer","offsetx":2,"chunks":[{"x":-1,"width":2,"height":1,"data":[1,2]}]}]}"#;
    let mut seeds = vec![
        ("a.map", b"type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n".into(), json!({})),
        ("a.csv", b"Title\n,0,1,2\n0,1,\"2,5\",0\r\n1,0,1,1\n".into(), costs.clone()),
        ("a.csv", b"1;;2\n0;1,5;\n".into(), json!({"blank": 0, "costs": true, "skip_columns": 1})),
        ("a.txt", b"Level\n#.3\n#..\n".into(), json!({})),
        ("a.txt", b"012\n210\n".into(), walls.clone()),
        ("a.json", b"[[1,2.5,true],\"#.3\",[0,\"#\",1]]".into(), costs.clone()),
        ("a.npy", tables::npy("<f2", true, "(2, 2)", &[0, 60, 0, 64, 0, 0, 0, 66]), costs.clone()),
        ("a.npy", tables::npy("|u1", false, "(1, 3)", &[1, 2, 3]), walls.clone()),
        ("a.pgm", b"P2 # a\n2 2 300\n0 1 299 300".into(), costs.clone()),
        ("a.pgm", b"P6 1 2 255\nabcdef".into(), json!({})),
        ("a.pbm", b"P4 9 1\nab".into(), json!({})),
        ("a.pbm", b"P1 2 2 0110".into(), json!({})),
        ("a.png", images::png_row(png::ColorType::Indexed, png::BitDepth::Two, &[24]), costs),
        ("a.yaml", format!("{}mode: scale", images::YAML).into(), json!({})),
        ("a.tmx", tiled::level().into(), json!({})),
        ("a.tmx", tiled::infinite([-14, -15]).into(), walls.clone()),
        ("a.tmx", tiled::with_object(shapes).into(), json!({})),
        ("a.tmj", layers.into(), json!({})),
        ("a.wayfield", scenes::scene_of(&scenes::sample_world()), json!({})),
        ("q.csv", b"Trips\nstart x;start y;gx;gy;length\n0;0;1;1;1,4\n".into(), json!({})),
        ("q.scen", b"version 1\n0\ta b.map\t2\t2\t0\t0\t1\t1\t1.4\n".into(), json!({})),
    ];
    seeds.extend(
        tiled::encodings().into_iter().map(|(name, text)| (name, text.into(), walls.clone())),
    );
    seeds
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Stream) {
    let at = random.random_range(0..=bytes.len());
    let end = bytes.len().min(at + random.random_range(0..12));
    let token = TOKENS.choose(random).unwrap().bytes();
    match random.random_range(0..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3 => drop(bytes.splice(at..at, token)),
        4 | 5 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = random.random()),
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            drop(bytes.splice(start..start + length, token));
        }
    }
}

/// Mends a scene's checksum, so that the damage gets past it.
fn seal(bytes: &mut [u8]) {
    if let Some((body, checksum)) = bytes.split_last_chunk_mut() {
        let mut crc = flate2::Crc::new();
        crc.update(body);
        *checksum = crc.sum().to_le_bytes();
    }
}

/// Whether the file was taken. A world that was must also be fit to write.
fn try_file(name: &str, bytes: &[u8], fields: &Value, folder: &std::path::Path) -> bool {
    if name.starts_with('q') {
        let (path, grid) = (folder.join(name), Grid::new(2, 2).unwrap());
        std::fs::write(&path, bytes).unwrap();
        return load_trips(path, &grid, &(&grid).into()).is_ok();
    }
    let files = [(name, bytes), ("a.pgm", b"P2 3 1 255 0 128 255")];
    let Ok(world) = load_files(&files, &options(fields.clone())) else { return false };
    if world.plan.is_some() {
        for name in ["a.svg", "a.geojson", "a.graphml", "a.glb"] {
            let _ = save_bytes(name, &world, &Overlay::default());
        }
    }
    let copy = load_files(&[("a.wayfield", &scenes::scene_of(&world))], &Default::default());
    assert!(copy.is_ok_and(|copy| copy == world));
    true
}

#[test]
fn no_mutation_of_a_good_file_makes_a_reader_panic() {
    let rounds =
        std::env::var("WAYFIELD_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    let (seeds, folder, mut taken) = (seeds(), tempfile::tempdir().unwrap(), 0);
    for (name, bytes, fields) in &seeds {
        assert!(try_file(name, bytes, fields, folder.path()), "{name}");
    }
    for round in 0..rounds {
        let mut random = stream(round, "fuzz", 0);
        let (name, mut bytes, fields) = seeds.choose(&mut random).unwrap().clone();
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        if name.ends_with("wayfield") {
            seal(&mut bytes);
        }
        let outcome = catch_unwind(|| try_file(name, &bytes, &fields, folder.path()));
        taken += u64::from(
            outcome.unwrap_or_else(|_| panic!("round {round}, {name}: {}", bytes.escape_ascii())),
        );
    }
    // Mutations that break everything, or nothing, would test little.
    assert!((rounds / 20..rounds / 2).contains(&taken), "{taken} of {rounds} were taken");
}
