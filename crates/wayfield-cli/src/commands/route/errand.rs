//! Where a route goes, and what shape it has.

use anyhow::Context;
use wayfield::{Cell, Finder, Grid, Query, Spot};
use wayfield_gen::{Places, World, random::stream};
use wayfield_io::{Coordinates, QueryOptions};

use super::place::Place;
use crate::args::SeedArg;

#[derive(clap::Args)]
#[command(next_help_heading = "The route")]
pub struct ErrandArgs {
    /// The start, from 0,0 at the top left; a third number is the floor [default: a random cell
    /// connected to the goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Place>,
    /// The goal; repeat it for the nearest of several [default: a random cell connected to the start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Place>,
    /// A stop on the way; may repeat, in order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    via: Vec<Place>,
    /// If the goal is a wall or out of reach, go as close as possible
    #[arg(long)]
    pub partial: bool,
    /// Of the shortest paths, take one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,
    /// Add this to the cost for each turn
    #[arg(long, value_name = "COST", default_value_t = 0.0, allow_negative_numbers = true)]
    turn_penalty: f64,
    /// Give waypoints joined by clear lines at any angle, and the cost along them
    #[arg(long)]
    any_angle: bool,
}

impl ErrandArgs {
    /// Each place that was given, with its role.
    fn places(&self) -> impl Iterator<Item = (&'static str, Place)> {
        let stops = self.via.iter().map(|&place| ("stop", place));
        let goals = self.to.iter().map(|&place| ("goal", place));
        self.from.map(|place| ("start", place)).into_iter().chain(stops).chain(goals)
    }

    pub fn goes_upstairs(&self) -> bool {
        self.places().any(|(_, place)| place.floor > 0)
    }

    /// Opens each building of a city in which a floor is named.
    pub fn open_buildings(
        &self,
        world: &mut World,
        coordinates: &Coordinates,
    ) -> anyhow::Result<()> {
        for (role, place) in self.places().filter(|(_, place)| place.floor > 0) {
            if let Some(storeys) = world.open_building(place.spot(role, coordinates)?.cell) {
                let (Place { position, floor }, top) = (place, storeys - 1);
                anyhow::ensure!(
                    floor <= top.into(),
                    "{role} is on floor {floor}, but the top floor at {position} is {top}"
                );
            }
        }
        Ok(())
    }

    /// A query with `options`, and all of the errand but its start and its first goal.
    pub fn shape(&self, options: QueryOptions, coordinates: &Coordinates) -> anyhow::Result<Query> {
        let Self { partial, fewest_turns, any_angle, .. } = *self;
        let turn_penalty = coordinates.length_in_cells(self.turn_penalty);
        let options = QueryOptions { partial, fewest_turns, turn_penalty, any_angle, ..options };
        let mut query = options.query()?;
        for stop in &self.via {
            query = query.via([stop.spot("stop", coordinates)?]);
        }
        for goal in self.to.iter().skip(1) {
            query = query.or_goals([goal.spot("goal", coordinates)?]);
        }
        Ok(query)
    }

    /// `query` between the ends that were given, and random ones on the ground for the others.
    pub fn place(
        &self,
        query: Query,
        ground: &Finder,
        coordinates: &Coordinates,
        seed: &SeedArg,
    ) -> anyhow::Result<Query> {
        // The engine checks these too, but knows nothing of the map's own coordinates.
        for (role, place) in self
            .places()
            .filter(|&(role, place)| place.floor == 0 && (role == "start" || !self.partial))
        {
            coordinates.floor(role, place.position, ground.grid())?;
        }
        let start = self.from.map(|place| place.spot("start", coordinates)).transpose()?;
        let goal = self.to.first().map(|place| place.spot("goal", coordinates)).transpose()?;
        let (start, goal) = match start.zip(goal) {
            Some(ends) => ends,
            None => {
                let (places, open) = (Places::for_query(ground, &query)?, ground.grid_for(&query)?);
                draw([start, goal], &places, &open, coordinates, seed)?
            }
        };
        let query = query.between(start.cell, goal.cell);
        Ok(if start.floor > 0 || goal.floor > 0 {
            query.floors(start.floor, goal.floor)
        } else {
            query
        })
    }
}

fn draw(
    [start, goal]: [Option<Spot>; 2],
    places: &Places,
    open: &Grid,
    coordinates: &Coordinates,
    seed: &SeedArg,
) -> anyhow::Result<(Spot, Spot)> {
    let mut random = stream(seed.get_or_draw(), "route", 0);
    let mut partner = |role: &str, given: Cell| {
        let drawn = if open.is_walkable(given) {
            places.goal(given, &mut random)
        } else {
            places.start(&mut random).ok()
        };
        let given = coordinates.position(given);
        drawn
            .map(Spot::from)
            .with_context(|| format!("no other floor cell is connected to the {role} {given}"))
    };
    Ok(match (start, goal) {
        (Some(start), _) => (start, partner("start", start.cell)?),
        (None, Some(goal)) => (partner("goal", goal.cell)?, goal),
        (None, None) => {
            places.pair(&mut random).map(|(start, goal)| (start.into(), goal.into()))?
        }
    })
}
