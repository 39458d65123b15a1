use super::Folder;

#[test]
fn paths_go_to_a_list_and_a_map_at_once() {
    let folder = Folder::new();
    let printed = folder
        .json("generate paths --size 60x40 --obstacles 0.3 --count 7 --seed 1 -o p.json -o p.map");
    assert_eq!(
        printed,
        serde_json::from_slice::<serde_json::Value>(&folder.read("p.json")).unwrap()
    );
    let paths = printed["paths"].as_array().unwrap();
    assert_eq!(paths.len(), 7);
    let (from, to) = (&paths[0][0], paths[0].as_array().unwrap().last().unwrap());
    assert_eq!(
        folder.json(&format!("route p.map --from {from} --to {to} --moves 4"))["status"],
        "found"
    );
    folder.assert_refused("generate paths --obstacles 0.95 --seed 1", "no path got through");
}

#[test]
fn a_city_is_the_same_in_every_format_on_any_number_of_threads() {
    let names = ["c.map", "c.png", "c.svg", "c.geojson", "c.graphml", "c.glb", "c.gltf"];
    let [one, two] = [1, 2].map(|threads| {
        let folder = Folder::new();
        let facts = folder.json(&format!("generate city --size 200x160 --style Organic --seed 1 --origin -0.1,51.5 --threads {threads} -o {}", names.join(" -o ")));
        assert_eq!(facts["walkable"], folder.json("info c.map")["walkable"]);
        names.map(|name| folder.read(name))
    });
    assert!(one == two);
}

#[test]
fn a_city_that_cannot_be_is_refused() {
    let folder = Folder::new();
    folder.assert_refused("generate city --size 64x64 --seed 1", "too small for a city");
    folder.assert_refused("generate city --origin 40,139 -o c.geojson", "latitude");
    assert!(folder.files().is_empty());
}

#[test]
fn a_sweep_resumes_and_reruns_one_row() {
    let folder = Folder::new();
    folder.write("s.toml", "seeds = [1, 2]\n[city]\nsize = [20, 130]\n[route]\nqueries = 5");
    let summary = |resumed: u32| serde_json::json!({"rows": 4, "failed": 2, "resumed": resumed});
    assert_eq!(folder.json("sweep s.toml -o r.csv -o sheet.png"), summary(0));
    assert_eq!(folder.json("sweep s.toml -o r.csv"), summary(4));
    let table = String::from_utf8(folder.read("r.csv")).unwrap();
    assert_eq!(folder.ok("sweep s.toml --row 4 -o 4.map").lines().last(), table.lines().last());
    assert_eq!(folder.files(), ["4.map", "r.csv", "s.toml", "sheet.png"]);
    folder.assert_refused("sweep s.toml --restart -o sheet.png", "add -o results.csv");
    folder.assert_refused("sweep s.toml --row 5", "rows 1 to 4");
    folder.assert_refused("sweep s.toml --row 1 -o r.csv", "with --row");
}

#[test]
fn a_sweep_takes_the_diagonal_rules_as_the_command_line_names_them() {
    let folder = Folder::new();
    folder.write("s.toml", "[blocks]\n[route]\ndiagonals = ['both', 'one', 'Always']");
    let summary = folder.json("sweep s.toml -o r.csv");
    assert_eq!([&summary["rows"], &summary["failed"]], [3, 0]);
}
