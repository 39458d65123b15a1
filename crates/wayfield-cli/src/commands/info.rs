//! `wayfield info`

use std::{io::Write, path::PathBuf};

use serde_json::json;
use wayfield::Grid;
use wayfield_io::Overlay;

use super::Status;
use crate::args::{Outputs, ReadArgs};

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
    read: ReadArgs,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.outputs.check()?;
        let world = self.read.load(&self.map)?;
        self.outputs.save(&world, &Overlay::default())?;
        let grid = &world.grid;
        if self.json {
            let (width, height, walkable) = (grid.width(), grid.height(), grid.walkable_count());
            writeln!(out, "{}", json!({"width": width, "height": height, "walkable": walkable}))?;
        } else {
            self.outputs.preview(&world, &Overlay::default(), out)?;
            writeln!(out, "{}", describe(grid))?;
        }
        Ok(Status::Done)
    }
}

/// The size of a map and how much of it is open, in one line.
pub fn describe(grid: &Grid) -> String {
    let (width, height, walkable) = (grid.width(), grid.height(), grid.walkable_count());
    let blocked = 100.0 * (grid.cell_count() - walkable) as f64 / grid.cell_count() as f64;
    format!("{width}x{height} cells, {walkable} walkable, {blocked:.1}% blocked")
}
