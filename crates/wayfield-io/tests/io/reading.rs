//! What the tests of the readers share, and how `load` tells formats apart.

use serde_json::{Value, json};
use wayfield::Grid;
use wayfield_gen::World;
use wayfield_io::{LoadOptions, load_bytes};

pub fn options(fields: Value) -> LoadOptions {
    serde_json::from_value(fields).unwrap()
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>, fields: Value) -> Result<World, String> {
    load_bytes(name, bytes.as_ref(), &options(fields)).map_err(|error| error.to_string())
}

#[track_caller]
pub fn assert_drawn(world: Result<World, String>, drawing: &str) {
    assert_eq!(world.map(|world| world.grid), Ok(drawing.parse::<Grid>().unwrap()));
}

#[track_caller]
pub fn assert_refused(world: Result<World, String>, message: &str) {
    let error = world.expect_err(message);
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_mislabelled_or_empty_file_is_named_for_what_it_is() {
    for (name, bytes, message) in [
        (
            "a.csv",
            &b"\x89PNG\r\n"[..],
            "a.csv: this is named as a CSV table but looks like an image",
        ),
        ("a.map", b"<?xml version=\"1.0\"?><map/>", "looks like a Tiled map"),
        ("a.png", b"type octile\n", "looks like a MovingAI map"),
        ("a.png", b"\xff\xd8\xff\xe0", "this is a JPEG image; save it as PNG"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
        ("a.npy", b"1,0\n", "this is no NumPy array"),
        ("a.wayfield", b"1,0\n", "this is no Wayfield scene"),
        ("a.json", b"{\"walls\": []}", "neither a Tiled map nor an array of rows"),
        ("a.dat", b"1,0\n", "the extension chooses the format"),
        ("a.tmx", b" \r\n", "a.tmx: the file is empty"),
    ] {
        assert_refused(read(name, bytes, json!({})), message);
    }
}

#[test]
fn a_file_with_no_extension_is_known_by_its_start_or_by_an_option() {
    assert_drawn(read("stdin", "type octile\nheight 1\nwidth 2\nmap\n.@", json!({})), ".#");
    assert_drawn(read("stdin", "P1 2 1 01", json!({})), ".#");
    assert_drawn(read("stdin", "0,1", json!({"wall_values": [1]})), ".#");
    assert_drawn(read("a.dat", "1,0", json!({"format": "csv", "costs": true})), ".#");
}

#[test]
fn an_option_is_never_ignored() {
    assert_refused(
        read("a.pbm", "P1 1 1 0", json!({"wall_values": [1]})),
        "--wall-values does not apply",
    );
    assert_refused(read("a.txt", ".#", json!({"wall_values": [1]})), "this is a drawing");
    assert_refused(read("a.txt", ".#", json!({"resolution": -1})), "--resolution must be");
}
