//! What the code that draws and measures a world takes for granted, and so a file must meet.

use wayfield::{Grid, Layer, Rect, Spot};
use wayfield_gen::{Metric, Plan, Point, World};

/// Refuses floors that are too large, alone or together.
pub(super) fn sizes(floors: impl Iterator<Item = [usize; 2]>) -> Result<(), String> {
    let mut cells = 0;
    for (floor, [width, height]) in floors.enumerate() {
        require(floor <= u16::MAX.into(), "there are over 65536 floors")?;
        Grid::check_size(width, height).map_err(|error| error.to_string())?;
        cells += (width * height) as u64;
    }
    let most = Grid::MAX_CELLS as u64;
    require((1..=most).contains(&cells), &format!("the floors must have 1 to {most} cells in all"))
}

pub(super) fn world(world: &World) -> Result<(), String> {
    let floors: Vec<Rect> =
        [&world.grid].into_iter().chain(&world.floors).map(Grid::bounds).collect();
    sizes(floors.iter().map(|floor| [floor.width, floor.height].map(usize::from)))?;
    each("link", &world.links, |link| {
        let exists = |end: Spot| {
            floors.get(usize::from(end.floor)).is_some_and(|floor| floor.contains(end.cell))
        };
        exists(link.from) && exists(link.to) && (0.0..f64::INFINITY).contains(&link.cost)
    })?;
    let bounds = floors[0];
    let layers =
        [world.storeys.as_ref().map(Layer::bounds), world.terrain.as_ref().map(Layer::bounds)];
    require(
        layers.iter().flatten().all(|layer| *layer == bounds),
        "a layer differs in size from the map",
    )?;
    if let Some(Metric { resolution, origin: [x, y], yaw }) = world.frame.metric {
        let is_finite = [resolution, x, y, yaw].iter().all(|number| number.abs() <= 1e15);
        require(is_finite && resolution > 0.0, "the origin or the resolution is out of range")?;
    }
    if let Some(location) = world.location {
        location
            .check(bounds.width.into(), bounds.height.into())
            .map_err(|error| error.to_string())?;
    }
    world.plan.as_ref().map_or(Ok(()), |plan| self::plan(plan, bounds))
}

fn plan(plan: &Plan, bounds: Rect) -> Result<(), String> {
    let Plan { junctions, streets, turning_circles, footpaths, buildings, areas } = plan;
    let reach = 1000.0 + 2.0 * f64::from(bounds.width.max(bounds.height));
    let is_line = |points: &[Point], least: usize| {
        points.len() >= least && points.iter().all(|p| p.x.abs() <= reach && p.y.abs() <= reach)
    };
    require(is_line(junctions, 0) && is_line(turning_circles, 0), "a junction is far off the map")?;
    each("street", streets, |street| {
        let is_width = |width: f64| (0.0..=1000.0).contains(&width);
        (street.from.max(street.to) as usize) < junctions.len()
            && is_line(&street.points, 2)
            && is_width(street.width)
            && is_width(street.pavement)
    })?;
    each("footpath", footpaths, |footpath| is_line(footpath, 0))?;
    each("building", buildings, |building| {
        is_line(&building.outline, 3) && bounds.contains(building.door)
    })?;
    each("area", areas, |area| is_line(&area.outline, 0))
}

fn each<T>(name: &str, items: &[T], is_sound: impl Fn(&T) -> bool) -> Result<(), String> {
    let unsound = items.iter().position(|item| !is_sound(item));
    unsound.map_or(Ok(()), |index| Err(format!("{name} {index} does not fit the map")))
}

fn require(condition: bool, problem: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(problem.into()) }
}
