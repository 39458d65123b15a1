//! `wayfield generate blocks`

use std::io::Write;

use serde_json::json;
use wayfield_gen::Blocks;
use wayfield_io::Overlay;

use super::{Status, info::describe};
use crate::args::{Outputs, SeedArg, Size};

const EXAMPLES: &str = "\
Examples:
  wayfield generate blocks --size 48x24
  wayfield generate blocks --size 512x512 --walls 0.3 --seed 1 -o a.map -o a.png";

/// A floor with scattered walls and high-rise buildings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "64x64")]
    size: Size,
    /// The exact share of cells that are blocked, buildings included, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Blocks::default().walls)]
    walls: f64,
    /// The share of the blocked cells that belong to buildings, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Blocks::default().buildings)]
    buildings: f64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.outputs.check()?;
        let (Size { width, height }, seed) = (self.size, self.seed.get_or_draw());
        let blocks = Blocks { width, height, walls: self.walls, buildings: self.buildings };
        let world = blocks.generate(seed)?;
        self.outputs.save(&world, &Overlay::default())?;
        if self.json {
            let walkable = world.grid.walkable_count();
            let facts =
                json!({"width": width, "height": height, "walkable": walkable, "seed": seed});
            writeln!(out, "{facts}")?;
        } else {
            self.outputs.preview(&world, &Overlay::default(), out)?;
            writeln!(out, "{}", describe(&world.grid))?;
        }
        Ok(Status::Done)
    }
}
