use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use wayfield_io::load_files;

use crate::reading::{assert_drawn, assert_refused, options, read};

fn tmx(width: u32, height: u32, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="10" tileheight="10""#);
    format!("<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" {size}>\n{body}\n</map>")
}

fn layer(name: &str, ids: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{ids}</data></layer>"#)
}

fn tmj(layers: Value) -> String {
    let map = json!({"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": layers, "tilesets": []});
    format!("{map:#}")
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Default::default()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Default::default()).write_all(bytes).unwrap(),
        "zstd" => {
            out = ruzstd::encoding::compress_to_vec(
                bytes,
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => out.extend(bytes),
    }
    STANDARD.encode(out)
}

/// The row `1,2147483650,1` in each form, encoding and compression.
pub fn encodings() -> Vec<(&'static str, String)> {
    let ids = [1u32, 2_147_483_650, 1];
    let elements: String = ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat();
    let mut files = vec![
        ("a.tmx", tmx(3, 1, &layer("a", "\n1,2147483650,\r\n1\n"))),
        ("a.tmx", tmx(3, 1, &format!("<layer><data>{elements}</data></layer>"))),
        ("a.json", tmj(json!([{"type": "group", "layers": [{"type": "tilelayer", "data": ids}]}]))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &ids.map(u32::to_le_bytes).concat());
        let xml = format!(r#"<data encoding="base64" compression="{compression}"> {data} </data>"#);
        files.push(("a.tmx", tmx(3, 1, &format!("<group><layer>{xml}</layer></group>"))));
        let layer = json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data});
        files.push(("a.tmj", tmj(json!([layer])).replace('/', "\\/")));
    }
    files
}

#[test]
fn flip_bits_do_not_change_a_tile_in_any_encoding() {
    for (name, text) in encodings() {
        assert_drawn(read(name, text, json!({"wall_values": [2]})), ".#.");
    }
}

pub const TILESET: &str = r#"<tileset firstgid="1">
<tile id="0"><properties><property name="Solid" type="bool" value="false"/></properties></tile>
<tile id="1" type="Rock"><properties><property name="Solid" value="true"/></properties></tile>
<tile id="2"><properties><property name="cost" value="3"/><property name="info" type="class">
  <properties><property name="height" value="2"/></properties></property></properties></tile>
</tileset>"#;

