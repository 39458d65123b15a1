//! The `wayfield` command, run as its users run it.

mod formats;
mod general;
mod options;
mod plan;
mod prepare;
mod route;
mod simulate;
mod worlds;

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder in which commands run.
struct Folder(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with `a.map`, whose rows are parted by spaces in `drawing`.
    fn with_map(drawing: &str) -> Self {
        let rows: Vec<&str> = drawing.split(' ').collect();
        let header = format!("type octile\nheight {}\nwidth {}\nmap\n", rows.len(), rows[0].len());
        let folder = Self::new();
        folder.write("a.map", &(header + &rows.join("\n")));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfield"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The standard output of a command that must succeed.
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.stderr);
        ran.stdout
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    fn assert_refused(&self, line: &str, message: &str) {
        let ran = self.run(line);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{line}");
        assert!(ran.stderr.contains(message), "{line}: {}", ran.stderr);
    }
}
