//! What users do with a map, each from its file to its output: in Rust, and as a command.
//! `python/benches/jobs.py` has the same jobs under the same names.

use std::{hint::black_box, time::Instant};

use anyhow::Result;
use wayfield::{Cell, Finder, Outcome, Query, Size};
use wayfield_gen::World;
use wayfield_io::{
    Answer, LoadOptions, Overlay, Route, load, load_trips, save, save_map, save_table,
};
use wayfield_sim::{Planner, Settings, Simulation};

use crate::shapes::Input;

pub struct Job {
    pub name: &'static str,
    /// The capitals stand for the parts of an [`Input`].
    pub command: &'static str,
    pub run: fn(&Input) -> Result<()>,
}

pub const JOBS: [Job; 13] = [
    Job { name: "convert", command: "convert MAP -o out.wayfield", run: convert },
    Job {
        name: "route",
        command: "route MAP --from START --to GOAL --json",
        run: |input| route(input, |query| query),
    },
    Job {
        name: "any angle",
        command: "route MAP --from START --to GOAL --json --any-angle",
        run: |input| route(input, Query::any_angle),
    },
    Job {
        name: "fewest turns",
        command: "route MAP --from START --to GOAL --json --fewest-turns",
        run: |input| route(input, Query::fewest_turns),
    },
    Job {
        name: "turn penalty",
        command: "route MAP --from START --to GOAL --json --turn-penalty 2",
        run: |input| route(input, |query| query.turn_penalty(2.0)),
    },
    Job {
        name: "large unit",
        command: "route MAP --from START --to GOAL --json --size 2 --partial",
        run: |input| route(input, |query| query.size(Size::Square(2)).partial()),
    },
    Job {
        name: "picture",
        command: "route MAP --from START --to GOAL --json -o out.png",
        run: picture,
    },
    Job {
        name: "50 routes",
        command: "route MAP --queries QUERIES --json",
        run: |input| batch(input, false),
    },
    Job {
        name: "prepared",
        command: "route MAP --queries QUERIES --json --prepare",
        run: |input| batch(input, true),
    },
    Job { name: "field", command: "field MAP --to GOAL -o out.npy", run: field },
    Job {
        name: "simulate",
        command: "simulate MAP --bots 100 --ticks 200 --seed 1 --json",
        run: |input| simulate(input, wayfield_sim::Collisions::On),
    },
    Job {
        name: "collisions off",
        command: "simulate MAP --bots 100 --ticks 200 --seed 1 --collisions off --json",
        run: |input| simulate(input, wayfield_sim::Collisions::Off),
    },
    Job { name: "plan", command: "plan MAP QUERIES --bots 20 --time-limit 5 --json", run: plan },
];

fn world(input: &Input) -> Result<World> {
    Ok(load(&input.map, &LoadOptions::default())?)
}

fn trips(input: &Input, world: &World) -> Result<Vec<(Cell, Cell)>> {
    let trips = load_trips(&input.queries, &world.grid, &(&world.grid).into())?;
    Ok(trips.iter().map(|trip| (trip.start, trip.goal)).collect())
}

fn convert(input: &Input) -> Result<()> {
    save_map(input.map.with_file_name("out.wayfield"), &world(input)?)?;
    Ok(())
}

/// The paths, once each is written as JSON.
fn answer(finder: &Finder, queries: &[Query]) -> Result<Vec<wayfield::Path>> {
    let paths = finder.find_many(queries).into_iter().map(|path| Ok(path?.unwrap_or_default()));
    let (paths, mut text) = (paths.collect::<Result<Vec<_>>>()?, Vec::new());
    for path in &paths {
        text.clear();
        Answer::of_path(Outcome::Found, path).push_json(&mut text, &finder.grid().into());
        black_box(&text);
    }
    Ok(paths)
}

fn route(input: &Input, options: fn(Query) -> Query) -> Result<()> {
    let query = options(Query::new(input.start, input.goal));
    answer(&Finder::new(world(input)?.grid), &[query]).map(drop)
}

fn picture(input: &Input) -> Result<()> {
    let (world, Input { start, goal, .. }) = (world(input)?, input);
    let paths = answer(&Finder::new(world.grid.clone()), &[Query::new(*start, *goal)])?;
    let route = Route { start: *start, goal: *goal, waypoints: paths[0].waypoints().into() };
    save(input.map.with_file_name("out.png"), &world, &Overlay::from(route))?;
    Ok(())
}

fn batch(input: &Input, prepares: bool) -> Result<()> {
    let world = world(input)?;
    let queries = trips(input, &world)?.into_iter().map(|(start, goal)| Query::new(start, goal));
    let mut finder = Finder::new(world.grid);
    if prepares {
        finder.prepare();
    }
    answer(&finder, &Vec::from_iter(queries)).map(drop)
}

fn field(input: &Input) -> Result<()> {
    let field = Finder::new(world(input)?.grid).field(&Query::at(input.goal))?;
    Ok(save_table(input.map.with_file_name("out.npy"), &field.into_costs())?)
}

fn simulate(input: &Input, collisions: wayfield_sim::Collisions) -> Result<()> {
    let settings = Settings::seeded(1).collisions(collisions);
    let mut sim = Simulation::new(world(input)?.grid, settings);
    (0..100).try_for_each(|_| sim.spawn_anywhere().map(drop))?;
    (0..200).for_each(|_| _ = sim.step());
    Ok(())
}

fn plan(input: &Input) -> Result<()> {
    let world = world(input)?;
    let (trips, finder, began) = (trips(input, &world)?, Finder::new(world.grid), Instant::now());
    let planner = Planner::new(&finder);
    let plan = planner.solve(&trips[..20], || began.elapsed().as_secs() < 5)?;
    black_box(plan.map(|plan| planner.lower_bound(&plan)).ok());
    Ok(())
}
