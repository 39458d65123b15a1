//! `wayfield convert`

use std::{io::Write, path::PathBuf};

use wayfield_io::{Format, LoadOptions};

use super::Status;
use crate::{
    args::Outputs,
    note,
    summary::{describe, facts},
};

const EXAMPLES: &str = "\
A .wayfield scene holds all that a world has. Any other format may hold less, and a note then says
what is left out. A .png has a pixel a cell; `info -o` draws a picture instead.

Examples:
  wayfield convert level.tmx --wall-layer Walls -o level.wayfield
  wayfield convert floor.png --resolution 0.05 -o robot.yaml
  wayfield convert grid.csv --wall-values 1 -o grid.map -o grid.npy";

/// Write a map in other formats
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("paths", |paths| paths.required(true)))]
pub struct Args {
    /// The map to read
    map: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: LoadOptions,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.outputs.check(Some(&self.map))?;
        let world = wayfield_io::load(&self.map, &self.read)?;
        self.outputs.write_each(|path| wayfield_io::save_map(path, &world))?;
        if let Some(unread) = self.unread() {
            note(format_args!("left out: {unread}"));
        }
        if self.json {
            writeln!(out, "{}", facts(&world))?;
        } else {
            writeln!(out, "{}", describe(&world.grid))?;
        }
        Ok(Status::Done)
    }

    /// What the file has that a world does not.
    fn unread(&self) -> Option<&'static str> {
        match self.read.format.or(Format::of_file(&self.map))? {
            Format::Tiled => {
                Some("the tiles, layers and objects, of which walls and costs are kept")
            }
            Format::Ros => Some("which cells are unknown, and not free or occupied"),
            _ => None,
        }
    }
}
