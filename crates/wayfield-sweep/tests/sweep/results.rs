use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use wayfield_sweep::{Results, SweepError, save_contact_sheet, write_rows};

use super::{SPEC, sweep};

/// Completes the file, and tells how many rows that took.
fn complete(spec: &str, path: &Path) -> usize {
    let ran = AtomicUsize::new(0);
    let sweep = sweep(spec);
    let mut results = Results::open(&sweep, path, false).unwrap();
    results.complete(|_| _ = ran.fetch_add(1, Ordering::Relaxed)).unwrap();
    ran.into_inner()
}

#[test]
fn the_file_holds_the_rows_that_each_job_gives_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (sweep, path) = (sweep(SPEC), folder.path().join("r.csv"));
    assert_eq!(complete(SPEC, &path), 8);
    let rows: Vec<_> = sweep.jobs().map(|job| job.run()).enumerate().collect();
    let mut alone = Vec::new();
    write_rows(&sweep, &rows, &mut alone).unwrap();
    assert_eq!(fs::read(&path).unwrap(), alone);
    assert!(rows[7].1["error"].as_str().unwrap().contains("share of walls"));
    assert_eq!(Results::open(&sweep, &path, false).unwrap().failed(), 4);
}

#[test]
fn a_file_cut_anywhere_resumes_with_only_the_missing_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.csv");
    complete(SPEC, &path);
    let whole = fs::read(&path).unwrap();
    for length in (0..whole.len()).step_by(53).chain([whole.len() - 1, whole.len()]) {
        fs::write(&path, &whole[..length]).unwrap();
        let finished =
            whole[..length].iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1);
        assert_eq!(complete(SPEC, &path), 8 - finished, "cut at {length}");
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn changing_the_lists_runs_only_what_is_new_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.csv");
    complete(SPEC, &path);
    assert_eq!(complete(&SPEC.replace("[1, 2]", "[2, 3]"), &path), 4);
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 13);
    assert_eq!(complete(&SPEC.replace("[1, 2]", "[1, 2, 3]"), &path), 0);
}

#[test]
fn another_file_is_left_alone_unless_the_sweep_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let (sweep, path) = (sweep(SPEC), folder.path().join("r.csv"));
    for text in ["name,age\nAda,36\n", "one unfinished line"] {
        fs::write(&path, text).unwrap();
        assert!(matches!(Results::open(&sweep, &path, false), Err(SweepError::Foreign { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let restarted = Results::open(&sweep, &path, true).unwrap();
    assert_eq!(restarted.finished(), 0);
    assert!(
        Results::open(&sweep, &path, true).err().unwrap().to_string().contains("another sweep")
    );
}

#[test]
fn a_contact_sheet_has_a_tile_for_each_world() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.png");
    save_contact_sheet(&sweep(SPEC), &path).unwrap();
    let width = u32::from_be_bytes(fs::read(&path).unwrap()[16..20].try_into().unwrap());
    assert_eq!(width / 512, 2);
    let many = sweep("seeds = { from = 1, to = 401 }\n[blocks]");
    assert!(save_contact_sheet(&many, &path).unwrap_err().to_string().contains("400"));
}
