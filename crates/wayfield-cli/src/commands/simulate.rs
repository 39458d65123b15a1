//! `wayfield simulate`

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use serde_json::json;
use wayfield::{Cell, Layer};
use wayfield_gen::{Blocks, City, World};
use wayfield_io::{FieldFile, LoadOptions, Recording, load_trips, read_saved, write_atomically};
use wayfield_sim::{Collisions, Goals, Settings, Simulation};

use super::Status;
use crate::{
    args::{MovesArg, RecordingArgs, SeedArg, Size, UnitsArg},
    summary::{describe, note_unused_links},
    wrote,
};

const EXAMPLES: &str = "\
With no map, no file to write and no --json, an animation goes to run.gif, or to run-2.gif and so on
if that name is taken.

Examples:
  wayfield simulate
  wayfield simulate --size 256x192 --bots 500 --goals doors --seed 1 -o run.gif
  wayfield simulate town.map --bots 500 --ticks 1000 --moves 4 --trace trace.txt --json
  wayfield simulate town.map --save monday.run
  wayfield simulate --resume monday.run --ticks 500";

/// Walk bots from goal to goal with no collision, and animate them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to walk [default: a generated city]
    map: Option<PathBuf>,
    #[command(flatten)]
    read: LoadOptions,
    #[command(flatten)]
    units: UnitsArg,
    /// Columns and rows of the generated city; under 126 a side, a world of blocks stands in
    #[arg(long, value_name = "WxH", default_value = "384x336", conflicts_with = "map")]
    size: Size,
    /// How many bots [default: 100, or fewer on a small map]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    bots: Option<u32>,
    /// How long to run; a bot takes one step a tick
    #[arg(long, value_name = "T", default_value_t = 200)]
    ticks: u64,
    #[command(flatten)]
    moves: MovesArg,
    /// Whether bots avoid each other; if not, each keeps to an exactly shortest path
    #[arg(long, value_name = "MODE", default_value = "on", ignore_case = true)]
    collisions: Switch,
    /// Where bots go: random, doors (of a city's buildings), or a file of starts and goals
    #[arg(long, value_name = "WHERE", default_value = "random")]
    goals: PathBuf,
    #[command(flatten)]
    seed: SeedArg,
    /// Go on with a saved run; MAP may name its map again, for pictures and coordinates
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["size", "bots", "moves", "collisions", "goals", "seed"])]
    resume: Option<PathBuf>,
    /// Save the run as it ends, for --resume
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write how long bots were held up on each cell: a heat map as .png or .svg, or the ticks as
    /// .npy, .csv, .tsv or .json; may repeat
    #[arg(long, value_name = "FILE")]
    heat: Vec<PathBuf>,
    #[command(flatten)]
    recording: RecordingArgs,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Args {
    pub fn run(mut self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.add_usual_animation();
        self.check()?;
        let heat_files = self.heat.iter().map(FieldFile::new).collect::<Result<Vec<_>, _>>()?;
        let (world, mut sim) = match &self.resume {
            Some(path) => self.resume(path)?,
            None => self.begin()?,
        };
        note_unused_links(&world, "simulate");
        let recording = Recording::new(sim.ticks(), self.ticks);
        let mut recording = self.recording.start(recording, &world, self.units.of(&world)?)?;
        recording.record(sim.positions(), sim.goals())?;
        let mut busy = Duration::ZERO;
        for _ in 0..self.ticks {
            let began = Instant::now();
            sim.step();
            busy += began.elapsed();
            recording.record(sim.positions(), sim.goals())?;
        }
        if let Some(path) = &self.save {
            write_atomically(path, |file| file.write_all(&sim.save()))?;
            wrote(path);
        }
        self.recording.finish(recording)?;
        for (file, path) in heat_files.iter().zip(&self.heat) {
            file.write(&heat(&sim), &world, &[])?;
            wrote(path);
        }
        self.summarise(&sim, busy.as_secs_f64() * 1e3 / self.ticks.max(1) as f64, out)?;
        Ok(Status::Done)
    }

    /// Gives a bare `simulate` an animation whose name replaces no file.
    fn add_usual_animation(&mut self) {
        let files = [&self.map, &self.save, &self.resume].into_iter().flatten();
        if !self.json && files.chain(&self.heat).chain(self.recording.paths()).next().is_none() {
            let later = (2..).map(|number| format!("run-{number}.gif"));
            let mut names = std::iter::once("run.gif".into()).chain(later).map(PathBuf::from);
            self.recording.animations.extend(names.find(|path| !path.exists()));
        }
    }

    fn check(&self) -> anyhow::Result<()> {
        ensure!(
            self.map.is_some() || self.read == LoadOptions::default(),
            "the options for reading a map need a MAP"
        );
        let views = || self.recording.paths().chain(&self.heat);
        let inputs = self.map.iter().chain(self.goals_file());
        wayfield_io::check_files(views().chain(&self.save), inputs)?;
        // Only a saved run may replace what it was resumed from.
        Ok(wayfield_io::check_files(views(), &self.resume)?)
    }

    fn has_goals(&self, word: &str) -> bool {
        self.goals.as_os_str().eq_ignore_ascii_case(word)
    }

    fn goals_file(&self) -> Option<&PathBuf> {
        Some(&self.goals).filter(|_| !self.has_goals("random") && !self.has_goals("doors"))
    }

    fn begin(&self) -> anyhow::Result<(World, Simulation)> {
        let seed = self.seed.get_or_draw();
        let world = self.world(seed)?;
        let (starts, goals) = self.starts_and_goals(&world)?;
        let floor = world.grid.walkable_count();
        let bots = self.bots.map_or((floor / 10).clamp(1, 100), |bots| bots as usize);
        let collisions = match self.collisions {
            Switch::On => Collisions::On,
            Switch::Off => Collisions::Off,
        };
        ensure!(
            bots <= floor.max(1) || collisions == Collisions::Off,
            "{bots} bots do not fit on the map's {floor} floor cells"
        );
        let settings = Settings::seeded(seed).moves(self.moves.get()).collisions(collisions);
        let mut sim = Simulation::new(world.grid.clone(), settings.goals(goals));
        for bot in 0..bots {
            // A file of single queries may well name one start twice.
            if starts.get(bot).is_none_or(|&start| sim.spawn(start).is_err()) {
                sim.spawn_anywhere()?;
            }
        }
        Ok((world, sim))
    }

    fn world(&self, seed: u64) -> anyhow::Result<World> {
        let Size { width, height } = self.size;
        let city = City { width, height, ..City::default() };
        match &self.map {
            Some(path) => Ok(wayfield_io::load(path, &self.read)?),
            None if width.min(height) >= city.smallest_side() => Ok(city.generate(seed)?),
            None => Ok(Blocks { width, height, ..Blocks::default() }.generate(seed)?),
        }
    }

    fn starts_and_goals(&self, world: &World) -> anyhow::Result<(Vec<Cell>, Goals)> {
        if self.has_goals("random") {
            return Ok((Vec::new(), Goals::Random));
        }
        if self.has_goals("doors") {
            let doors = Goals::doors(world).context("--goals doors needs a city with two doors")?;
            return Ok((Vec::new(), doors));
        }
        let trips = load_trips(&self.goals, &world.grid, &self.units.of(world)?)
            .context("--goals takes random, doors or a file of starts and goals")?;
        ensure!(!trips.is_empty(), "{} lists no goal", self.goals.display());
        let (starts, goals) = trips.iter().map(|trip| (trip.start, trip.goal)).unzip();
        Ok((starts, Goals::InTurn(goals)))
    }

    fn resume(&self, path: &Path) -> anyhow::Result<(World, Simulation)> {
        let sim =
            Simulation::resume(&read_saved(path)?).with_context(|| path.display().to_string())?;
        let grid = sim.finder().grid();
        let Some(map) = &self.map else { return Ok((grid.clone().into(), sim)) };
        let world = wayfield_io::load(map, &self.read)?;
        ensure!(world.grid == *grid, "{} is not the map of {}", map.display(), path.display());
        Ok((world, sim))
    }

    fn summarise(
        &self,
        sim: &Simulation,
        tick_ms: f64,
        out: &mut dyn Write,
    ) -> std::io::Result<()> {
        let (bots, ticks, trips) = (sim.bots().len(), sim.ticks(), sim.statistics());
        let stranded = sim.bots().iter().filter(|&&bot| sim.is_stranded(bot) == Ok(true)).count();
        let (goals, longest) = (trips.trips(), trips.longest_trip());
        if self.json {
            let summary = json!({
                "bots": bots, "ticks": ticks, "goals_reached": goals, "mean_tick_ms": tick_ms,
                "mean_trip": trips.mean_trip(), "median_trip": trips.trip_quantile(0.5),
                "longest_trip": longest, "mean_delay": trips.mean_delay(), "stranded": stranded,
                "seed": sim.settings().seed,
            });
            return writeln!(out, "{summary}");
        }
        writeln!(out, "{}", describe(sim.finder().grid()))?;
        writeln!(
            out,
            "{bots} bots reached {goals} goals in {ticks} ticks, {tick_ms:.3} ms a tick"
        )?;
        if let Some((mean, delay)) = trips.mean_trip().zip(trips.mean_delay()) {
            writeln!(
                out,
                "a trip took {mean:.1} ticks, {delay:.1} more than in free flow; the longest {longest}"
            )?;
        }
        if stranded > 0 {
            writeln!(out, "{stranded} bots wait for goals that no path leads to")?;
        }
        Ok(())
    }
}

/// The congestion on each floor cell, and infinity on walls, as in a field.
fn heat(sim: &Simulation) -> Layer<f64> {
    let grid = sim.finder().grid();
    let mut heat = Layer::filled(grid.width(), grid.height(), f64::INFINITY);
    let floor = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell));
    floor.for_each(|cell| heat[cell] = sim.congestion()[cell].into());
    heat
}
