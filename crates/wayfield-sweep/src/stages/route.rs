//! The `[route]` stage: paths between random connected cells.

use serde::{Deserialize, Serialize};
use wayfield::{
    Diagonals, Finder, Moves, Outcome, Path, Preparation, Query, QueryError, Scratch, Size,
    Strategy,
};
use wayfield_gen::{Places, Point, Traveller, World, random::stream};

use super::{Failure, timed};

/// The keys of `[route]`, named as the options of [`Query`].
#[derive(Serialize, Deserialize)]
pub struct Routing {
    queries: u32,
    #[serde(with = "wayfield_sim::ways")]
    moves: Moves,
    #[serde(with = "DiagonalsName")]
    diagonals: Diagonals,
    strategy: StrategyName,
    prepare: bool,
    traveller: Option<Traveller>,
    size: u16,
    radius: f64,
    any_angle: bool,
    fewest_turns: bool,
    turn_penalty: f64,
    max_cost: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Diagonals", rename_all = "snake_case")]
enum DiagonalsName {
    #[serde(alias = "both")]
    BothSidesFree,
    #[serde(alias = "one")]
    OneSideFree,
    Always,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StrategyName {
    Auto,
    Astar,
    Canonical,
    Jumps,
}

impl Default for Routing {
    fn default() -> Self {
        Self {
            queries: 100,
            moves: Moves::Eight,
            diagonals: Diagonals::default(),
            strategy: StrategyName::Auto,
            prepare: false,
            traveller: None,
            size: 1,
            radius: 0.0,
            any_angle: false,
            fewest_turns: false,
            turn_penalty: 0.0,
            max_cost: None,
        }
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
        let (model, mut finder) = (self.query()?, self.finder(world)?);
        if self.prepare {
            finder.prepare_with(&Preparation::like(&model));
        }
        let (places, random) = (Places::new(&finder), &mut stream(seed, "sweep routes", 0));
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

    /// A traveller gets the map at its own prices, so that its ends lie where it may go.
    fn finder(&self, world: &World) -> Result<Finder, Failure> {
        Ok(Finder::new(match self.traveller {
            None => world.grid.clone(),
            Some(_) if world.terrain.is_none() => {
                return Err("a traveller needs the terrain of a city".into());
            }
            Some(traveller) => world.grid_with_classes().priced_by(&traveller.costs()),
        }))
    }

    fn query(&self) -> Result<Query, Failure> {
        let strategy = match self.strategy {
            StrategyName::Auto => Strategy::Auto,
            StrategyName::Astar => Strategy::AStar,
            StrategyName::Canonical => Strategy::Canonical,
            StrategyName::Jumps => Strategy::Jumps,
        };
        let mut query = Query::at((0, 0)).moves(self.moves).strategy(strategy);
        query = match (self.size, self.radius) {
            (1, 0.0) => query,
            (side, 0.0) => query.size(Size::Square(side)),
            (1, radius) => query.size(Size::Radius(radius)),
            _ => return Err("a unit has a size or a radius, not both".into()),
        };
        if self.diagonals != Diagonals::default() {
            query = query.diagonals(self.diagonals);
        }
        if self.any_angle {
            query = query.any_angle();
        }
        if self.fewest_turns {
            query = query.fewest_turns();
        }
        if self.turn_penalty != 0.0 {
            query = query.turn_penalty(self.turn_penalty);
        }
        Ok(self.max_cost.into_iter().fold(query, Query::max_cost))
    }
}
