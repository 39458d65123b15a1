//! `wayfield field`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;
use wayfield::{Cell, Finder};
use wayfield_io::{FieldFile, LoadOptions, Position};

use super::Status;
use crate::{
    args::{MovesArg, RuleArgs, UnitsArg, restate},
    wrote,
};

const EXAMPLES: &str = "\
Examples:
  wayfield field town.map --to 60,51 -o costs.npy -o heat.png
  wayfield field town.map --to 3,4 --to 60,51 --flow next.csv
  wayfield field town.map --from 3,4 --max-cost 12 -o reach.png

Tables are indexed [y, x], and hold inf (in JSON, null) where there is no route.";

/// Find the cost from every cell to a goal, or to every cell from a start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to cover
    map: PathBuf,
    /// A goal; repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "from")]
    to: Vec<Position>,
    /// A start, for the cost of getting from it to each cell; may repeat
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with = "to")]
    from: Vec<Position>,
    /// A file to write: the costs as .npy, .csv, .tsv or .json, or a heat map as .png or .svg; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// A table to write with the step to take from each cell: 0 east, 1 south-east and so on to 7,
    /// or -1 for none
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    flow: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    moves: MovesArg,
    #[command(flatten)]
    units: UnitsArg,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    read: LoadOptions,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        let files = self.outputs.iter().map(FieldFile::new).collect::<Result<Vec<_>, _>>()?;
        let flow = self.flow.iter().map(FieldFile::table).collect::<Result<Vec<_>, _>>()?;
        let outputs = || self.flow.iter().chain(&self.outputs);
        wayfield_io::check_files(outputs(), [&self.map].into_iter().chain(&self.rules.classes))?;
        let (mut world, map_name) =
            (wayfield_io::load(&self.map, &self.read)?, || self.map.display().to_string());
        ensure!(
            world.links.is_empty(),
            "{}: a field cannot be combined with floors and links",
            map_name()
        );
        self.rules.add_classes(&mut world)?;
        let coordinates = self.units.of(&world).with_context(map_name)?;
        let (role, origins) =
            if self.to.is_empty() { ("start", &self.from) } else { ("goal", &self.to) };
        let origins = origins.iter().map(|&origin| coordinates.floor(role, origin, &world.grid));
        let origins: Vec<Cell> = origins.collect::<Result<_, _>>().with_context(map_name)?;

        let query = self.rules.add_to(self.moves.options(), &coordinates).query()?;
        let query = query.between(origins[0], origins[0]).or_goals(origins[1..].to_vec());
        let finder = Finder::new(world.grid.clone());
        let field = if self.to.is_empty() { finder.reach(&query) } else { finder.field(&query) };
        let field = field.with_context(map_name).map_err(|error| restate(error, &coordinates))?;
        flow.iter().try_for_each(|file| {
            file.write(&wayfield_io::flow_table(&field, &world.grid), &world, &origins)
        })?;

        let mut costs = field.into_costs();
        costs.values_mut().iter_mut().for_each(|cost| *cost *= coordinates.cell_size());
        files.iter().try_for_each(|file| file.write(&costs, &world, &origins))?;
        outputs().for_each(|path| wrote(path));

        let reached = costs.values().iter().filter(|cost| cost.is_finite());
        let (reached, max_cost) =
            reached.fold((0, 0.0), |(count, most), &cost| (count + 1, cost.max(most)));
        if self.json {
            let summary = json!({
                "width": costs.width(), "height": costs.height(),
                "reached": reached, "max_cost": max_cost,
            });
            writeln!(out, "{summary}")?;
        } else {
            writeln!(out, "{reached} cells reached, the furthest at cost {max_cost:.3}")?;
        }
        Ok(Status::Done)
    }
}
