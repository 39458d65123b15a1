//! `wayfield simulate`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use serde_json::json;
use wayfield::{Cell, Layer};
use wayfield_gen::{Blocks, City, World};
use wayfield_io::{AtomicFile, FieldFile, check_spares, load_trips};
use wayfield_sim::{Collisions, Goals, Settings, Simulation};

use super::{Status, info::describe};
use crate::{
    args::{MovesArg, ReadArgs, SeedArg, Size, UnitsArg},
    note,
    recorders::Recorders,
};

const EXAMPLES: &str = "\
With no map, no file to write and no --json, an animation goes to run.gif, or to run-2.gif and so on
if that name is taken.

Examples:
  wayfield simulate
  wayfield simulate --size 512x384 --bots 2000 --goals doors --seed 1 -o run.gif
  wayfield simulate town.map --bots 1000 --ticks 2000 --moves 4 --trace trace.txt --json
  wayfield simulate town.map --save monday.run
  wayfield simulate --resume monday.run --ticks 500";

/// Walk bots from goal to goal with no collision, and animate them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map to walk [default: a generated city]
    map: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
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
    /// Write where every bot stands, a line a tick, as mapf-visualizer reads
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write how long bots were held up on each cell: a heat map as .png or .svg, or the ticks as
    /// .npy, .csv, .tsv or .json; may repeat
    #[arg(long, value_name = "FILE")]
    heat: Vec<PathBuf>,
    /// An animation to write, as .gif; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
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
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        self.check_spares_inputs()?;
        let heat_files = self.heat.iter().map(FieldFile::new).collect::<Result<Vec<_>, _>>()?;
        let saved = self.save.as_ref().map(AtomicFile::create).transpose()?;
        let (world, mut sim) = match &self.resume {
            Some(path) => self.resume(path)?,
            None => self.begin()?,
        };
        let mut recorders = Recorders::create(
            (&world, self.units.of(&world)?),
            self.trace.as_deref(),
            &self.animation_paths(),
            (sim.ticks(), self.ticks),
        )?;
        recorders.record(sim.positions(), sim.goals())?;
        let mut busy = Duration::ZERO;
        for _ in 0..self.ticks {
            let began = Instant::now();
            sim.step();
            busy += began.elapsed();
            recorders.record(sim.positions(), sim.goals())?;
        }
        if let Some(mut file) = saved {
            let path = file.path().display().to_string();
            file.write_all(&sim.save()).context(path.clone())?;
            file.finish()?;
            note(format_args!("wrote {path}"));
        }
        recorders.finish()?;
        for (file, path) in heat_files.iter().zip(&self.heat) {
            file.write(&heat(&sim), &world, &[])?;
            note(format_args!("wrote {}", path.display()));
        }
        self.summarise(&sim, busy.as_secs_f64() * 1e3 / self.ticks.max(1) as f64, out)?;
        Ok(Status::Done)
    }

    /// Only a saved run may replace what it was resumed from.
    fn check_spares_inputs(&self) -> Result<(), wayfield_io::Error> {
        let outputs = || self.outputs.iter().chain(&self.heat).chain(&self.trace);
        for input in self.map.iter().chain([&self.goals]) {
            outputs().chain(&self.save).try_for_each(|output| check_spares(output, input))?;
        }
        self.resume
            .iter()
            .try_for_each(|input| outputs().try_for_each(|path| check_spares(path, input)))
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
            Some(path) => self.read.load(path),
            None if width.min(height) >= city.smallest_side() => Ok(city.generate(seed)?),
            None => Ok(Blocks { width, height, ..Blocks::default() }.generate(seed)?),
        }
    }

    fn starts_and_goals(&self, world: &World) -> anyhow::Result<(Vec<Cell>, Goals)> {
        let is = |word: &str| self.goals.as_os_str().eq_ignore_ascii_case(word);
        if is("random") {
            return Ok((Vec::new(), Goals::Random));
        }
        if is("doors") {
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
        let read = || anyhow::Ok(Simulation::resume(&fs::read(path)?)?);
        let sim = read().with_context(|| path.display().to_string())?;
        let grid = sim.finder().grid();
        let Some(map) = &self.map else { return Ok((grid.clone().into(), sim)) };
        let world = self.read.load(map)?;
        ensure!(world.grid == *grid, "{} is not the map of {}", map.display(), path.display());
        Ok((world, sim))
    }

    /// The animations asked for, or for a bare `simulate` one whose name replaces no file.
    fn animation_paths(&self) -> Vec<PathBuf> {
        let files = [&self.map, &self.trace, &self.save, &self.resume];
        let has_outputs = !(self.outputs.is_empty() && self.heat.is_empty());
        if files.iter().any(|file| file.is_some()) || self.json || has_outputs {
            return self.outputs.clone();
        }
        let later = (2..).map(|number| format!("run-{number}.gif"));
        let mut names = std::iter::once("run.gif".into()).chain(later).map(PathBuf::from);
        names.find(|path| !path.exists()).into_iter().collect()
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
