//! `wayfield generate blocks`

use std::io::Write;

use serde_json::json;
use wayfield::{Finder, Grid};
use wayfield_gen::{Blocks, Places, random::stream};
use wayfield_io::{Overlay, Route};

use super::Status;
use crate::{
    args::{Outputs, SeedArg, Size, has_extension},
    summary::describe,
};

const EXAMPLES: &str = "\
Examples:
  wayfield generate blocks --size 48x24
  wayfield generate blocks --route -o route.png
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
    /// Draw a shortest path between two random cells, the same that `route` draws for the seed
    #[arg(long)]
    route: bool,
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
        self.outputs.check(None)?;
        let is_previewed = self.outputs.paths.is_empty() && !self.json;
        let has_picture =
            self.outputs.paths.iter().any(|path| has_extension(path, &["png", "svg"]));
        anyhow::ensure!(
            !self.route || is_previewed || has_picture,
            "--route shows only in a picture; add -o route.png"
        );
        let (Size { width, height }, seed) = (self.size, self.seed.get_or_draw());
        let blocks = Blocks { width, height, walls: self.walls, buildings: self.buildings };
        let world = blocks.generate(seed)?;
        let overlay =
            if self.route { random_route(&world.grid, seed)?.into() } else { Overlay::default() };
        self.outputs.save(&world, &overlay)?;
        if self.json {
            let walkable = world.grid.walkable_count();
            let facts =
                json!({"width": width, "height": height, "walkable": walkable, "seed": seed});
            writeln!(out, "{facts}")?;
        } else {
            self.outputs.preview(&world, &overlay, out)?;
            writeln!(out, "{}", describe(&world.grid))?;
        }
        Ok(Status::Done)
    }
}

fn random_route(grid: &Grid, seed: u64) -> anyhow::Result<Route> {
    let finder = Finder::new(grid.clone());
    let (start, goal) = Places::new(&finder).pair(&mut stream(seed, "route", 0))?;
    let waypoints = finder.find(start, goal)?.unwrap_or_default().waypoints().to_vec();
    Ok(Route { start, goal, waypoints })
}
