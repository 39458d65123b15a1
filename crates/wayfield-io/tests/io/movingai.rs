use std::fs;

use wayfield::{Cell, Grid};
use wayfield_gen::Blocks;
use wayfield_io::{LoadOptions, Overlay, Trip, load, load_trips, save, save_trips};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSOW.\n";
const SCEN: &str = "version 1\n0\ta.map\t4\t2\t0\t0\t1\t0\t1.00000000\n";

fn grid() -> Grid {
    "..## .##.".parse().unwrap()
}

fn read_map(text: &str) -> Result<Grid, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.MAP");
    fs::write(&path, text).unwrap();
    load(&path, &LoadOptions::default()).map(|world| world.grid).map_err(|error| error.to_string())
}

fn read_scen(text: &str) -> Result<Vec<Trip>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.scen");
    fs::write(&path, text).unwrap();
    load_trips(&path, &grid(), &(&grid()).into()).map_err(|error| error.to_string())
}

/// `text` as other editors and systems save it.
fn spellings(text: &str) -> [String; 8] {
    [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', " \n\n"),
        text.replace('\t', "  "),
        text.to_uppercase(),
        text.replace('\n', "\r"),
        text.trim_end().into(),
        format!("\u{feff}{text}"),
    ]
}

#[test]
fn maps_read_alike_however_they_were_saved() {
    for text in spellings(MAP) {
        assert_eq!(read_map(&text), Ok(grid()), "{text:?}");
    }
    assert_eq!(read_map(&MAP.replace("height 2\nwidth 4", "width\t4\nheight 2")), Ok(grid()));
}

#[test]
fn a_bad_map_is_refused_with_its_file_and_line() {
    for (good, bad, message) in [
        (MAP, "", "a.MAP: the file is empty"),
        ("SOW.\n", "", "line 5: the file ends after 1 of its 2 rows"),
        ("SOW.", "SO", "line 6: the row has 2 cells, but the header says width 4"),
        ("SOW.", "SOW.\n....", "line 7: more rows follow"),
        ("SOW.", "S█W.", "line 6: '█' at x = 1"),
        ("height 2", "height 99999999999999999999", "line 2: the height must be a number"),
        ("height 2", "height 0", "line 2: the height must be a number"),
        ("2\nwidth 4", "60000\nwidth 60000", "line 4: a map of 60000x60000 cells"),
        ("width 4\n", "", "line 3: the header lacks a width"),
        ("SOW.", &".".repeat(2 << 20), "line 6: the line is over a megabyte"),
    ] {
        let error = read_map(&MAP.replace(good, bad)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn queries_read_alike_however_they_were_saved() {
    let trip = Trip { start: Cell::new(0, 0), goal: Cell::new(1, 0), optimum: Some(1.0) };
    let others = [SCEN.replace("a.map", "C:\\My Maps 2\\a b.map"), SCEN.replace("version 1\n", "")];
    for text in spellings(SCEN).into_iter().chain(others) {
        assert_eq!(read_scen(&text), Ok(vec![trip]), "{text:?}");
    }
}

#[test]
fn a_bad_query_is_refused_with_its_file_and_line() {
    for (line, message) in [
        ("0 a.map 4 2 0 0 4 0 1", "a.scen, line 3: goal is off the map: (4, 0) is outside 4x2"),
        ("0 a.map 4 2 -1 0 1 0 1", "line 3: start is off the map: (-1, 0)"),
        ("0 a.map 4 2 65536 0 1 0 1", "line 3: start is off the map: (65536, 0)"),
        ("0 a.map 4 2 2 0 1 0 1", "line 3: start is a wall: (2, 0)"),
        ("0 a.map 4 2 0 0.5 1 0 1", "line 3: start (0, 0.5) is no cell"),
        ("0 a.map 4 2 0 0 1 0", "line 3: expected 9 columns"),
        ("0 a.map 4 2 0 0 1 0 1 1", "line 3: expected 9 columns"),
    ] {
        let error = read_scen(&format!("{SCEN}{line}\n")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn maps_and_queries_come_back_as_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    for width in [1, 63, 64, 65] {
        let world = Blocks { width, height: 9, ..Blocks::default() }.generate(1).unwrap();
        save(&path, &world, &Overlay::default()).unwrap();
        assert_eq!(load(&path, &LoadOptions::default()).unwrap().grid, world.grid);
    }
    let (start, goal) = (Cell::new(0, 1), Cell::new(1, 0));
    let trips = [Some(2.0), None].map(|optimum| Trip { start, goal, optimum });
    let path = path.with_extension("scen");
    save_trips(&path, "floor 2", &(&grid()).into(), &trips).unwrap();
    assert_eq!(load_trips(&path, &grid(), &(&grid()).into()).unwrap(), trips);
}
