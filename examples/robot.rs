//! A round robot crosses a ROS map, in metres, along straight lines at any angle.

use anyhow::{Context, Result, anyhow, bail};
use wayfield::{Finder, Query, Size};
use wayfield_io::{Coordinates, LoadOptions, Route, load, save};

const RADIUS_METRES: f64 = 0.25;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, map, from, to, picture] = &arguments[..] else {
        bail!("usage: robot MAP.yaml X,Y X,Y OUT.png")
    };
    let world = load(map, &LoadOptions::default())?;
    let metres = Coordinates::metres(&world)?;
    let (start, goal) = (metres.cell("start", from.parse()?)?, metres.cell("goal", to.parse()?)?);

    let body = Size::Radius(metres.length_in_cells(RADIUS_METRES));
    let path = Finder::new(world.grid.clone())
        .query(&Query::new(start, goal).size(body).any_angle())
        .map_err(|error| anyhow!(metres.explain(&error)))?
        .context("no way is wide enough for the robot")?;

    for &waypoint in path.waypoints() {
        println!("{}", metres.position(waypoint));
    }
    println!("{:.2} m in all", path.cost() * metres.cell_size());
    save(picture, &world, &Route { start, goal, waypoints: path.waypoints().into() }.into())?;
    Ok(())
}
