use crate::Folder;

/// A folder with `a.map` and a list `a.scen` of trips along the map's top row.
fn with_trips(drawing: &str, trips: &[(u16, u16)]) -> Folder {
    let folder = Folder::with_map(drawing);
    let line = |(start, goal): &(u16, u16)| format!("0\ta.map\t5\t2\t{start}\t0\t{goal}\t0\t0\n");
    folder.write("a.scen", &format!("version 1\n{}", String::from_iter(trips.iter().map(line))));
    folder
}

#[test]
fn two_bots_pass_by_a_niche() {
    let folder = with_trips("..... @@.@@", &[(0, 4), (4, 0)]);
    let summary = folder.json("plan a.map a.scen --moves 4 --improve 0.05 --trace t.txt -o p.gif");
    assert_eq!((&summary["solved"], &summary["lower_bound"]), (&true.into(), &8.into()));
    let trace = String::from_utf8(folder.read("t.txt")).unwrap();
    assert!(trace.starts_with("0:(0,0),(4,0),\n"));
    assert!(trace.ends_with(&format!("\n{}:(4,0),(0,0),\n", summary["makespan"])));
    assert!(folder.read("p.gif").starts_with(b"GIF89a"));
    assert_eq!(folder.json("plan a.map a.scen --bots 1")["sum_of_costs"], 4);
}

#[test]
fn no_plan_is_an_answer_that_writes_no_file() {
    let folder = with_trips("...@.", &[(0, 2), (2, 0), (1, 4)]);
    for (options, answer) in [
        ("--bots 2", "cannot get past each other"),
        ("--bots 3", "no path leads from the start to the goal of bot 2"),
        ("--bots 1 --time-limit 0 --json", r#""status":"out_of_time""#),
    ] {
        let output = folder.run(&format!("plan a.map a.scen --trace t.txt {options}"));
        assert_eq!(output.status, 1);
        assert!(output.stdout.contains(answer), "{options}");
    }
    assert_eq!(folder.files(), ["a.map", "a.scen"]);
}

#[test]
fn a_problem_that_makes_no_sense_is_refused() {
    let folder = with_trips(".....", &[(0, 2), (1, 2), (0, 3)]);
    folder.assert_refused("plan a.map a.scen --bots 2", "bots 0 and 1 have the same goal, (2, 0)");
    folder.assert_refused("plan a.map a.scen", "bots 0 and 2 have the same start, (0, 0)");
    folder.assert_refused("plan a.map a.scen --bots 4", "lists only 3");
    folder.assert_refused("plan a.map a.scen --bots 6", "do not fit on the map's 5 floor cells");
    folder.assert_refused("plan a.map a.scen --improve nan", "a number of seconds");
}
