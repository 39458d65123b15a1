//! `wayfield generate queries`

use std::{io::Write, path::PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use serde_json::json;
use wayfield::{Finder, QueryError};
use wayfield_gen::{NoPair, Places, random::stream};
use wayfield_io::{Coordinates, LoadOptions, Trip, save_trips};

use super::Status;
use crate::{
    args::{SeedArg, has_extension},
    summary::note_unused_links,
    wrote,
};

const USUAL_COUNT: u32 = 100;

const EXAMPLES: &str = "\
A path joins each start to its goal. No two queries share a start or a goal, so the file serves
`plan` as well as `route --queries`, `bench` and `simulate --goals`.

Examples:
  wayfield generate queries town.map --count 200 --seed 1 -o town.scen";

/// Random starts and goals on a map, with their shortest lengths
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map that they lie on
    map: PathBuf,
    /// How many [default: 100, or fewer on a small map]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: Option<u32>,
    #[command(flatten)]
    seed: SeedArg,
    /// The .scen file to write
    #[arg(short = 'o', long, value_name = "FILE")]
    output: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: LoadOptions,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        let name = self.output.display();
        ensure!(has_extension(&self.output, &["scen"]), "{name}: queries are written as .scen");
        wayfield_io::check_files([&self.output], [&self.map])?;
        let world = wayfield_io::load(&self.map, &self.read)?;
        note_unused_links(&world, "generate queries");
        let (coordinates, finder) = (Coordinates::cells(&world), Finder::new(world.grid));
        let (seed, wanted) = (self.seed.get_or_draw(), self.count.unwrap_or(USUAL_COUNT) as usize);
        let pairs = Places::new(&finder).distinct_pairs(wanted, &mut stream(seed, "queries", 0));
        let count = pairs.len();
        ensure!(count > 0, NoPair);
        ensure!(
            self.count.is_none() || count == wanted,
            "the map has room for {count} queries with a start and a goal of their own, not {wanted}"
        );
        let trip = |(start, goal)| Ok(Trip { start, goal, optimum: finder.distance(start, goal)? });
        let trips: Vec<Trip> =
            pairs.into_par_iter().map(trip).collect::<Result<_, QueryError>>()?;
        let map_name = self.map.file_name().unwrap_or_default().to_string_lossy();
        save_trips(&self.output, &map_name, &coordinates, &trips)?;
        wrote(&self.output);
        if self.json {
            writeln!(out, "{}", json!({"queries": count, "seed": seed}))?;
        } else {
            writeln!(out, "{count} queries")?;
        }
        Ok(Status::Done)
    }
}
