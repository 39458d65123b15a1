//! `wayfield generate paths`

use std::io::Write;

use wayfield_gen::{Noise, Paths};
use wayfield_io::{Choice, Overlay, write_atomically, write_paths_json};

use super::Status;
use crate::{
    args::{Outputs, SeedArg, Size},
    summary::describe,
    wrote,
};

const EXAMPLES: &str = "\
A .json file gets the paths as lists of cells. Every other format gets the map whose floor they are.

Examples:
  wayfield generate paths --size 80x30
  wayfield generate paths --count 5 --seed 1 -o paths.json -o matrix.csv
  wayfield generate paths --size 300x200 --noise smooth --count 20 -o roads.png";

/// Paths that wander from one side of the map to another
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "100x100")]
    size: Size,
    /// The share of cells that paths must go around; past 0.4 few get through
    #[arg(long, value_name = "SHARE", default_value_t = Paths::default().obstacles)]
    obstacles: f64,
    /// How many paths
    #[arg(long, value_name = "N", default_value_t = Paths::default().count)]
    count: u32,
    /// What makes them wander: white gives cracks, smooth gives roads that join
    #[arg(long, default_value = "white", ignore_case = true, value_parser = Noise::parser())]
    noise: Noise,
    /// The mean of white noise
    #[arg(long, value_name = "CELLS", default_value_t = Paths::default().noise_mean)]
    noise_mean: f64,
    /// The standard deviation of white noise
    #[arg(long, value_name = "CELLS", default_value_t = Paths::default().noise_deviation)]
    noise_deviation: f64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the paths as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        let (lists, maps) = self.outputs.split_off("json");
        wayfield_io::check_files(&self.outputs.paths, None::<&str>)?;
        maps.check(None)?;
        let Self {
            size: Size { width, height },
            obstacles,
            count,
            noise,
            noise_mean,
            noise_deviation,
            ..
        } = self;
        let settings =
            Paths { width, height, obstacles, count, noise, noise_mean, noise_deviation };
        let usual = Paths::default();
        anyhow::ensure!(
            noise == Noise::White
                || (noise_mean, noise_deviation) == (usual.noise_mean, usual.noise_deviation),
            "--noise-mean and --noise-deviation apply only to white noise"
        );
        let seed = self.seed.get_or_draw();
        let paths = settings.trace(seed)?;
        for list in &lists {
            write_atomically(list, |file| write_paths_json(&paths, file))?;
            wrote(list);
        }
        let world = settings.world_of(seed, &paths)?;
        maps.save(&world, &Overlay::default())?;
        if self.json {
            write_paths_json(&paths, out)?;
        } else {
            self.outputs.preview(&world, &Overlay::default(), out)?;
            writeln!(out, "{count} paths on {}", describe(&world.grid))?;
        }
        Ok(Status::Done)
    }
}
