use std::{fs, io::Write};

use wayfield::{Cell, Grid};
use wayfield_io::{Recording, write_atomically};

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    fs::write(&path, "old").unwrap();
    let failure = write_atomically(&path, |out| {
        out.write_all(&[0; 200_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert!(failure.unwrap_err().to_string().contains("a.map"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_write_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_trace_has_a_line_a_tick() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.txt");
    let mut trace = Recording::new(0, 1);
    trace.add_trace(&path, (&Grid::new(32, 400).unwrap()).into()).unwrap();
    trace.record(&[Cell::new(0, 1), Cell::new(20, 300)], &[]).unwrap();
    trace.record(&[Cell::new(1, 1), Cell::new(21, 300)], &[]).unwrap();
    trace.finish().unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "0:(0,1),(20,300),\n1:(1,1),(21,300),\n");
}
