//! The `wayfield` command as a function, so that other programs can offer it.

mod args;
mod commands;
mod summary;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    thread::available_parallelism,
};

use clap::Parser;

use crate::commands::{Command, Status};

/// The exit status for bad input, a file that cannot be written, or too little memory.
pub const BAD_INPUT: u8 = 2;
/// More gain nothing, and each takes a stack and scratch as large as the map.
const MOST_THREADS_A_CORE: usize = 4;

const EXAMPLES: &str = "\
Examples:
  wayfield simulate
  wayfield generate blocks --size 64x64 --seed 1 -o town.map
  wayfield route town.map -o route.png

Exit status: 0 done, 1 no route, 2 bad input.";

/// Generates worlds, finds exactly shortest paths and walks bots along them.
#[derive(Parser)]
#[command(name = "wayfield", bin_name = "wayfield", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results do not depend on it [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Runs a command line, whose first item is the program's name, and gives its exit status:
/// 0 done, 1 no route, 2 bad input.
///
/// ```
/// assert_eq!(wayfield_cli::run(["wayfield", "generate", "blocks", "--size", "8x4"]), 0);
/// assert_eq!(wayfield_cli::run(["wayfield", "generate", "blocks", "--walls", "2"]), 2);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    match execute(cli) {
        Ok(status) => status as u8,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            BAD_INPUT
        }
    }
}

fn execute(cli: Cli) -> anyhow::Result<Status> {
    // A pool of its own, since the global one can be sized only once in a process.
    let threads = cli.threads.map_or(0, |asked| worthwhile_threads(asked.into()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let status = pool.install(|| cli.command.run(&mut io::stdout()))?;
    io::stdout().flush()?;
    Ok(status)
}

fn worthwhile_threads(asked: usize) -> usize {
    let most = MOST_THREADS_A_CORE * available_parallelism().map_or(1, usize::from);
    if asked > most {
        note(format_args!("using {most} threads, which is {MOST_THREADS_A_CORE} a core"));
    }
    asked.min(most)
}

/// Whether the reader of standard output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(wayfield_io::Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn wrote(path: &Path) {
    note(format_args!("wrote {}", path.display()));
}
