//! The `[route]` stage: paths between random connected cells.

use serde::{Deserialize, Serialize};
use wayfield::{Finder, Outcome, Path, Preparation, QueryError, Scratch};
use wayfield_gen::{Places, Point, World, random::stream};
use wayfield_io::QueryOptions;

use super::{Failure, timed};

/// The keys of `[route]`: these, and the options of a query.
#[derive(Serialize, Deserialize)]
pub struct Routing {
    queries: u32,
    prepare: bool,
    #[serde(flatten)]
    options: QueryOptions,
}

impl Default for Routing {
    fn default() -> Self {
        Self { queries: 100, prepare: false, options: QueryOptions::default() }
    }
}

/// The means are over the paths that were found.
#[derive(Default, Serialize)]
pub struct RouteFacts {
    found_share: f64,
    mean_cost: f64,
    /// The cost of the paths over the straight distance between their ends.
    detour: f64,
    mean_turns: f64,
    query_ms: f64,
}

impl Routing {
    pub fn run(&self, world: &World, seed: u64) -> Result<RouteFacts, Failure> {
        let grid = match self.options.traveller {
            None => world.grid.clone(),
            Some(_) if world.terrain.is_some() => world.grid_with_classes(),
            Some(_) => return Err("a traveller needs the terrain of a city".into()),
        };
        let (model, mut finder) = (self.options.query()?, Finder::new(grid));
        // Units of every size get the same ends, so that their rows can be compared.
        let point = QueryOptions { size: 1, radius: 0.0, ..self.options.clone() }.query()?;
        let places = Places::for_query(&finder, &point)?;
        if self.prepare {
            finder.prepare_with(&Preparation::like(&model));
        }
        let random = &mut stream(seed, "sweep routes", 0);
        let (mut scratch, mut path) = (Scratch::default(), Path::default());
        let (mut found, mut cost, mut direct, mut turns, mut busy_ms) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for _ in 0..self.queries {
            let (start, goal) = places.pair(random)?;
            let query = model.clone().between(start, goal);
            let (outcome, ms) = timed(|| finder.find_with(&mut scratch, &query, &mut path));
            busy_ms += ms;
            // An end where the unit does not fit is a path not found.
            if !matches!(outcome, Err(QueryError::Closed { .. })) && outcome? == Outcome::Found {
                found += 1.0;
                cost += path.cost();
                direct += Point::centre_of(start).distance(Point::centre_of(goal));
                turns += path.waypoints().len().saturating_sub(2) as f64;
            }
        }
        let asked = f64::from(self.queries);
        Ok(RouteFacts {
            found_share: found / asked,
            mean_cost: cost / found,
            detour: cost / direct,
            mean_turns: turns / found,
            query_ms: busy_ms / asked,
        })
    }
}
