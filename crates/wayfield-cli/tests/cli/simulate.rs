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
