//! What a job does: generate a world, route through it, and walk bots on it.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use wayfield::{Finder, Moves, Outcome, Path, Query, Scratch};
use wayfield_gen::{Blocks, City, Measures, Paths, Places, Point, World, random::stream};
use wayfield_sim::Simulation;

use crate::{
    Row,
    section::{Section, Settings, fields, typed},
};

/// Why one combination failed.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The keys of `[route]`.
#[derive(Serialize, Deserialize)]
pub struct Routing {
    /// How many random pairs of connected cells.
    queries: u32,
    moves: u8,
}

impl Default for Routing {
    fn default() -> Self {
        Self { queries: 100, moves: 8 }
    }
}

/// The keys of `[simulate]`.
#[derive(Serialize, Deserialize)]
pub struct Walk {
    bots: u32,
    ticks: u64,
    moves: u8,
    seed: u64,
}

impl Default for Walk {
    fn default() -> Self {
        Self { bots: 100, ticks: 200, moves: 8, seed: 0 }
    }
}

impl Walk {
    pub fn from_settings(settings: &Settings, seed: u64) -> serde_json::Result<Self> {
        let mut settings = settings.clone();
        settings.insert("seed".into(), seed.into());
        typed(&settings)
    }
}

#[derive(Default, Serialize)]
struct WorldFacts {
    walkable_share: f64,
    generate_ms: f64,
}

#[derive(Default, Serialize)]
struct RouteFacts {
    mean_cost: f64,
    /// The cost of all paths over the straight distance between their ends.
    detour: f64,
    mean_turns: f64,
    query_ms: f64,
}

#[derive(Default, Serialize)]
struct BotFacts {
    goals_reached: u64,
    /// The share of steps in which a bot moved.
    moving_share: f64,
    tick_ms: f64,
}

/// Times differ from run to run, so rows hold them only on request.
pub fn is_timing(column: &str) -> bool {
    ["generate_ms", "query_ms", "tick_ms"].contains(&column)
}

/// The columns of results that `section` fills.
pub fn columns(section: Section, timings: bool) -> Vec<String> {
    let parts = match section {
        Section::Blocks => vec![fields(&WorldFacts::default())],
        Section::Paths | Section::City => {
            vec![fields(&WorldFacts::default()), fields(&Measures::default())]
        }
        Section::Route => vec![fields(&RouteFacts::default())],
        Section::Simulate => vec![fields(&BotFacts::default())],
    };
    parts
        .into_iter()
        .flatten()
        .map(|(name, _)| name)
        .filter(|name| timings || !is_timing(name))
        .collect()
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e3)
}

pub fn generate(generator: Section, settings: &Settings, seed: u64) -> Result<World, Failure> {
    Ok(match generator {
        Section::Blocks => typed::<Blocks>(settings)?.generate(seed)?,
        Section::Paths => typed::<Paths>(settings)?.generate(seed)?,
        Section::City => typed::<City>(settings)?.generate(seed)?,
        Section::Route | Section::Simulate => {
            return Err(format!("{} is no generator", generator.name()).into());
        }
    })
}

pub fn describe(world: &World, generate_ms: f64) -> Row {
    let walkable_share = world.grid.walkable_count() as f64 / world.grid.cell_count() as f64;
    let mut row = fields(&WorldFacts { walkable_share, generate_ms });
    row.extend(world.plan.iter().flat_map(|plan| fields(&Measures::of(plan))));
    row
}

fn moves_of(ways: u8) -> Result<Moves, Failure> {
    match ways {
        8 => Ok(Moves::Eight),
        4 => Ok(Moves::Four),
        other => Err(format!("moves must be 8 or 4, not {other}").into()),
    }
}

pub fn route(world: &World, settings: &Settings, seed: u64) -> Result<Row, Failure> {
    let routing: Routing = typed(settings)?;
    let moves = moves_of(routing.moves)?;
    let finder = Finder::new(world.grid.clone());
    let (places, random) = (Places::new(&finder), &mut stream(seed, "sweep routes", 0));
    let (mut scratch, mut path) = (Scratch::default(), Path::default());
    let (mut cost, mut direct, mut turns, mut busy_ms) = (0.0, 0.0, 0, 0.0);
    for _ in 0..routing.queries {
        let (start, goal) = places.pair(random)?;
        let query = Query::new(start, goal).moves(moves).waypoints_only();
        let (outcome, ms) = timed(|| finder.find_with(&mut scratch, &query, &mut path));
        busy_ms += ms;
        if outcome? == Outcome::Found {
            cost += path.cost();
            direct += Point::centre_of(start).distance(Point::centre_of(goal));
            turns += path.waypoints().len().saturating_sub(2);
        }
    }
    let count = f64::from(routing.queries);
    Ok(fields(&RouteFacts {
        mean_cost: cost / count,
        detour: cost / direct,
        mean_turns: turns as f64 / count,
        query_ms: busy_ms / count,
    }))
}

pub fn simulate(world: &World, settings: &Settings, seed: u64) -> Result<Row, Failure> {
    let Walk { bots, ticks, moves, seed } = Walk::from_settings(settings, seed)?;
    let rules = wayfield_sim::Settings::seeded(seed).moves(moves_of(moves)?);
    let mut sim = Simulation::new(Finder::new(world.grid.clone()), rules);
    for _ in 0..bots {
        sim.spawn_anywhere()?;
    }
    let (mut moves, mut busy_ms, mut before) = (0, 0.0, Vec::new());
    for _ in 0..ticks {
        sim.positions().clone_into(&mut before);
        busy_ms += timed(|| sim.step().len()).1;
        moves += before.iter().zip(sim.positions()).filter(|(from, to)| from != to).count() as u64;
    }
    let moving_share = moves as f64 / (f64::from(bots) * ticks as f64);
    Ok(fields(&BotFacts {
        goals_reached: sim.goals_reached(),
        moving_share,
        tick_ms: busy_ms / ticks as f64,
    }))
}
