//! `wayfield route`

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use wayfield::{Cell, Finder, Outcome, Path, Query, Scratch};
use wayfield_gen::{Places, World, random::stream};
use wayfield_io::{Coordinates, Position, load_trips, push_answer_json};

use super::Status;
use crate::{
    args::{Outputs, PrepareArgs, ReadArgs, RouteOutputs, SearchArgs, SeedArg, UnitsArg},
    batch::answer_in_order,
};

const EXAMPLES: &str = "\
Examples:
  wayfield route town.map --from 3,4 --to 60,51
  wayfield route town.map --seed 1 -o route.png
  wayfield route town.map --queries town.map.scen --json
  wayfield route depot.yaml --metres --from 2,3.5 --to 27,12 -o route.csv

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
    #[command(flatten)]
    units: UnitsArg,
    /// The start, from 0,0 at the top left [default: a random cell connected to the goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Position>,
    /// The goal [default: a random cell connected to the start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Position>,
    /// Answer each query of a .scen or .csv file, a line each, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    outputs: RouteOutputs,
    /// Print each answer as a line of JSON, with its cells and waypoints
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    prepare: PrepareArgs,
}

impl Args {
    pub fn run(self, out: &mut (dyn Write + Send)) -> anyhow::Result<Status> {
        let world = self.read.load(&self.map)?;
        let coordinates = self.units.of(&world).with_context(|| self.map_name())?;
        let finder = Finder::new(world.grid.clone());
        let mut job = Job { args: &self, world, coordinates, finder };
        match &self.queries {
            Some(file) => {
                let trips = load_trips(file, &job.world.grid, &coordinates)?;
                let queries = trips.iter().map(|trip| self.search.query(trip.start, trip.goal));
                let queries: Vec<Query> = queries.collect();
                if let Some(first) = queries.first()
                    && (self.prepare.is_asked_for() || job.finder.repays_preparing(&queries))
                {
                    self.prepare.apply(&mut job.finder, first)?;
                }
                job.answer_many(&queries, out)
            }
            None => {
                let (start, goal) = job.ends().with_context(|| self.map_name())?;
                let query = self.search.query(start, goal);
                if self.prepare.is_asked_for() {
                    self.prepare.apply(&mut job.finder, &query)?;
                }
                job.answer_one(&query, out)
            }
        }
    }

    fn map_name(&self) -> String {
        self.map.display().to_string()
    }
}

/// The command with its map loaded.
struct Job<'a> {
    args: &'a Args,
    world: World,
    coordinates: Coordinates,
    finder: Finder,
}

impl Job<'_> {
    fn answer_one(&self, query: &Query, out: &mut dyn Write) -> anyhow::Result<Status> {
        let Self { args, world, coordinates, finder } = self;
        let mut recorder = args.outputs.open(world, *coordinates, true)?;
        let mut path = Path::default();
        let outcome = finder
            .find_with(&mut Scratch::default(), query, &mut path)
            .with_context(|| args.map_name())?;
        recorder.add(query, outcome, &path)?;
        let overlay = recorder.finish()?;
        if !args.json && args.outputs.is_empty() {
            Outputs::default().preview(world, &overlay, out)?;
        }
        let mut text = Vec::new();
        self.describe(&mut text, query, outcome, &path);
        out.write_all(&text)?;
        if outcome == Outcome::Unreachable {
            return Ok(Status::NoRoute);
        }
        if !args.json {
            let name = |&cell| coordinates.position(cell).to_string();
            let waypoints: Vec<String> = path.waypoints().iter().map(name).collect();
            writeln!(out, "waypoints: {}", waypoints.join(" "))?;
        }
        Ok(Status::Done)
    }

    fn answer_many(
        &self,
        queries: &[Query],
        out: &mut (dyn Write + Send),
    ) -> anyhow::Result<Status> {
        // The files come first, so that they are whole even if the reader of `out` stops early.
        if !self.args.outputs.is_empty() {
            let mut recorder = self.args.outputs.open(&self.world, self.coordinates, false)?;
            let (mut scratch, mut path) = (Scratch::default(), Path::default());
            for query in queries {
                let outcome = self.finder.find_with(&mut scratch, query, &mut path)?;
                recorder.add(query, outcome, &path)?;
            }
            recorder.finish()?;
        }
        answer_in_order(&self.finder, queries, out, |text, query, outcome, path| {
            self.describe(text, query, outcome, path);
        })?;
        Ok(Status::Done)
    }

    /// The ends that were given, and random ones for those that were not.
    fn ends(&self) -> anyhow::Result<(Cell, Cell)> {
        let Self { args, world, coordinates, finder } = self;
        let floor = |role, given: Option<Position>| {
            given.map(|position| coordinates.floor(role, position, &world.grid)).transpose()
        };
        let random = || stream(args.seed.get_or_draw(), "route", 0);
        let partner = |role: &str, given: Cell| {
            let drawn = Places::new(finder).goal(given, &mut random());
            let given = coordinates.position(given);
            drawn.with_context(|| format!("no other floor cell is connected to the {role} {given}"))
        };
        Ok(match (floor("start", args.from)?, floor("goal", args.to)?) {
            (Some(start), Some(goal)) => (start, goal),
            (Some(start), None) => (start, partner("start", start)?),
            (None, Some(goal)) => (partner("goal", goal)?, goal),
            (None, None) => Places::new(finder).pair(&mut random())?,
        })
    }

    /// Appends the line that answers `query`.
    fn describe(&self, text: &mut Vec<u8>, query: &Query, outcome: Outcome, path: &Path) {
        if self.args.json {
            return push_answer_json(text, outcome, path, &self.coordinates);
        }
        let name = |cell| self.coordinates.position(cell);
        let unit = if self.coordinates.is_metric() { " m" } else { "" };
        let cost = format!("{:.3}{unit}", path.cost() * self.coordinates.cell_size());
        let answer = match (outcome, path.waypoints().last()) {
            (Outcome::Found, _) => format!("cost {cost}, {} cells", path.cells().len()),
            (Outcome::Partial, Some(&closest)) => {
                format!("no route; the closest is {}, at cost {cost}", name(closest))
            }
            _ => "no route".into(),
        };
        let _ = writeln!(text, "{} to {}: {answer}", name(query.start()), name(query.goal()));
    }
}
