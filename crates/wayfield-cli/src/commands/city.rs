//! `wayfield generate city`

use std::io::Write;

use serde_json::json;
use wayfield_gen::{City, Location, Measures, Style, World};
use wayfield_io::{Choice, Overlay};

use super::Status;
use crate::{
    args::{Outputs, SeedArg, Size},
    summary::describe,
};

const EXAMPLES: &str = "\
A cell is about two metres.

Examples:
  wayfield generate city --seed 1 -o city.png
  wayfield generate city --size 800x600 --style suburb -o city.map -o city.svg
  wayfield generate city --size 400 --origin 2.35,48.86 -o city.geojson -o city.graphml -o city.glb";

/// Streets, buildings, parks and a river
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Columns and rows, each at least three blocks
    #[arg(long, value_name = "WxH", default_value = "1024x1024")]
    size: Size,
    /// The pattern of the streets; mixed has districts of each
    #[arg(long, default_value = City::default().style.name(), ignore_case = true)]
    #[arg(value_parser = Style::parser())]
    style: Style,
    /// The usual distance between streets, from 24 to 200
    #[arg(long, value_name = "CELLS", default_value_t = City::default().block_size)]
    block_size: u16,
    /// How much is built, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = City::default().density)]
    density: f64,
    /// The height of the tallest towers
    #[arg(long, value_name = "N", default_value_t = City::default().storeys)]
    storeys: u8,
    /// About how much of the land is park, from 0 to 0.5
    #[arg(long, value_name = "SHARE", default_value_t = City::default().parks)]
    parks: f64,
    /// Leave out the river
    #[arg(long)]
    no_river: bool,
    /// Where the top left corner lies, for .geojson and .graphml
    #[arg(long, value_name = "LON,LAT", default_value = "0,0", allow_hyphen_values = true, value_parser = parse_origin)]
    origin: [f64; 2],
    /// The side of a cell, for --metres and the exports
    #[arg(long, alias = "meters-per-cell", value_name = "METRES", default_value_t = Location::default().metres_per_cell)]
    metres_per_cell: f64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    outputs: Outputs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn parse_origin(text: &str) -> Result<[f64; 2], &'static str> {
    let numbers =
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<f64>>>();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected the longitude, then the latitude, such as 2.35,48.86")
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.outputs.check(None)?;
        let Self {
            size: Size { width, height }, style, block_size, density, storeys, parks, ..
        } = self;
        let city = City {
            width,
            height,
            style,
            block_size,
            density,
            storeys,
            parks,
            river: !self.no_river,
        };
        let Self { origin: [longitude, latitude], metres_per_cell, .. } = self;
        let location = Location { longitude, latitude, metres_per_cell };
        location.check(width, height)?;
        let seed = self.seed.get_or_draw();
        let world = World { location: Some(location), ..city.generate(seed)? };
        self.outputs.save(&world, &Overlay::default())?;
        let measures = world.plan.as_ref().map(Measures::of).unwrap_or_default();
        let buildings = world.plan.as_ref().map_or(0, |plan| plan.buildings.len());
        if self.json {
            let facts = json!({
                "width": width, "height": height, "walkable": world.grid.walkable_count(),
                "seed": seed, "style": style, "buildings": buildings, "measures": measures,
            });
            writeln!(out, "{facts}")?;
        } else {
            self.outputs.preview(&world, &Overlay::default(), out)?;
            writeln!(
                out,
                "{}, {buildings} buildings\n{}",
                describe(&world.grid),
                describe_streets(&measures, metres_per_cell)
            )?;
        }
        Ok(Status::Done)
    }
}

fn describe_streets(measures: &Measures, metres_per_cell: f64) -> String {
    let Measures { streets, junctions, orientation_order, mean_degree, circuity, .. } = measures;
    let kilometres = measures.street_length * metres_per_cell / 1000.0;
    let [dead_ends, four_way] = [measures.dead_ends, measures.four_way].map(|share| 100.0 * share);
    format!(
        "{streets} streets ({kilometres:.1} km) between {junctions} junctions\n\
         orientation order {orientation_order:.2}, mean degree {mean_degree:.2}, \
         dead ends {dead_ends:.0}%, four-way {four_way:.0}%, circuity {circuity:.3}"
    )
}
