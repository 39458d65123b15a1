use crate::Folder;

#[test]
fn a_generated_map_has_the_size_and_walls_asked_for() {
    let folder = Folder::new();
    folder.ok("generate blocks --size 50x20 --walls 0.3 --seed 1 -o a.map -o a.png -o a.svg");
    let info = folder.json("info a.map");
    assert_eq!([&info["width"], &info["height"], &info["walkable"]], [50, 20, 700]);
    assert_eq!(folder.files(), ["a.map", "a.png", "a.svg"]);
}

#[test]
fn the_printed_seed_repeats_a_run() {
    let folder = Folder::new();
    let first = folder.run("generate blocks --route");
    let seed = first.stderr.split_whitespace().nth(1).unwrap();
    assert!(first.stdout.contains('G'));
    assert_eq!(folder.ok(&format!("generate blocks --route --seed {seed}")), first.stdout);
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.assert_refused("generate blocks -o a.map -o a.doc", "a.doc: the extension");
    folder.assert_refused("generate blocks -o a.map -o nowhere/a.png", "nowhere/a.png");
    folder.assert_refused("generate blocks --walls -1 -o a.map", "from 0 to 1");
    folder.assert_refused("generate blocks --size 60000x60000 -o a.map", "60000x60000");
    folder.assert_refused("info missing.map", "missing.map");
    folder.assert_refused("info missing.map --threads 0", "--threads");
    assert!(folder.files().is_empty());
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let folder = Folder::new();
    for command in ["", "generate blocks", "route", "bench", "simulate", "info", "completions"] {
        assert!(folder.ok(&format!("{command} --help")).contains("Examples:"), "{command}");
    }
    assert!(folder.ok("completions bash").contains("--queries"));
}