pub fn level() -> String {
    let upper = format!(r#"<group name="Upper">{}</group>"#, layer("Mud &amp; ice", "0,0,4,4,0"));
    tmx(5, 1, &[TILESET, &layer("Ground", "1,2,3,1,0"), &upper].concat())
}

#[test]
fn walls_and_costs_are_chosen_by_layer_id_or_property() {
    for (fields, drawing) in [
        (json!({}), ".#3.."),
        (json!({"wall_layers": ["mud & ice"]}), "..##."),
        (json!({"wall_layers": ["Upper"], "floor_layers": ["Ground"]}), "..###"),
        (json!({"wall_values": [0, 1]}), "#..##"),
        (json!({"wall_values": [1, 4], "layers": ["Ground"]}), "#..#."),
        (json!({"wall_properties": ["class=rock"], "costs": true}), ".#3.."),
        (json!({"wall_properties": ["solid=false"], "cost_property": "info.height"}), "#.2#."),
        (json!({"cost_layers": [["Upper/Mud & ice", 5]], "cost_values": [[1, 2]]}), "2#55."),
    ] {
        assert_drawn(read("a.tmx", level(), fields), drawing);
    }
}

#[test]
fn an_unclear_map_lists_its_layers_and_properties() {
    for unclear in [level().replace("Solid", "Hard"), level().replace("Ground", "Walls")] {
        for part in
            ["\"Upper/Mud & ice\" (tile ids: 4)", "\"cost\" (values: \"3\")", "--wall-layer"]
        {
            assert_refused(read("a.tmx", &unclear, json!({})), part);
        }
    }
    assert_refused(
        read("a.tmx", level(), json!({"wall_layers": ["x"]})),
        "the layers are \"Ground\"",
    );
    assert_refused(read("a.tmx", level(), json!({"wall_properties": ["x"]})), "\"solid\"");
    let costly = level().replace("value=\"3\"", "value=\"-3\"");
    assert_refused(read("a.tmx", costly, json!({})), "the cost of the tile 3 is \"-3\"");
}

#[test]
fn external_tilesets_are_read_in_either_form() {
    let sets =
        r#"<tileset firstgid="1" source="../a.tsx"/><tileset firstgid="11" source="b.json"/>"#;
    let map = tmx(4, 1, &[sets, &layer("a", "2,11,12,3")].concat());
    let second = json!({"type": "tileset", "tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]}).to_string();
    let files =
        [("b.json", second.as_bytes()), ("a.tsx", TILESET.as_bytes()), ("a.tmx", map.as_bytes())];
    assert_drawn(Ok(load_files(&files, &options(json!({}))).unwrap()), "#.#3");
    assert_refused(read("a.tmx", &map, json!({})), "a.tmx: ../a.tsx: ");
    assert_drawn(read("a.tmx", &map, json!({"wall_values": [11]})), ".#..");
}

pub fn infinite(second: [i32; 2]) -> String {
    let chunk = |[x, y]: [i32; 2], ids| {
        format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{ids}</chunk>"#)
    };
    let chunks = chunk([-16, -16], "1,2") + &chunk(second, "2,1");
    tmx(9, 9, &layer("a", &chunks)).replace("<map ", "<map infinite=\"1\" ")
}

#[test]
fn an_infinite_map_keeps_its_own_coordinates() {
    let world = read("a.tmx", infinite([-14, -15]), json!({"wall_values": [2]}));
    assert_eq!(world.as_ref().unwrap().frame.first_cell, [-16, -16]);
    assert_drawn(world, ".#.. ..#.");
    let apart = read("a.tmx", infinite([2_000_000_000, 0]), json!({"wall_values": [2]}));
    assert_refused(apart, "a map of 2000000018x17 cells");
}

#[test]
fn only_an_offset_of_whole_tiles_moves_a_layer() {
    for (pixels, drawing) in [(10, ".#."), (7, "#..")] {
        let moved = format!(r#"<group offsetx="{pixels}">{}</group>"#, layer("Walls", "1,0,0"));
        assert_drawn(read("a.tmx", tmx(3, 1, &moved), json!({})), drawing);
    }
}

pub fn with_object(object: &str) -> String {
    tmx(4, 3, &format!(r#"<objectgroup name="Collision">{object}</objectgroup>"#))
}

#[test]
fn an_object_blocks_each_cell_that_it_overlaps() {
    for (object, drawing) in [
        (r#"<object x="10" y="10" width="20" height="10"/>"#, ".... .##. ...."),
        (r#"<object x="19" y="-5" width="0.5" height="99"/>"#, ".#.. .#.. .#.."),
        (r#"<object x="20" y="0" width="20" height="10" rotation="90"/>"#, ".#.. .#.. ...."),
        (r#"<object gid="1" x="30" y="10" width="10" height="10"/>"#, "...# .... ...."),
        (r#"<object x="0" y="0"><polygon points="0,0 30,0 0,30"/></object>"#, "###. ##.. #..."),
        (r#"<object x="0" y="10"><polyline points="0,0 25,0"/></object>"#, ".... ###. ...."),
        (r#"<object x="0" y="0" width="20" height="20"><ellipse/></object>"#, "##.. ##.. ...."),
        (r#"<object x="35" y="25"><point/></object>"#, ".... .... ...#"),
    ] {
        assert_drawn(read("a.tmx", with_object(object), json!({})), drawing);
    }
    let corners = json!([{"x": 0, "y": 0}, {"x": 15, "y": 0}, {"x": 0, "y": 5}]);
    let objects = json!([{"type": "objectgroup", "name": "walls", "objects": [{"x": 10, "polygon": corners}]}]);
    assert_drawn(read("a.tmj", tmj(objects), json!({})), ".##");
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let good = tmx(3, 1, &layer("a", "1,2,1"));
    let bomb = format!(r#""base64" compression="zlib">{}"#, packed("zlib", &vec![0; 1 << 22]));
    for (part, bad, message) in [
        ("orthogonal", "hexagonal", "line 2: the map is \"hexagonal\""),
        ("orthogonal", "staggered", "the map is \"staggered\""),
        ("1,2,1", "1,2", "line 3: in the layer \"a\", the data ends within row 0 of its 3x1 tiles"),
        ("1,2,1", "1,2,1,1", "the data runs on past its 3x1 tiles"),
        ("1,2,1", "1,-2,1", "\"-2\" at (1, 0) is no tile id"),
        ("\"csv\">1,2,1", &bomb, "the data runs on past"),
        ("\"csv\"", "\"base64\"", "is not Base64"),
        ("width=\"3\"", "width=\"70000\"", "a map of 70000x1 cells"),
        ("</map>", "", "the file ends within <map>"),
        ("</layer>", "", "this is not valid XML"),
        ("<layer", &"<group>".repeat(100_000), "64 deep"),
    ] {
        assert_refused(
            read("a.tmx", good.replace(part, bad), json!({"wall_values": [2]})),
            message,
        );
    }
    let nested = format!("{}{}", r#"{"layers":["#.repeat(1000), "]}".repeat(1000));
    assert_refused(read("a.tmj", nested, json!({})), "64 deep");
}
