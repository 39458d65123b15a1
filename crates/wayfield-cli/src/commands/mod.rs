//! The subcommands, one a file.

mod bench;
mod blocks;
mod city;
mod completions;
mod convert;
mod field;
mod info;
mod paths;
mod plan;
mod queries;
mod route;
mod simulate;
mod sweep;

use std::io::Write;

const GENERATE_EXAMPLES: &str = "\
Examples:
  wayfield generate blocks --seed 1 -o town.map
  wayfield generate queries town.map --seed 1 -o town.scen";

/// How a command ended when its input was good. The number is the exit status.
pub enum Status {
    Done = 0,
    NoRoute = 1,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a world, or queries on a map
    #[command(subcommand, after_help = GENERATE_EXAMPLES)]
    Generate(Generator),
    Route(route::Args),
    Field(field::Args),
    Simulate(simulate::Args),
    Plan(plan::Args),
    Sweep(sweep::Args),
    Bench(bench::Args),
    Info(info::Args),
    Convert(convert::Args),
    Completions(completions::Args),
}

#[derive(clap::Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is one in a run")]
pub enum Generator {
    Blocks(blocks::Args),
    Paths(paths::Args),
    City(city::Args),
    Queries(queries::Args),
}

impl Command {
    /// Runs the command. Results go to `out`, and notes to standard error.
    pub fn run(self, out: &mut (dyn Write + Send)) -> anyhow::Result<Status> {
        match self {
            Self::Generate(Generator::Blocks(args)) => args.run(out),
            Self::Generate(Generator::City(args)) => args.run(out),
            Self::Generate(Generator::Paths(args)) => args.run(out),
            Self::Generate(Generator::Queries(args)) => args.run(out),
            Self::Route(args) => args.run(out),
            Self::Field(args) => args.run(out),
            Self::Simulate(args) => args.run(out),
            Self::Plan(args) => args.run(out),
            Self::Sweep(args) => args.run(out),
            Self::Bench(args) => args.run(out),
            Self::Info(args) => args.run(out),
            Self::Convert(args) => args.run(out),
            Self::Completions(args) => args.run(out),
        }
    }
}
