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
fn completions_know_the_options() {
    assert!(Folder::new().ok("completions bash").contains("--queries"));
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    let folder = Folder::with_map("...");
    folder.assert_refused("generate paths --noise smooth --noise-mean 5", "only to white noise");
    folder.assert_refused("generate blocks --route -o b.map", "only in a picture");
    folder.assert_refused("simulate --wall-values 1", "need a MAP");
    folder.assert_refused("bench a.map a.scen --memory-limit 1", "needs --prepare");
}

#[test]
fn no_output_replaces_another_or_an_input() {
    let folder = Folder::with_map("... ...");
    folder.ok("generate queries a.map --count 2 --seed 1 -o a.scen");
    folder.ok("simulate a.map --save a.run");
    for line in [
        "simulate a.map --trace x --save ./x",
        "simulate a.map -o x.gif --trace x.gif",
        "convert a.map -o x.pgm -o x.yaml",
        "plan a.map a.scen -o x.gif --trace x.gif",
    ] {
        folder.assert_refused(line, "a file each");
    }
    for line in [
        "plan a.map a.scen --trace a.scen",
        "plan a.map a.scen --trace ./a.map",
        "simulate a.map --goals a.scen --save a.scen",
        "simulate --resume a.run --trace a.run",
    ] {
        folder.assert_refused(line, "write to another");
    }
    folder.assert_refused("simulate a.map --ticks 1000000000000 --heat no/h.png", "no/h.png");
    assert_eq!(folder.files(), ["a.map", "a.run", "a.scen"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_memory_ends_no_run_with_a_signal() {
    let folder = Folder::with_map("...");
    for (line, message) in [
        ("route a.map --index /dev/zero --threads 1", "not a Wayfield index"),
        ("simulate --resume /dev/zero --threads 1", "not a saved"),
        ("sweep /dev/zero -o r.csv --threads 1", "at most 16 MB"),
        ("generate blocks --size 16384 --threads 1", "memory"),
    ] {
        let output = std::process::Command::new("sh")
            .args(["-c", &format!("ulimit -v 200000 && exec \"$0\" {line}")])
            .arg(env!("CARGO_BIN_EXE_wayfield"))
            .current_dir(folder.0.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{line}");
    }
}

#[test]
fn threads_are_held_to_a_few_a_core() {
    let ran = Folder::with_map("...").run("info a.map --threads 1024");
    let has_few_cores = std::thread::available_parallelism().unwrap().get() < 256;
    assert_eq!((ran.status, ran.stderr.contains("4 a core")), (0, has_few_cores));
}
