use crate::Folder;

#[test]
fn a_bare_run_writes_an_animation_and_replaces_none() {
    let folder = Folder::new();
    folder.write("run.gif", "mine");
    assert!(folder.ok("simulate --ticks 3").contains("in 3 ticks"));
    assert_eq!(folder.read("run.gif"), b"mine");
    assert!(folder.read("run-2.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_bot_in_two_cells_reaches_a_goal_every_tick() {
    let folder = Folder::with_map("..@.");
    let summary = folder.json("simulate a.map --bots 1 --ticks 9 --collisions off");
    assert_eq!([&summary["bots"], &summary["ticks"], &summary["goals_reached"]], [1, 9, 9]);
    assert_eq!(folder.files(), ["a.map"]);
}

#[test]
fn a_run_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for threads in [1, 3] {
        let files = format!("--trace {threads}.txt -o {threads}.gif");
        folder.ok(&format!("simulate --bots 50 --ticks 30 --seed 4 --threads {threads} {files}"));
    }
    assert_eq!(String::from_utf8(folder.read("1.txt")).unwrap().lines().count(), 31);
    assert!(
        folder.read("1.txt") == folder.read("3.txt")
            && folder.read("1.gif") == folder.read("3.gif")
    );
}

#[test]
fn a_run_that_cannot_be_made_is_refused() {
    let folder = Folder::with_map(".@.");
    folder.assert_refused("simulate a.map --trace t.txt", "no two floor cells");
    folder.assert_refused("simulate -o run.mp4 --trace t.txt", "must be .gif");
    assert_eq!(folder.files(), ["a.map"]);
}

#[test]
fn a_resumed_run_goes_on_as_if_unbroken() {
    let folder = Folder::new();
    let start = "simulate --size 128x128 --goals doors --seed 2";
    folder.ok(&format!("{start} --ticks 60 --trace whole.txt --save whole.run"));
    folder.ok(&format!("{start} --ticks 25 --save part.run"));
    folder.ok("simulate --resume part.run --ticks 35 --trace rest.txt --save part.run");
    assert!(folder.read("rest.txt").starts_with(b"25:"));
    assert!(folder.read("whole.txt").ends_with(&folder.read("rest.txt")));
    assert!(folder.read("whole.run") == folder.read("part.run"));
    folder.assert_refused("simulate --resume rest.txt", "rest.txt: this is not a saved");
    folder.assert_refused("simulate --resume part.run --bots 3", "cannot be used with");
}

#[test]
fn starts_and_goals_come_from_a_file() {
    let folder = Folder::with_map("....");
    folder.write("a.scen", "version 1\n0 a.map 4 1 1 0 3 0 2\n0 a.map 4 1 0 0 2 0 2\n");
    folder.ok("simulate a.map --goals a.scen --bots 1 --ticks 4 --trace t.txt");
    assert_eq!(folder.read("t.txt"), b"0:(1,0),\n1:(2,0),\n2:(3,0),\n3:(2,0),\n4:(3,0),\n");
    folder.assert_refused("simulate a.map --goals doors", "needs a city");
    folder.assert_refused("simulate a.map --goals door", "takes random, doors or a file");
    folder.assert_refused("simulate a.map --bots 5", "do not fit");
}

#[test]
fn the_heat_map_is_a_table_or_a_picture_and_replaces_no_input() {
    let folder = Folder::with_map("...@ ....");
    folder.ok("simulate a.map --bots 6 --seed 1 --heat h.json --heat h.png");
    let heat: Vec<Vec<Option<f64>>> = serde_json::from_slice(&folder.read("h.json")).unwrap();
    assert!(heat[0][3].is_none() && heat[1][2] > Some(0.0), "{heat:?}");
    assert!(folder.read("h.png").starts_with(b"\x89PNG"));
    folder.assert_refused("simulate a.map --save a.map", "a.map");
}

#[test]
fn bots_walk_at_the_far_end_of_the_widest_map() {
    let folder = Folder::with_map(&".".repeat(65_535));
    folder.write("a.scen", "0 a.map 65535 1 65500 0 65534 0 34\n");
    assert_eq!(
        folder.json("simulate a.map --goals a.scen --bots 1 --ticks 34")["goals_reached"],
        1
    );
}
