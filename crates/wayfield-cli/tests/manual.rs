//! Runs the commands of the README, of every page under `docs` and of every `--help`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use rayon::prelude::*;
use tempfile::TempDir;

/// Programs whose lines need a build, a window or a network. `.ci` and the benchmarks run those.
const OTHER_PROGRAMS: [&str; 6] =
    ["cargo", "pip", "python", "python3", "rustup", "wayfield-viewer"];

/// The files that a reader is taken to have, made before the first command that names one.
const READERS_FILES: [(&str, &str); 7] = [
    ("town.map", "generate blocks --size 64x64 --seed 1 -o town.map"),
    ("town.scen", "generate queries town.map --count 200 --seed 1 -o town.scen"),
    ("attic.map", "generate blocks --size 64x64 --walls 0 -o attic.map"),
    ("floor.png", "convert town.map -o floor.png"),
    ("grid.csv", "convert town.map -o grid.csv"),
    ("depot.yaml", "convert attic.map --resolution 0.5 -o depot.yaml"),
    ("level.tmx", "convert town.map -o level.tmx"),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The path of each page from the root, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let paths = ["docs", "examples"].into_iter().flat_map(|name| files_under(&root().join(name)));
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| {
        (path.strip_prefix(root()).unwrap().into(), fs::read_to_string(&path).unwrap())
    };
    pages.chain([root().join("README.md")]).map(read).collect()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A folder with the repository's sample maps, in which commands run one after another.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (from, to) in [("docs/maps", "maps"), ("examples", "examples")] {
            let from = root().join(from);
            for path in files_under(&from) {
                let copy = Path::new(to).join(path.strip_prefix(&from).unwrap());
                desk.write(copy, fs::read(&path).unwrap());
            }
        }
        fs::create_dir_all(desk.0.path().join("images/queries")).unwrap();
        desk
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Saves a specification whose first line is a comment with its name.
    fn write_toml(&self, text: &str) -> Option<()> {
        let name = text.trim_start().lines().next()?.strip_prefix("# ")?;
        name.ends_with(".toml").then(|| self.write(name, text))
    }

    /// Runs `wayfield` with the arguments in `line`, and gives what it prints.
    fn run(&self, line: &str) -> String {
        let words: Vec<&str> = line.split_whitespace().collect();
        for (name, recipe) in READERS_FILES {
            let is_read = words.windows(2).any(|pair| pair[0] != "-o" && pair[1] == name);
            if is_read && !self.0.path().join(name).exists() {
                self.run(recipe);
                self.name_the_wall_layer(name);
            }
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfield"));
        let output = command.args(words).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn name_the_wall_layer(&self, name: &str) {
        if name.ends_with(".tmx") {
            let text = fs::read_to_string(self.0.path().join(name)).unwrap();
            self.write(name, text.replace(r#"name="cells""#, r#"name="Walls""#));
        }
    }

    fn run_shell_line(&self, line: &str) {
        let line = line.split('#').next().unwrap().trim();
        let own = ["wayfield ", "cargo run --release -- "].map(|start| line.strip_prefix(start));
        if let Some(arguments) = own.into_iter().flatten().next() {
            self.run(arguments);
        } else if let Some(parts) = line.strip_prefix("crates/wayfield-bench/run") {
            // The benchmarks take far too long for a test.
            let script = fs::read_to_string(root().join("crates/wayfield-bench/run")).unwrap();
            assert!(parts.split_whitespace().all(|part| script.contains(part)), "{line}");
        } else if let Some(program) = line.split_whitespace().find(|word| !word.contains('=')) {
            assert!(OTHER_PROGRAMS.contains(&program), "nothing runs this line: {line}");
            assert_names_real_crates(line);
        }
    }
}

fn assert_names_real_crates(line: &str) {
    let words: Vec<&str> = line.split_whitespace().collect();
    let manifests =
        ["crates", "examples"].into_iter().flat_map(|name| files_under(&root().join(name)));
    let manifests = manifests.filter(|path| path.ends_with("Cargo.toml"));
    let manifests: String = manifests.map(|path| fs::read_to_string(path).unwrap()).collect();
    for pair in words.windows(2).filter(|_| words.contains(&"cargo")) {
        match *pair {
            ["-p", name] => assert!(manifests.contains(&format!("name = \"{name}\"")), "{line}"),
            ["--path", path] => assert!(root().join(path).join("Cargo.toml").exists(), "{line}"),
            _ => {}
        }
    }
}

fn assert_paths_lead_to_crates(manifest: &str) {
    for path in
        manifest.split("path/to/wayfield/").skip(1).filter_map(|rest| rest.split('"').next())
    {
        assert!(root().join(path).join("Cargo.toml").exists(), "{manifest}");
    }
}

#[test]
fn the_commands_and_specifications_of_every_page_run() {
    pages().par_iter().for_each(|(path, page)| {
        let desk = Desk::new();
        for (language, text) in blocks(page) {
            match language {
                "sh" => text.lines().for_each(|line| desk.run_shell_line(line)),
                "toml" if text.starts_with("[dependencies]") => assert_paths_lead_to_crates(text),
                "toml" => assert!(desk.write_toml(text).is_some(), "{path:?}: name the file"),
                "rust" | "python" | "pycon" | "json" | "text" => {}
                other => panic!("{path:?}: nothing runs a block of {other:?}"),
            }
        }
    });
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let doctests = fs::read_to_string(root().join("examples/manual.rs")).unwrap();
    for (path, page) in pages() {
        let is_included = doctests.contains(path.file_name().unwrap().to_str().unwrap());
        assert!(is_included || blocks(&page).all(|block| block.0 != "rust"), "{path:?}");
    }
}

/// Runs the examples in the help of `command`, and of the commands under it.
fn run_examples(command: &str) {
    let desk = Desk::new();
    let help = desk.run(&format!("{command} --help"));
    let section = |heading| {
        let lines = help.lines().skip_while(move |line| *line != heading).skip(1);
        lines.map_while(|line| line.strip_prefix("  "))
    };
    help.split("\n\n").for_each(|paragraph| _ = desk.write_toml(paragraph));
    assert!(section("Examples:").next().is_some(), "{command} has no examples");
    for example in section("Examples:") {
        // The examples of completions hand what is printed to a shell.
        let (_, arguments) = example.split_once("wayfield ").unwrap();
        desk.run(arguments.split([')', '>']).next().unwrap());
    }
    let under = section("Commands:").filter_map(|line| line.split_whitespace().next());
    let under: Vec<&str> = under.filter(|&name| name != "help").collect();
    under.par_iter().for_each(|name| run_examples(&format!("{command} {name}")));
}

#[test]
fn every_command_has_examples_in_its_help_and_they_run() {
    run_examples("");
}
