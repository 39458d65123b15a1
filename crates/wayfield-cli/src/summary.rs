//! What the commands say of a map.

use serde_json::json;
use wayfield::Grid;
use wayfield_gen::World;
use wayfield_io::Coordinates;

use crate::note;

/// The size of a map, and whatever else its file says of it.
pub fn facts(world: &World) -> serde_json::Value {
    let World { grid, frame, recipe, .. } = world;
    let mut facts =
        json!({"width": grid.width(), "height": grid.height(), "walkable": grid.walkable_count()});
    let others = [
        ("costs", cost_range(grid).map(|range| json!(range))),
        ("first_cell", (frame.first_cell != [0, 0]).then(|| json!(frame.first_cell))),
        ("metric", world.metric().map(|metric| json!(metric))),
        ("recipe", recipe.as_ref().map(|recipe| json!(recipe))),
    ];
    for (key, value) in others {
        value.into_iter().for_each(|value| facts[key] = value);
    }
    facts
}

/// A line for each thing that a map has besides its cells.
pub fn details(world: &World) -> Vec<String> {
    let recipe = world.recipe.as_ref().map(|recipe| {
        format!(
            "generated as {} with seed {} and {}",
            recipe.generator, recipe.seed, recipe.settings
        )
    });
    let details = [
        cost_range(&world.grid).map(|[least, most]| format!("costs from {least} to {most}")),
        (world.frame.first_cell != [0, 0]).then(|| Coordinates::cells(world).to_string()),
        Coordinates::metres(world).ok().map(|metres| metres.to_string()),
        recipe,
    ];
    details.into_iter().flatten().collect()
}

/// The least and the greatest cost of the floor, on a map that has costs.
fn cost_range(grid: &Grid) -> Option<[f64; 2]> {
    let costs = grid.costs()?;
    let floor = grid.bounds().cells().filter(|&cell| grid.is_walkable(cell));
    floor.map(|cell| [costs[cell]; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The size of a map and how much of it is open, in one line.
pub fn describe(grid: &Grid) -> String {
    let (width, height, walkable) = (grid.width(), grid.height(), grid.walkable_count());
    let blocked = 100.0 * (grid.cell_count() - walkable) as f64 / grid.cell_count() as f64;
    format!("{width}x{height} cells, {walkable} walkable, {blocked:.1}% blocked")
}

/// Says that a command which knows one floor leaves the links of `world` aside.
pub fn note_unused_links(world: &World, command: &str) {
    if !world.links.is_empty() {
        note(format_args!(
            "{command} keeps to the ground floor, and takes none of the map's links"
        ));
    }
}
