//! `wayfield route`

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use wayfield::{Cell, Finder, Outcome, Path, Query, Scratch};
use wayfield_gen::{Places, World, random::stream};
use wayfield_io::{Overlay, Route, load_trips, push_answer_json};

use super::Status;
use crate::{
    args::{Outputs, ReadArgs, SearchArgs, SeedArg, parse_cell},
    batch::answer_in_order,
};

const EXAMPLES: &str = "\
Examples:
  wayfield route town.map --from 3,4 --to 60,51
  wayfield route town.map --seed 1 -o route.png
  wayfield route town.map --queries town.map.scen --json

Exit status: 0 done, 1 no route, 2 bad input. With --queries, each line tells its own outcome,
and the status is 0.";

/// Find a shortest path, or one for each query of a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to cross
    map: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
    /// The start, from 0,0 at the top left [default: a random cell connected to the goal]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The goal [default: a random cell connected to the start]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Answer each query of a .scen file, a line each, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    outputs: Outputs,
    /// Print each answer as a line of JSON, with its cells and waypoints
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut (dyn Write + Send)) -> anyhow::Result<Status> {
        self.outputs.check()?;
        let world = self.read.load(&self.map)?;
        let finder = Finder::new(world.grid.clone());
        match &self.queries {
            Some(file) => {
                let trips = load_trips(file, &world.grid)?;
                let queries = trips.iter().map(|trip| self.search.query(trip.start, trip.goal));
                self.answer_many(&world, &finder, &queries.collect::<Vec<_>>(), out)
            }
            None => self.answer_one(&world, &finder, out),
        }
    }

    fn answer_one(
        &self,
        world: &World,
        finder: &Finder,
        out: &mut dyn Write,
    ) -> anyhow::Result<Status> {
        let map_name = || self.map.display().to_string();
        let (start, goal) = self.ends(finder).with_context(map_name)?;
        let (query, mut path) = (self.search.query(start, goal), Path::default());
        let outcome =
            finder.find_with(&mut Scratch::default(), &query, &mut path).with_context(map_name)?;
        let overlay = Overlay::from(route(&query, &path));
        self.outputs.save(world, &overlay)?;
        if !self.json {
            self.outputs.preview(world, &overlay, out)?;
        }
        let mut text = Vec::new();
        self.describe(&mut text, &query, outcome, &path);
        out.write_all(&text)?;
        if outcome == Outcome::Unreachable {
            return Ok(Status::NoRoute);
        }
        if !self.json {
            let waypoints: Vec<String> = path.waypoints().iter().map(Cell::to_string).collect();
            writeln!(out, "waypoints: {}", waypoints.join(" "))?;
        }
        Ok(Status::Done)
    }

    fn answer_many(
        &self,
        world: &World,
        finder: &Finder,
        queries: &[Query],
        out: &mut (dyn Write + Send),
    ) -> anyhow::Result<Status> {
        if !self.outputs.paths.is_empty() {
            let mut overlay = Overlay::default();
            let outlines: Vec<Query> = queries.iter().cloned().map(Query::waypoints_only).collect();
            for (query, answer) in queries.iter().zip(finder.find_many(&outlines)) {
                overlay.routes.push(route(query, &answer?.unwrap_or_default()));
            }
            self.outputs.save(world, &overlay)?;
        }
        answer_in_order(finder, queries, out, |text, query, outcome, path| {
            self.describe(text, query, outcome, path);
        })?;
        Ok(Status::Done)
    }

    /// The ends that were given, and random ones for those that were not.
    fn ends(&self, finder: &Finder) -> anyhow::Result<(Cell, Cell)> {
        let random = || stream(self.seed.get_or_draw(), "route", 0);
        let partner = |role: &str, given: Cell| {
            anyhow::ensure!(
                finder.grid().is_walkable(given),
                "{role} {given} is a wall or off the map"
            );
            let drawn = Places::new(finder).goal(given, &mut random());
            drawn.with_context(|| format!("no other floor cell is connected to the {role} {given}"))
        };
        Ok(match (self.from, self.to) {
            (Some(start), Some(goal)) => (start, goal),
            (Some(start), None) => (start, partner("start", start)?),
            (None, Some(goal)) => (partner("goal", goal)?, goal),
            (None, None) => Places::new(finder).pair(&mut random())?,
        })
    }

    /// Appends the line that answers `query`.
    fn describe(&self, text: &mut Vec<u8>, query: &Query, outcome: Outcome, path: &Path) {
        if self.json {
            return push_answer_json(text, outcome, path);
        }
        let answer = match outcome {
            Outcome::Found => format!("cost {:.3}, {} cells", path.cost(), path.cells().len()),
            Outcome::Partial => format!(
                "no route; the closest is {}, at cost {:.3}",
                path.waypoints()[path.waypoints().len() - 1],
                path.cost()
            ),
            Outcome::Unreachable => "no route".into(),
        };
        text.extend(format!("{} to {}: {answer}\n", query.start(), query.goal()).bytes());
    }
}

fn route(query: &Query, path: &Path) -> Route {
    Route { start: query.start(), goal: query.goal(), waypoints: path.waypoints().to_vec() }
}
