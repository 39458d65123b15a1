//! Who moves, and by which rules.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use wayfield::{Diagonals, Layer};
use wayfield_gen::{Traveller, World};
use wayfield_io::{Choice, Coordinates, LoadOptions, QueryOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "The unit")]
pub struct RuleArgs {
    /// How many of the two cells beside a diagonal step must be free
    #[arg(long, value_name = "RULE", default_value = "both", ignore_case = true)]
    #[arg(value_parser = Diagonals::parser())]
    diagonals: Diagonals,
    /// A square unit of this many cells a side; places are those of its top left cell
    #[arg(long, value_name = "CELLS", default_value_t = 1, conflicts_with = "radius")]
    size: u16,
    /// A round unit of this radius
    #[arg(long, value_name = "R", default_value_t = 0.0, allow_negative_numbers = true)]
    radius: f64,
    /// Price a city's terrain for this kind of unit
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = Traveller::parser())]
    traveller: Option<Traveller>,
    /// What terrain classes cost, such as 1=0.5,2=0; 0 closes a class, and the others cost 1
    #[arg(long, value_name = "CLASS=COST", value_delimiter = ',', value_parser = parse_class_cost)]
    class_costs: Vec<(u8, f64)>,
    /// A table (.csv, .npy, .json) with the terrain class of each cell, from 0 to 255
    #[arg(long, value_name = "FILE", requires = "class_costs")]
    pub classes: Option<PathBuf>,
    /// Go no further than this cost
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,
}

fn parse_class_cost(text: &str) -> Result<(u8, f64), &'static str> {
    let parts =
        text.split_once('=').map(|(class, cost)| (class.trim().parse(), cost.trim().parse()));
    match parts {
        Some((Ok(class), Ok(cost))) => Ok((class, cost)),
        _ => Err("expected a class from 0 to 255 and its cost, such as 3=2.5"),
    }
}

impl RuleArgs {
    /// Gives `world` the classes that the unit's costs refer to.
    pub fn add_classes(&self, world: &mut World) -> anyhow::Result<()> {
        if let Some(path) = &self.classes {
            let table =
                wayfield_io::load(path, &LoadOptions { costs: true, ..LoadOptions::default() })?
                    .grid;
            let class = |cell| {
                let value = if table.is_walkable(cell) { table.cost(cell) } else { 0.0 };
                ensure!(
                    f64::from(value as u8) == value,
                    "{cell} holds {value:?}, but a class is a whole number from 0 to 255"
                );
                Ok(value as u8)
            };
            let mut classes = Layer::filled(table.width(), table.height(), 0);
            let filled = table
                .bounds()
                .cells()
                .try_for_each(|cell| class(cell).map(|class| classes[cell] = class));
            filled
                .and_then(|()| Ok(world.grid.set_classes(classes)?))
                .with_context(|| path.display().to_string())?;
        }
        ensure!(
            self.traveller.is_none() || world.terrain.is_some(),
            "--traveller needs a city with its terrain, which a .wayfield file keeps"
        );
        if self.traveller.is_some() || !self.class_costs.is_empty() {
            world.grid = world.grid_with_classes();
            ensure!(
                world.grid.classes().is_some(),
                "the map has no terrain classes; give them with --classes"
            );
        }
        Ok(())
    }

    /// `options` with those of the unit.
    pub fn add_to(&self, options: QueryOptions, coordinates: &Coordinates) -> QueryOptions {
        QueryOptions {
            diagonals: self.diagonals,
            traveller: self.traveller,
            class_costs: self.class_costs.clone(),
            size: self.size,
            radius: coordinates.length_in_cells(self.radius),
            max_cost: self.max_cost.map(|cost| coordinates.length_in_cells(cost)),
            ..options
        }
    }
}
