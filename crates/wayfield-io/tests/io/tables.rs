use serde_json::json;
use wayfield_io::{LoadOptions, load_bytes};

use crate::reading::{assert_drawn, assert_refused, read};

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> =
        "\u{feff}1\t2\t0\r\n0\t1\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_drawn(read("a.txt", utf16, json!({"costs": true})), ".2# #..");
    for text in [
        "1,2,0\n0,1,1",
        "\u{feff}1;2,0;0\r\n0;1;1,00\r\n",
        "1\t2\t0\r0\t1\t1\r",
        "# from NumPy 2\n1.0e+00  2.0e+00 0.0e+00\n0.0e+00  1.0e+00 1.0e+00\n",
        "\"1\", 2 ,\"0\",\n\n,,,\nFALSE,true,1,\n",
        "Ground floor,,\n,,\na,b,c\n1,2,0\n0,1,1\n",
        "sep=;\n1;2;0\n0;1;1\n",
        ",,,\n,1,2,0\n,0,1,1\n",
        ",0,1,2\n0,1,2,0\n1,0,1,1\n",
        ",a,b,c\nnorth,1,2,inf\nsouth,0,1,1\n",
        ".,2,#\n#,.,.\n",
    ] {
        assert_drawn(read("a.csv", text, json!({"costs": true})), ".2# #..");
    }
}

#[test]
fn numbers_mean_what_the_options_say() {
    let table = "-1,395,3\n7,0,1\n";
    assert_drawn(read("a.csv", table, json!({"wall_values": [1, 395]})), ".#. ..#");
    assert_drawn(read("a.csv", table, json!({"wall_values": [-1, 395], "costs": true})), "##3 7#.");
    assert_drawn(read("a.csv", table, json!({"cost_values": [[395, 4], [7, 0]]})), ".4. #..");
    assert_drawn(
        read("a.csv", ",1,\n,,\n1,,", json!({"wall_values": [1], "blank": 0})),
        ".#. ... #..",
    );
    let range = LoadOptions { wall_values: vec!["1..7".parse().unwrap()], ..Default::default() };
    assert_drawn(Ok(load_bytes("a.csv", table.as_bytes(), &range).unwrap()), "..# #.#");
    let question =
        "holds 0 (3 cells), 1 (1 cell), and tools differ on which is a wall; add --wall-values";
    assert_refused(read("a.csv", "0,1\n0,0", json!({})), question);
    assert_refused(read("a.json", "[[0,1],[0,0]]", json!({})), question);
}

#[test]
fn a_bad_table_is_refused_with_its_place() {
    for (text, message) in [
        ("1,1\r\n\r\n1\r\n", "a.csv, line 3: the row has 1 cells, but the first row has 2"),
        ("1,1\n1,x", "line 2: in column 2, \"x\" is no number"),
        ("#DIV/0!,1\n1,1", "line 1: in column 1, \"#DIV/0!\" is no number"),
        ("1,,1\n1,1,1", "line 1: column 2 is empty"),
        (",1,1\n1,1,1", "line 2: this row starts left of the first row"),
        ("1,1\n1,-2", "line 2: the cell (1, 1) holds -2"),
        ("1,nan", "the cell (1, 0) holds NaN"),
        ("1\t1,000\n", "may be a fraction or thousands"),
        ("0,1,2,3\n1,1,0,1\n", "add --skip-rows 1"),
        ("0,1\n1,1\n2,0\n3,1\n", "add --skip-columns 1"),
        ("a,b\nc,d\n", "found no row of numbers"),
        (&"1,".repeat(65_536), "a map of 65536x1 cells"),
        (&"1\n".repeat(65_536), "line 65536: a map of 1x65536 cells"),
        (&"1".repeat(5 << 20), "the row is over 4 MB long"),
    ] {
        assert_refused(read("a.csv", text, json!({"costs": true})), message);
    }
    assert_drawn(read("a.csv", "0,1,2,3\n1,1,0,1", json!({"costs": true, "skip_rows": 1})), "..#.");
}

