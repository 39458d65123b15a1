//! `--prepare`, `--index` and `--memory-limit`.

use crate::Folder;

const ROUTE: &str = "route a.map --from 0,0 --to 99,99 --json";

fn folder(gap: u32) -> Folder {
    let folder = Folder::new();
    write_map(&folder, gap);
    folder
}

/// A map with a wall across it, open in row `gap`.
fn write_map(folder: &Folder, gap: u32) {
    let tile = |x, y| if x == 50 && y != gap { '@' } else { '.' };
    let rows: Vec<String> = (0..100).map(|y| (0..100).map(|x| tile(x, y)).collect()).collect();
    folder.write("a.map", &format!("type octile\nheight 100\nwidth 100\nmap\n{}", rows.join("\n")));
}

fn cost(folder: &Folder, options: &str) -> (serde_json::Value, String) {
    let ran = folder.run(&format!("{ROUTE} {options}"));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    (serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["cost"].take(), ran.stderr)
}

#[test]
fn each_kind_of_index_is_named_and_gives_the_live_cost() {
    let folder = folder(3);
    for (limit, kind) in [("1", "hubs"), ("0", "none")] {
        let (prepared, note) = cost(&folder, &format!("--prepare --memory-limit {limit}"));
        assert_eq!(prepared, cost(&folder, "").0);
        assert!(note.contains(&format!("prepared index: {kind}")), "{note}");
    }
}

#[test]
fn an_index_file_is_reused_until_the_map_changes() {
    let folder = folder(3);
    assert!(cost(&folder, "--index a.index").1.contains("prepared"));
    assert!(cost(&folder, "--index a.index").1.contains("loaded"));
    write_map(&folder, 60);
    let (after, note) = cost(&folder, "--index a.index");
    assert!(note.contains("a.index: the index was made for another map"), "{note}");
    assert_eq!(after, cost(&folder, "").0);
}

#[test]
fn a_file_that_is_no_index_is_not_overwritten() {
    let folder = folder(3);
    let (before, ran) = (folder.read("a.map"), folder.run(&format!("{ROUTE} --index a.map")));
    assert_eq!((ran.status, folder.read("a.map")), (2, before));
    assert!(ran.stderr.contains("a.map: this is not a Wayfield index"), "{}", ran.stderr);
}

#[test]
fn preparing_goes_on_when_nobody_reads_its_notes() {
    let (folder, (reader, writer)) = (folder(3), std::io::pipe().unwrap());
    drop(reader);
    let output = folder.command(&format!("{ROUTE} --prepare")).stderr(writer).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"{\"status\":\"found\""));
}

#[test]
fn every_floor_is_prepared() {
    let (_, notes) = cost(&folder(3), "--prepare --floor a.map --link 0,0:0,0,1:1");
    assert!(notes.contains("floor 0: hubs") && notes.contains("floor 1: hubs"), "{notes}");
}
