use std::io::Write;

use png::{BitDepth, ColorType};
use serde_json::{Value, json};
use wayfield_gen::World;
use wayfield_io::{Coordinates, Position, load_files};

use crate::reading::{assert_drawn, assert_refused, options, read};

/// An image of one row of three pixels. Its palette is black, white and a clear black.
pub fn png_row(color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 255, 255, 0, 0, 0][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn dark_is_wall_in_every_kind_of_image() {
    for bytes in [
        png_row(ColorType::Grayscale, BitDepth::One, &[0b0110_0000]),
        png_row(ColorType::Grayscale, BitDepth::Eight, &[127, 128, 255]),
        png_row(ColorType::Grayscale, BitDepth::Sixteen, &[0x7f, 0xff, 0x80, 0, 0xff, 0]),
        png_row(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 255, 255, 0, 0]),
        png_row(ColorType::Indexed, BitDepth::Two, &[0b0001_1000]),
        png_row(ColorType::Rgb, BitDepth::Eight, &[0, 0, 255, 0, 255, 0, 255, 255, 255]),
        png_row(ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 250, 0, 0, 0, 0, 0, 0, 0, 99]),
        b"P1\n3 1\n100".into(),
        b"P2 # grey\n3 1 # size\n15\n7 8 15".into(),
        b"P3 3 1 999 0 0 0 999 999 999 600 600 600".into(),
        b"P4 3 1\n\x80".into(),
        b"P5 3 1 255\n\n\xff\x80".into(),
        b"P5 3 1 65535\n\x00\xff\xff\x00\x80\x00".into(),
        b"P6 3 1 255\n\0\0\0\xff\xff\xff\xff\xff\0".into(),
    ] {
        assert_drawn(read("a.png", bytes, json!({})), "#..");
    }
}

#[test]
fn an_interlaced_image_is_put_back_in_order() {
    // The passes of a 3x3 image: a filter byte, then the pixels of each row.
    let passes = [0, 0, 0, 255, 0, 255, 0, 0, 255, 0, 255, 0, 0, 0, 255];
    let mut info = png::Info::with_size(3, 3);
    info.interlaced = true;
    let (mut bytes, mut packed) =
        (Vec::new(), flate2::write::ZlibEncoder::new(Vec::new(), Default::default()));
    packed.write_all(&passes).unwrap();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &packed.finish().unwrap()).unwrap();
    drop(writer);
    assert_drawn(read("a.png", bytes, json!({})), "#.. ##. ..#");
}

#[test]
fn greys_follow_the_options() {
    let image = "P2 4 1 4 0 1 3 4";
    assert_drawn(read("a.pgm", image, json!({"threshold": 0.9})), "###.");
    assert_drawn(read("a.pgm", image, json!({"threshold": 20})), "#...");
    assert_drawn(read("a.pgm", image, json!({"invert": true})), "..##");
    assert_drawn(read("a.pgm", image, json!({"costs": true, "dark_cost": 9})), "#73.");
    let chalk = png_row(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 255, 0, 0, 255]);
    assert_drawn(read("a.png", chalk, json!({"invert": true})), "#..");
}

#[test]
fn a_bad_image_is_refused_with_its_place() {
    assert_refused(read("a.pgm", "P5 2 2 255\nabc", json!({})), "the file ends within row 1");
    assert_refused(read("a.pgm", "P5 1 1 9\na", json!({})), "row 0 has a value above");
    assert_refused(read("a.pgm", "P5 1 1 0\na", json!({})), "the greatest value must be");
    assert_refused(read("a.pgm", "P5 70000 9 255\n", json!({})), "a map of 70000x9 cells");
    let whole = png_row(ColorType::Grayscale, BitDepth::Eight, &[0, 0, 0]);
    (4..whole.len()).for_each(|length| {
        assert_refused(read("a.png", &whole[..length], json!({})), "ends within")
    });
}

pub const YAML: &str = "image: maps/a.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n\
                        occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn ros(yaml: &str, image: impl AsRef<[u8]>, fields: Value) -> Result<World, String> {
    let files = [("a.pgm", image.as_ref()), ("a.yaml", yaml.as_bytes())];
    load_files(&files, &options(fields)).map_err(|error| error.to_string())
}

#[test]
fn a_ros_map_has_nav2s_occupancy() {
    let image = "P2 4 1 255 254 205 254 0";
    assert_drawn(ros(YAML, image, json!({})), ".#.#");
    assert_drawn(ros(YAML, image, json!({"allow_unknown": true})), "...#");
    assert_drawn(ros(&YAML.replace("0.196", "0.25"), image, json!({})), "...#");
    assert_drawn(ros(&YAML.replace("negate: 0", "negate: true"), image, json!({})), "###.");
    let scale = format!("mode: scale\n{}", YAML.replace("0.65", "0.8").replace("0.196", "0"));
    assert_drawn(ros(&scale, "P2 3 1 255 255 153 0", json!({"dark_cost": 5})), ".3#");
    let raw = format!("{YAML}mode: Raw # as it is\n");
    assert_drawn(ros(&raw, "P2 4 1 255 0 50 100 255", json!({"dark_cost": 5})), ".3##");
    let clear = png_row(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255, 255, 254, 0, 255]);
    assert_drawn(ros(&scale, clear, json!({})), ".##");
}

#[test]
fn metres_run_up_from_the_origin_and_turn_with_its_yaw() {
    let metres = |origin: &str| {
        let world =
            ros(&YAML.replace("[0, 0, 0]", origin), "P2 2 2 255 255 255 255 255", json!({}));
        Coordinates::metres(&world.unwrap()).unwrap()
    };
    let turned = metres("[0, 0, 1.5707963267948966]");
    assert_eq!(turned.position((0, 1).into()), Position { x: -0.5, y: 0.5 });
    assert_eq!(turned.cell("goal", Position { x: -1.9, y: 1.2 }), Ok((1, 0).into()));
    let moved = metres("\n- -10\n- 5.5\n- 0");
    assert_eq!(moved.position((0, 0).into()), Position { x: -9.5, y: 7.0 });
    let error = moved.cell("goal", Position { x: -10.1, y: 6.0 }).unwrap_err().to_string();
    assert!(error.ends_with("from (-10, 5.5) to (-8, 7.5)"), "{error}");
}

#[test]
fn a_bad_ros_map_names_its_field() {
    for (good, bad, message) in [
        ("[0, 0, 0]", "[.nan, 0, 0]", "a.yaml, line 3: origin must be three finite numbers"),
        ("[0, 0, 0]", "[0, 0, nan]", "origin must be"),
        ("[0, 0, 0]", "[0, 0]", "origin must be"),
        ("resolution: 1", "resolution: 0", "line 2: resolution must be"),
        ("0.65", "65", "occupied_thresh must be a number from 0 to 1"),
        ("negate: 0", "", "needs the field negate"),
        ("negate: 0", "negate: 0\nnegate: 1", "\"negate\" is given twice"),
        ("negate: 0", "negate: 0\nmode: fuzzy", "mode must be trinary, scale or raw"),
        ("a.pgm", "b.pgm", "a.yaml: maps/b.pgm: open this file together with the map"),
    ] {
        assert_refused(ros(&YAML.replace(good, bad), "P2 1 1 1 1", json!({})), message);
    }
}
