//! `wayfield bench`

use std::{
    hint::black_box,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde_json::json;
use wayfield::{Cell, Finder, Grid, Moves, Path, Query, QueryError, Scratch, Strategy};
use wayfield_gen::random::stream;
use wayfield_io::{LoadOptions, Trip, load_trips};

use super::Status;
use crate::{
    args::{PrepareArgs, SearchArgs, UnitsArg},
    summary::note_unused_links,
};

const PASSES: usize = 3;
/// Some published lengths have only six significant digits.
const TOLERANCE: f64 = 1e-5;

const EXAMPLES: &str = "\
The queries run shuffled on one thread, with every cell written out; the best of three passes
counts. Each path is then checked step by step, and its length against the file's, or against
plain A* where the file has none or the moves are four-way.

Examples:
  wayfield bench town.map town.scen
  wayfield bench town.map town.scen --moves 4 --json";

/// Time the queries of a file, and check their answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to cross
    map: PathBuf,
    /// Its queries, as a .scen or .csv file
    scen: PathBuf,
    #[command(flatten)]
    units: UnitsArg,
    #[command(flatten)]
    search: SearchArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    prepare: PrepareArgs,
    #[command(flatten)]
    read: LoadOptions,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.prepare.check_is_used()?;
        let world = wayfield_io::load(&self.map, &self.read)?;
        note_unused_links(&world, "bench");
        let (coordinates, grid) = (self.units.of(&world)?, world.grid);
        let mut trips = load_trips(&self.scen, &grid, &coordinates)?;
        anyhow::ensure!(!trips.is_empty(), "{}: the file has no queries", self.scen.display());
        trips.shuffle(&mut stream(0, "bench", 0));
        let like = self.search.options().query()?;
        let queries: Vec<Query> =
            trips.iter().map(|trip| like.clone().between(trip.start, trip.goal)).collect();

        let began = Instant::now();
        let mut finder = Finder::new(grid);
        if self.prepare.is_asked_for() {
            self.prepare.apply(std::slice::from_mut(&mut finder), &queries[0])?;
        } else {
            finder.warm_up(self.search.moves.get());
        }
        let setup_ms = began.elapsed().as_secs_f64() * 1e3;
        let mean_us = best_pass(&finder, &queries)?.as_secs_f64() * 1e6 / queries.len() as f64;
        let (count, index_bytes) = (queries.len(), finder.index_bytes());
        let is_wrong = |(trip, query): &(&Trip, &Query)| !self.is_right(&finder, trip, query);
        let wrong = trips.par_iter().zip(&queries).filter(is_wrong).count();

        if self.json {
            let figures = json!({
                "queries": count, "wrong": wrong, "mean_us": mean_us,
                "setup_ms": setup_ms, "index_bytes": index_bytes,
            });
            writeln!(out, "{figures}")?;
        } else {
            writeln!(out, "{count} queries, {wrong} wrong, {mean_us:.2} µs a query")?;
            writeln!(out, "set-up {setup_ms:.2} ms, index {:.2} MB", index_bytes as f64 / 1e6)?;
        }
        Ok(Status::Done)
    }

    fn is_right(&self, finder: &Finder, trip: &Trip, query: &Query) -> bool {
        let moves = self.search.moves.get();
        let answer = |query: &Query| finder.query(query).ok().flatten();
        let optimum = trip.optimum.filter(|_| moves == Moves::Eight).or_else(|| {
            answer(&query.clone().strategy(Strategy::AStar).waypoints_only())
                .map(|path| path.cost())
        });
        match (answer(query), optimum) {
            (Some(path), Some(optimum)) => {
                let cells = path.cells();
                let is_optimum = |length: f64| (length - optimum).abs() <= TOLERANCE * optimum;
                (cells.first(), cells.last()) == (Some(&trip.start), Some(&trip.goal))
                    && is_optimum(path.cost())
                    && walked_cost(finder.grid(), cells, moves).is_some_and(is_optimum)
            }
            (path, optimum) => path.is_none() && optimum.is_none(),
        }
    }
}

fn best_pass(finder: &Finder, queries: &[Query]) -> Result<Duration, QueryError> {
    let (mut scratch, mut path) = (Scratch::default(), Path::default());
    let mut best = Duration::MAX;
    for _ in 0..PASSES {
        let began = Instant::now();
        for query in queries {
            let outcome = finder.find_with(&mut scratch, query, &mut path)?;
            black_box(&(outcome, path.cells()));
        }
        best = best.min(began.elapsed());
    }
    Ok(best)
}

/// The cost of a walk over `cells`, or `None` if a step breaks the rules.
fn walked_cost(grid: &Grid, cells: &[Cell], moves: Moves) -> Option<f64> {
    let step_cost = |step: &[Cell]| {
        let (from, to) = (step[0], step[1]);
        let (dx, dy) = from.delta_to(to);
        let length = match (dx.abs(), dy.abs(), moves) {
            (0, 1, _) | (1, 0, _) => 1.0,
            (1, 1, Moves::Eight) => std::f64::consts::SQRT_2,
            _ => return None,
        };
        let touched = [to, from.offset(dx, 0), from.offset(0, dy)];
        touched.into_iter().all(|cell| grid.is_walkable(cell)).then(|| length * grid.cost(to))
    };
    cells.windows(2).map(step_cost).sum()
}
