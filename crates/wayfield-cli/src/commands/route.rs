//! `wayfield route`

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use wayfield::{Cell, Finder, Grid, Outcome, Path, Query, Scratch};
use wayfield_gen::World;
use wayfield_io::{Coordinates, Trip, load_trips, push_answer_json};

use super::{Status, itinerary};
use crate::{
    args::{
        ErrandArgs, FloorArgs, Outputs, PrepareArgs, ReadArgs, RouteOutputs, RuleArgs, SearchArgs,
        SeedArg, UnitsArg, restate,
    },
    batch::answer_in_order,
};

const EXAMPLES: &str = "\
Examples:
  wayfield route town.map --from 3,4 --to 60,51
  wayfield route town.map --seed 1 -o route.png
  wayfield route town.map --from 3,4 --via 9,9 --to 60,51 --radius 1.5 --any-angle
  wayfield route town.map --from 3,4 --to 8,2,1 --floor attic.map --link 5,5:5,5,1:4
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
    #[command(flatten)]
    errand: ErrandArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    floors: FloorArgs,
}

impl Args {
    pub fn run(self, out: &mut (dyn Write + Send)) -> anyhow::Result<Status> {
        [&self.map]
            .into_iter()
            .chain(&self.queries)
            .chain(&self.floors.floors)
            .chain(&self.rules.classes)
            .try_for_each(|input| self.outputs.plain().spare(input))?;
        self.outputs.check()?;
        let world = self.read.load(&self.map)?;
        let coordinates = self.units.of(&world).with_context(|| self.map_name())?;
        self.answer(world, coordinates, out).map_err(|error| restate(error, &coordinates))
    }

    fn answer(
        &self,
        mut world: World,
        coordinates: Coordinates,
        out: &mut (dyn Write + Send),
    ) -> anyhow::Result<Status> {
        self.furnish(&mut world, &coordinates).with_context(|| self.map_name())?;
        let mut finder = Finder::new(world.grid.clone());
        let queries = self.queries(&finder, &coordinates)?;
        if !world.links.is_empty() || self.errand.goes_upstairs() {
            return self.answer_over_floors(&world, &coordinates, &queries, out);
        }
        if let Some(first) = queries.first()
            && (self.prepare.is_asked_for()
                || self.queries.is_some() && finder.repays_preparing(&queries))
        {
            self.prepare.apply(&mut finder, first)?;
        }
        let job = Job { args: self, world, coordinates, finder };
        match self.queries {
            Some(_) => job.answer_many(&queries, out),
            None => job.answer_one(&queries[0], out),
        }
    }

    /// Adds to the map what the options bring: floors, links and classes.
    fn furnish(&self, world: &mut World, coordinates: &Coordinates) -> anyhow::Result<()> {
        self.floors.add_to(world, &self.read, coordinates)?;
        self.errand.open_buildings(world, coordinates)?;
        self.rules.add_classes(world)
    }

    fn queries(&self, finder: &Finder, coordinates: &Coordinates) -> anyhow::Result<Vec<Query>> {
        let like =
            self.rules.apply(self.search.query(Cell::default(), Cell::default()), coordinates)?;
        let like = self.errand.shape(like, coordinates).with_context(|| self.map_name())?;
        let Some(file) = &self.queries else {
            let query = self.errand.place(like, finder, coordinates, &self.seed);
            return Ok(vec![query.with_context(|| self.map_name())?]);
        };
        let (grid, partial) = (finder.grid(), self.errand.partial);
        let open =
            partial.then(|| Grid::new(grid.width().into(), grid.height().into())).transpose()?;
        let trips = load_trips(file, open.as_ref().unwrap_or(grid), coordinates)?;
        let checked = |(trip, number): (&Trip, usize)| {
            let query = like.clone().between(trip.start, trip.goal);
            let place = || format!("{}, query {number}", file.display());
            // Other floors are checked when the route is searched for.
            if !self.errand.goes_upstairs() {
                finder.check(&query).with_context(place)?;
            }
            Ok(query)
        };
        trips.iter().zip(1..).map(checked).collect()
    }

    fn answer_over_floors(
        &self,
        world: &World,
        coordinates: &Coordinates,
        queries: &[Query],
        out: &mut dyn Write,
    ) -> anyhow::Result<Status> {
        let mut floors = world.to_floors().with_context(|| self.map_name())?;
        if let Some(first) = queries.first().filter(|_| self.prepare.is_asked_for()) {
            self.prepare.apply(&mut floors.floors_mut()[0], first)?;
        }
        let has_routes = itinerary::answer(
            (world, &floors, coordinates),
            queries,
            self.queries.is_some(),
            &self.outputs.plain(),
            self.json,
            out,
        )?;
        Ok(if has_routes || self.queries.is_some() { Status::Done } else { Status::NoRoute })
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
        let has_files = !self.args.outputs.is_empty();
        let mut recorder = self.args.outputs.open(&self.world, self.coordinates, false)?;
        let mut printed = Ok(());
        answer_in_order(
            &self.finder,
            queries,
            |(text, answers): &mut (Vec<u8>, Vec<_>), query, outcome, path| {
                self.describe(text, query, outcome, path);
                answers.extend(has_files.then(|| (query, outcome, path.clone())));
            },
            |(text, answers)| {
                for (query, outcome, path) in answers {
                    recorder.add(query, outcome, &path)?;
                }
                // The files are finished even if the reader of `out` stops early.
                if !has_files {
                    out.write_all(&text)?;
                } else if printed.is_ok() {
                    printed = out.write_all(&text);
                }
                Ok(())
            },
        )?;
        recorder.finish()?;
        printed?;
        Ok(Status::Done)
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
        let goal = path
            .waypoints()
            .last()
            .copied()
            .filter(|_| outcome == Outcome::Found)
            .unwrap_or(query.goal());
        let _ = writeln!(text, "{} to {}: {answer}", name(query.start()), name(goal));
    }
}
