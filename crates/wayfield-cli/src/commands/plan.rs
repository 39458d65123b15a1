//! `wayfield plan`

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value, json};
use wayfield::{Cell, Finder};
use wayfield_gen::World;
use wayfield_io::{Coordinates, LoadOptions, Recording, load_trips};
use wayfield_sim::{NoPlan, Plan, PlanError, Planner};

use super::Status;
use crate::{
    args::{MovesArg, RecordingArgs, UnitsArg},
    summary::note_unused_links,
};

const EXAMPLES: &str = "\
Examples:
  wayfield plan town.map town.scen --bots 100 --moves 4
  wayfield plan town.map town.scen --improve 0.5 --trace plan.txt -o plan.gif";

/// Plan how every bot gets from its start to its goal with no collision
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map
    map: PathBuf,
    /// The starts and goals, a bot a line
    scen: PathBuf,
    #[command(flatten)]
    read: LoadOptions,
    #[command(flatten)]
    units: UnitsArg,
    /// Take only the first N bots of the file [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    bots: Option<u32>,
    #[command(flatten)]
    moves: MovesArg,
    /// Give up if no plan is found in this time
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Go on for this long after the first plan, lowering its sum of costs
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    improve: Option<Duration>,
    /// Another seed gives another plan
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    recording: RecordingArgs,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, 0 or more")
}

/// Says yes until `time` has passed.
fn for_up_to(time: Duration) -> impl Fn() -> bool {
    let began = Instant::now();
    move || began.elapsed() < time
}

/// A whole cost is written as a whole number, as other solvers write it.
fn cost_json(cost: f64) -> Value {
    if cost == cost as u64 as f64 { json!(cost as u64) } else { json!(cost) }
}

/// Names the cell as the user's file does.
fn restate(error: PlanError, coordinates: &Coordinates) -> anyhow::Error {
    match error {
        PlanError::Shared { cell, .. } => {
            let position = coordinates.position(cell).to_string();
            anyhow!(error.to_string().replace(&cell.to_string(), &position))
        }
        _ => error.into(),
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        wayfield_io::check_files(self.recording.paths(), [&self.map, &self.scen])?;
        let world = wayfield_io::load(&self.map, &self.read)?;
        note_unused_links(&world, "plan");
        let coordinates = self.units.of(&world)?;
        let trips = self.trips(&world, &coordinates)?;
        // Files that cannot be written are refused before the search, not after.
        let record = |ticks| self.recording.start(Recording::new(0, ticks), &world, coordinates);
        drop(record(0)?);

        let began = Instant::now();
        let elapsed_ms = || began.elapsed().as_secs_f64() * 1e3;
        let finder = Finder::new(world.grid.clone());
        let planner = Planner::new(&finder).moves(self.moves.get()).seed(self.seed);
        let outcome = planner.solve(&trips, for_up_to(self.time_limit));
        let outcome = outcome.map_err(|error| restate(error, &coordinates));
        let mut plan = match outcome.with_context(|| self.scen.display().to_string())? {
            Ok(plan) => plan,
            Err(reason) => return self.report_failure(reason, trips.len(), elapsed_ms(), out),
        };
        let first = (plan.sum_of_costs(), elapsed_ms());
        if let Some(time) = self.improve {
            planner.improve(&mut plan, for_up_to(time));
        }
        let time_ms = elapsed_ms();

        if self.recording.paths().next().is_some() {
            let mut recording = record(plan.makespan() as u64)?;
            let goals = Vec::from_iter(trips.iter().map(|trip| Some(trip.1)));
            plan.ticks().try_for_each(|positions| recording.record(&positions, &goals))?;
            self.recording.finish(recording)?;
        }
        self.report(&plan, planner.lower_bound(&plan), first, time_ms, out)?;
        Ok(Status::Done)
    }

    fn trips(&self, world: &World, coordinates: &Coordinates) -> anyhow::Result<Vec<(Cell, Cell)>> {
        let trips = load_trips(&self.scen, &world.grid, coordinates)?;
        let (name, listed) = (self.scen.display(), trips.len());
        let (bots, floor) =
            (self.bots.map_or(listed, |bots| bots as usize), world.grid.walkable_count());
        ensure!(listed > 0, "{name} lists no bot");
        ensure!(bots <= floor, "{bots} bots do not fit on the map's {floor} floor cells");
        ensure!(bots <= listed, "--bots asks for {bots} bots, and {name} lists only {listed}");
        Ok(trips[..bots].iter().map(|trip| (trip.start, trip.goal)).collect())
    }

    fn report(
        &self,
        plan: &Plan,
        lower_bound: f64,
        (first_cost, first_ms): (f64, f64),
        time_ms: f64,
        out: &mut dyn Write,
    ) -> std::io::Result<()> {
        let (bots, makespan, cost) = (plan.bots(), plan.makespan(), plan.sum_of_costs());
        if self.json {
            let summary = json!({
                "solved": true, "bots": bots, "sum_of_costs": cost_json(cost),
                "lower_bound": cost_json(lower_bound), "makespan": makespan, "time_ms": time_ms,
                "first_sum_of_costs": cost_json(first_cost), "first_time_ms": first_ms,
            });
            return writeln!(out, "{summary}");
        }
        writeln!(
            out,
            "{bots} bots reach their goals in {makespan} ticks; planned in {time_ms:.1} ms"
        )?;
        writeln!(out, "sum of costs {cost:.0}, lower bound {lower_bound:.0}")?;
        if self.improve.is_some() {
            writeln!(out, "the first plan, after {first_ms:.1} ms, had {first_cost:.0}")?;
        }
        Ok(())
    }

    fn report_failure(
        &self,
        reason: NoPlan,
        bots: usize,
        time_ms: f64,
        out: &mut dyn Write,
    ) -> anyhow::Result<Status> {
        let (status, advice) = match reason {
            NoPlan::OutOfTime => ("out_of_time", "; --time-limit allows more"),
            NoPlan::OutOfMemory => ("out_of_memory", ""),
            _ => ("impossible", ""),
        };
        if self.json {
            let summary = json!({
                "solved": false, "bots": bots, "status": status, "reason": reason.to_string(),
                "sum_of_costs": null, "lower_bound": null, "makespan": null, "time_ms": time_ms,
            });
            writeln!(out, "{summary}")?;
        } else {
            writeln!(out, "{reason}{advice}")?;
        }
        Ok(Status::NoRoute)
    }
}