#[test]
fn drawings_need_no_option() {
    for text in ["#.3\n#..\n", "Level one\n\n  # . 3\r\n  # S G", "# 3\n#  \n"] {
        assert_drawn(read("a.txt", text, json!({})), "#.3 #..");
    }
    assert_drawn(read("a.json", r##"["#.3", "#.."]"##, json!({})), "#.3 #..");
    assert_drawn(read("a.txt", "100\n001\n", json!({"wall_values": [1]})), "#.. ..#");
    assert_refused(read("a.txt", "#..\n#█.", json!({})), "line 2: \"█\" is neither floor");
}

#[test]
fn json_rows_hold_numbers_or_truths() {
    assert_drawn(read("a.json", "[[true, 2.0], [\"0\", \"1\"]]", json!({"costs": true})), ".2 #.");
    assert_drawn(read("a.json", "[[\"1\", \"0\"]]", json!({"wall_values": [1]})), "#.");
    assert_refused(read("a.json", "[[1,1],\n[1]]", json!({"costs": true})), "has 2 at line 2");
    assert_refused(read("a.json", "[[1,1],[1", json!({"costs": true})), "EOF");
    assert_refused(read("a.json", "[".repeat(100_000), json!({"costs": true})), "expected a cell");
    assert_refused(read("a.json", "[]", json!({"costs": true})), "no rows");
}

pub fn npy(descr: &str, is_by_column: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_by_column { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

#[test]
fn arrays_of_every_type_and_order_read_alike() {
    type Encode = fn(u8) -> Vec<u8>;
    let types: [(&str, Encode); 7] = [
        ("|i1", |n| vec![n]),
        (">u2", |n| u16::from(n).to_be_bytes().into()),
        ("<i4", |n| i32::from(n).to_le_bytes().into()),
        (">i8", |n| i64::from(n).to_be_bytes().into()),
        ("<f2", |n| vec![0, [0, 0x3c, 0x40, 0x42][usize::from(n)]]),
        (">f4", |n| f32::from(n).to_be_bytes().into()),
        ("<f8", |n| f64::from(n).to_le_bytes().into()),
    ];
    for (descr, encode) in types {
        for (is_by_column, values) in [(false, [1, 2, 0, 0, 1, 3]), (true, [1, 0, 2, 1, 0, 3])] {
            let array = npy(descr, is_by_column, "(2, 3)", &values.map(encode).concat());
            assert_drawn(read("a.npy", array, json!({"costs": true})), ".2# #.3");
        }
    }
    let tenth = npy("<f4", false, "(1, 2, 1)", &[0.1f32, 0.2].map(f32::to_le_bytes).concat());
    assert_drawn(read("a.npy", tenth, json!({"wall_values": [0.1]})), "#.");
}

#[test]
fn a_large_array_by_columns_is_its_twin_by_rows() {
    let value = |x: usize, y: usize| ((x * 7 + y * y) % 5) as u8;
    let rows: Vec<u8> = (0..37 * 21).map(|i| value(i % 21, i / 21)).collect();
    let columns: Vec<u8> = (0..37 * 21).map(|i| value(i / 37, i % 37)).collect();
    let load = |order, data| {
        read("a.npy", npy("|u1", order, "(37, 21)", data), json!({"costs": true})).unwrap()
    };
    assert_eq!(load(true, &columns), load(false, &rows));
}

#[test]
fn a_bad_array_is_refused_by_cause() {
    for (descr, shape, data, message) in [
        ("|u1", "(2, 2)", &[1u8, 1, 1][..], "the file ends within row 1 of 2"),
        ("|u1", "(1, 2)", &[1, 1, 1], "more bytes follow"),
        ("|u1", "(3,)", &[1, 1, 1], "a map has two axes"),
        ("|u1", "(0, 3)", &[], "a map of 3x0 cells"),
        ("<f8", "(60000, 60000)", &[], "a map of 60000x60000 cells"),
        ("|O", "(1, 1)", &[1], "the array's type is \"|O\""),
    ] {
        assert_refused(
            read("a.npy", npy(descr, false, shape, data), json!({"costs": true})),
            message,
        );
    }
}
