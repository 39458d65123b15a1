//! What a job does: generate a world, route through it, and walk bots on it.

mod route;
mod simulate;

use std::time::Instant;

use serde::Serialize;
use wayfield_gen::{Blocks, City, Measures, Paths, World};

use crate::{
    Row,
    section::{Section, Settings, fields, typed},
};
pub use route::Routing;
pub use simulate::Walk;
use {route::RouteFacts, simulate::BotFacts};

/// Why one combination failed.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Default, Serialize)]
struct WorldFacts {
    walkable_share: f64,
    generate_ms: f64,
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
    let mut names: Vec<String> = parts
        .into_iter()
        .flatten()
        .map(|(name, _)| name)
        .filter(|name| timings || !is_timing(name))
        .collect();
    names.sort();
    names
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
