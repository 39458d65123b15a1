//! `wayfield route`

mod batch;
mod errand;
mod floors;
mod outputs;
mod place;
mod router;
mod text;

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use wayfield::{Finder, Grid, Outcome, Query};
use wayfield_gen::World;
use wayfield_io::{Answer, Coordinates, LoadOptions, Overlay, Trip, load_trips};

use self::{errand::ErrandArgs, floors::FloorArgs, outputs::RouteOutputs, router::Router};
use super::Status;
use crate::args::{Outputs, PrepareArgs, RuleArgs, SearchArgs, SeedArg, UnitsArg, restate};

const EXAMPLES: &str = "\
Examples:
  wayfield route town.map --from 3,4 --to 60,51
  wayfield route town.map --seed 1 -o route.png
  wayfield route town.map --from 3,4 --via 9,9 --to 60,51 --any-angle
  wayfield route town.map --radius 1.5 --seed 1
  wayfield route town.map --from 3,4 --to 8,2,1 --floor attic.map --link 5,5:5,5,1:4
  wayfield route town.map --queries town.scen --json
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
    errand: ErrandArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    floors: FloorArgs,
    #[command(flatten)]
    prepare: PrepareArgs,
    #[command(flatten)]
    read: LoadOptions,
}

impl Args {
    pub fn run(self, out: &mut (dyn Write + Send)) -> anyhow::Result<Status> {
        let inputs =
            [&self.queries, &self.rules.classes, &self.prepare.index].into_iter().flatten();
        self.outputs.check(inputs.chain([&self.map]).chain(&self.floors.floors))?;
        // A batch may be prepared unasked.
        if self.queries.is_none() {
            self.prepare.check_is_used()?;
        }
        let world = wayfield_io::load(&self.map, &self.read)?;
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
        let mut router =
            Router::new(&world, self.errand.goes_upstairs()).with_context(|| self.map_name())?;
        let queries = self.queries(router.ground(), &coordinates)?;
        let repays =
            || matches!(&router, Router::Flat(finder) if finder.repays_preparing(&queries));
        if let Some(first) = queries.first().filter(|_| self.prepare.is_asked_for() || repays()) {
            self.prepare.apply(router.floors_mut(), first)?;
        }
        let job = Job { args: self, world, coordinates, router };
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
        let options = self.rules.add_to(self.search.options(), coordinates);
        let like = self.errand.shape(options, coordinates).with_context(|| self.map_name())?;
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

    fn map_name(&self) -> String {
        self.map.display().to_string()
    }
}

/// The command with its map loaded.
struct Job<'a> {
    args: &'a Args,
    world: World,
    coordinates: Coordinates,
    router: Router,
}

impl Job<'_> {
    fn answer_one(&self, query: &Query, out: &mut dyn Write) -> anyhow::Result<Status> {
        let Self { args, world, coordinates, router } = self;
        let mut workspace = Default::default();
        let answer = router.answer(query, &mut workspace).with_context(|| args.map_name())?;
        let mut writer = args.outputs.open(world, *coordinates, true)?;
        writer.add(query, &answer)?;
        writer.finish()?;
        // The terminal shows one floor.
        if !args.json && args.outputs.is_empty() && world.floors.is_empty() {
            Outputs::default().preview(world, &Overlay { routes: answer.drawn(query) }, out)?;
        }
        let mut line = Vec::new();
        self.push_line(&mut line, query, &answer);
        out.write_all(&line)?;
        if !args.json {
            text::write_way(out, &answer, coordinates)?;
        }
        Ok(if answer.outcome() == Outcome::Unreachable { Status::NoRoute } else { Status::Done })
    }

    fn answer_many(
        &self,
        queries: &[Query],
        out: &mut (dyn Write + Send),
    ) -> anyhow::Result<Status> {
        let has_files = !self.args.outputs.is_empty();
        let mut writer = self.args.outputs.open(&self.world, self.coordinates, false)?;
        let mut printed = Ok(());
        batch::answer_in_order(
            &self.router,
            queries,
            |(text, answers): &mut (Vec<u8>, Vec<_>), query, answer| {
                self.push_line(text, query, &answer);
                answers.extend(has_files.then(|| (query, answer.into_owned())));
            },
            |(text, answers)| {
                answers.iter().try_for_each(|(query, answer)| writer.add(query, answer))?;
                // The files are finished even if the reader of `out` stops early.
                if !has_files {
                    out.write_all(&text)?;
                } else if printed.is_ok() {
                    printed = out.write_all(&text);
                }
                Ok(())
            },
        )?;
        writer.finish()?;
        printed?;
        Ok(Status::Done)
    }

    fn push_line(&self, text: &mut Vec<u8>, query: &Query, answer: &Answer) {
        if self.args.json {
            answer.push_json(text, &self.coordinates);
        } else {
            text::push_line(text, query, answer, &self.coordinates);
        }
    }
}
