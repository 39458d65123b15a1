//! `wayfield simulate`

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::json;
use wayfield::Finder;
use wayfield_gen::{Blocks, City, World};
use wayfield_io::{Animation, Trace};
use wayfield_sim::{Settings, Simulation};

use super::{Status, info::describe};
use crate::{
    args::{MovesArg, ReadArgs, SeedArg, Size, UnitsArg},
    note,
};

const EXAMPLES: &str = "\
With no map and none of -o, --trace and --json, the animation goes to run.gif, or to run-2.gif and
so on if that name is taken.

Examples:
  wayfield simulate
  wayfield simulate --size 512x384 --bots 200 --seed 1 -o run.gif
  wayfield simulate town.map --bots 1000 --ticks 2000 --moves 4 --trace trace.txt --json";

/// Walk bots from goal to goal, and animate them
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
    #[arg(long, value_name = "WxH", default_value = "256x192", conflicts_with = "map")]
    size: Size,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    bots: u32,
    /// How long to run; a bot takes one step a tick
    #[arg(long, value_name = "T", default_value_t = 200)]
    ticks: u64,
    #[command(flatten)]
    moves: MovesArg,
    /// Whether bots avoid each other
    #[arg(long, value_name = "MODE", default_value = "off")]
    collisions: Collisions,
    #[command(flatten)]
    seed: SeedArg,
    /// Write where every bot stands, a line a tick, as mapf-visualizer reads
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// An animation to write, as .gif; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Collisions {
    Off,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        let seed = self.seed.get_or_draw();
        let world = self.world(seed)?;
        let settings = Settings::seeded(seed).moves(self.moves.get());
        let mut sim = Simulation::new(Finder::new(world.grid.clone()), settings);
        for _ in 0..self.bots {
            sim.spawn_anywhere()?;
        }
        let mut recorders = Recorders::create(&self, &world)?;
        recorders.record(&sim)?;
        let mut busy = Duration::ZERO;
        for _ in 0..self.ticks {
            let began = Instant::now();
            sim.step();
            busy += began.elapsed();
            recorders.record(&sim)?;
        }
        recorders.finish()?;

        let (bots, ticks, goals) = (self.bots, self.ticks, sim.goals_reached());
        let tick_ms = busy.as_secs_f64() * 1e3 / ticks.max(1) as f64;
        if self.json {
            let summary = json!({
                "bots": bots, "ticks": ticks, "goals_reached": goals,
                "mean_tick_ms": tick_ms, "seed": seed,
            });
            writeln!(out, "{summary}")?;
        } else {
            writeln!(out, "{}", describe(&world.grid))?;
            writeln!(
                out,
                "{bots} bots reached {goals} goals in {ticks} ticks, {tick_ms:.3} ms a tick"
            )?;
        }
        Ok(Status::Done)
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

    /// The animations asked for, or for a bare `simulate` one whose name replaces no file.
    fn animation_paths(&self) -> Vec<PathBuf> {
        if self.map.is_some() || self.trace.is_some() || self.json || !self.outputs.is_empty() {
            return self.outputs.clone();
        }
        let later = (2..).map(|number| format!("run-{number}.gif"));
        let mut names = std::iter::once("run.gif".into()).chain(later).map(PathBuf::from);
        names.find(|path| !path.exists()).into_iter().collect()
    }
}

/// The files that a run streams to.
struct Recorders {
    trace: Option<Trace>,
    animations: Vec<Animation>,
    paths: Vec<PathBuf>,
}

impl Recorders {
    fn create(args: &Args, world: &World) -> anyhow::Result<Self> {
        let coordinates = args.units.of(world)?;
        let mut paths = args.animation_paths();
        let animations = paths.iter().map(|path| Animation::create(path, world, args.ticks));
        let animations = animations.collect::<Result<_, _>>()?;
        paths.extend(args.trace.clone());
        let trace = args.trace.as_ref().map(|path| Trace::create(path, coordinates));
        Ok(Self { trace: trace.transpose()?, animations, paths })
    }

    fn record(&mut self, sim: &Simulation) -> Result<(), wayfield_io::Error> {
        self.trace.iter_mut().try_for_each(|trace| trace.record(sim.positions()))?;
        self.animations.iter_mut().try_for_each(|gif| gif.record(sim.positions(), sim.goals()))
    }

    fn finish(self) -> Result<(), wayfield_io::Error> {
        self.trace.into_iter().try_for_each(Trace::finish)?;
        self.animations.into_iter().try_for_each(Animation::finish)?;
        self.paths.iter().for_each(|path| note(format_args!("wrote {}", path.display())));
        Ok(())
    }
}
