//! `wayfield info`

use std::{io::Write, path::PathBuf};

use wayfield_io::{LoadOptions, Overlay};

use super::Status;
use crate::{
    args::Outputs,
    summary::{describe, details, facts},
};

const EXAMPLES: &str = "\
Examples:
  wayfield info town.map --json
  wayfield info town.map -o town.png";

/// Describe a map, and draw it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to describe
    map: PathBuf,
    #[command(flatten)]
    read: LoadOptions,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.outputs.check(Some(&self.map))?;
        let world = wayfield_io::load(&self.map, &self.read)?;
        self.outputs.save(&world, &Overlay::default())?;
        let grid = &world.grid;
        if self.json {
            writeln!(out, "{}", facts(&world))?;
        } else {
            self.outputs.preview(&world, &Overlay::default(), out)?;
            writeln!(out, "{}", describe(grid))?;
            details(&world).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(Status::Done)
    }
}
