//! Draws floor, walls and buildings.

use std::collections::BTreeMap;

use tiny_skia::PathBuilder;
use wayfield::{Cell, Rect};
use wayfield_gen::World;

use super::{
    color::Color,
    drawing::{Drawing, add_line},
};

/// Past this many rectangles, pixels make a smaller file that shows sooner.
const MAX_RECTANGLES: usize = 12_000;
/// The fewest pixels a cell at which lines between cells help.
const FINE_SCALE: f32 = 7.0;

/// What stands on a cell: `None` for floor, else the storeys, 0 for a plain wall.
type Height = Option<u8>;

pub(super) fn height_at(world: &World, cell: Cell) -> Height {
    let storeys = world.storeys.as_ref().map_or(0, |storeys| storeys[cell]);
    (!world.grid.is_walkable(cell)).then_some(storeys)
}

pub(super) fn color_of(height: Height) -> Color {
    match height {
        None => Color::FLOOR,
        Some(0) => Color::WALL,
        Some(storeys) => Color::roof(storeys),
    }
}

pub(super) fn draw(world: &World, drawing: &mut Drawing) {
    if let Some(costs) = world.grid.costs() {
        return drawing.shade_costs(world, costs);
    }
    let rectangles = if drawing.scale >= 2.0 { rectangles(world) } else { None };
    let Some(rectangles) = rectangles else { return draw_pixels(world, drawing) };
    let is_fine = drawing.scale >= FINE_SCALE;
    if is_fine {
        draw_grid_lines(drawing);
    }
    let (mut wall_shadows, mut building_shadows) = (PathBuilder::new(), PathBuilder::new());
    let per_storey = drawing.visible(1.0, 12.0) / 32.0;
    let mut tops = BTreeMap::<u8, PathBuilder>::new();
    for &(rect, storeys) in &rectangles {
        add_line(tops.entry(storeys).or_default(), corners(rect));
        let shadows = if storeys == 0 { &mut wall_shadows } else { &mut building_shadows };
        add_line(shadows, shadow(rect, 0.125 + f32::from(storeys.min(80)) * per_storey));
    }
    if is_fine {
        drawing.fill(wall_shadows, Color::SHADOW);
    }
    // Buildings shade plain walls, but not roofs, whose colour tells their height.
    drawing.fill(tops.remove(&0).unwrap_or_default(), Color::WALL);
    drawing.fill(building_shadows, Color::SHADOW);
    for (storeys, path) in tops {
        drawing.fill(path, Color::roof(storeys));
    }
    if is_fine {
        drawing.stroke(roof_edges(world), Color::OUTLINE, 1.2 / drawing.scale);
    }
}

/// The blocked cells as rectangles of one height each, or `None` if they are too many.
fn rectangles(world: &World) -> Option<Vec<(Rect, u8)>> {
    let mut found: Vec<(Rect, u8)> = Vec::new();
    let mut latest_from_column = vec![usize::MAX; world.grid.width().into()];
    for y in 0..world.grid.height() {
        let row: Vec<Height> =
            (0..world.grid.width()).map(|x| height_at(world, Cell::new(x, y))).collect();
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let width = run.len() as u16;
            let latest = &mut latest_from_column[usize::from(x)];
            match (run[0], found.get_mut(*latest)) {
                (None, _) => {}
                (Some(storeys), Some((above, its_storeys)))
                    if (above.width, above.y + above.height, *its_storeys)
                        == (width, y, storeys) =>
                {
                    above.height += 1;
                }
                (Some(storeys), _) => {
                    *latest = found.len();
                    found.push((Rect::new(x, y, width, 1), storeys));
                }
            }
            x += width;
        }
        if found.len() > MAX_RECTANGLES {
            return None;
        }
    }
    Some(found)
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [[f32; 2]; 4] {
    let [left, top, right, bottom] =
        [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height].map(f32::from);
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// The ground that a sun in the top left leaves dark, beside the rectangle itself.
fn shadow(rect: Rect, length: f32) -> [[f32; 2]; 6] {
    let cast = |[x, y]: [f32; 2]| [x + length, y + length];
    let [_, top_right, bottom_right, bottom_left] = corners(rect);
    [top_right, cast(top_right), cast(bottom_right), cast(bottom_left), bottom_left, bottom_right]
}

fn draw_grid_lines(drawing: &mut Drawing) {
    let (right, bottom) = (f32::from(drawing.columns), f32::from(drawing.rows));
    let pixel = 1.0 / drawing.scale;
    // Half a pixel to the side, a line covers one row of pixels instead of blurring two.
    let place = |cell| f32::from(cell) + pixel / 2.0;
    let mut lines = PathBuilder::new();
    for x in (1..drawing.columns).map(place) {
        add_line(&mut lines, [[x, 0.0], [x, bottom]]);
    }
    for y in (1..drawing.rows).map(place) {
        add_line(&mut lines, [[0.0, y], [right, y]]);
    }
    drawing.stroke(lines, Color::GRID_LINE, pixel);
}

/// The sides of cells at which a roof begins or ends.
fn roof_edges(world: &World) -> PathBuilder {
    let bounds = world.grid.bounds();
    let roof = |cell| height_at(world, cell).unwrap_or(0);
    let mut edges = PathBuilder::new();
    for cell in bounds.cells() {
        let [_, top_right, bottom_right, bottom_left] = corners(cell.into());
        for (beside, from) in [(cell.offset(1, 0), top_right), (cell.offset(0, 1), bottom_left)] {
            if bounds.contains(beside) && roof(beside) != roof(cell) {
                add_line(&mut edges, [from, bottom_right]);
            }
        }
    }
    edges
}

fn draw_pixels(world: &World, drawing: &mut Drawing) {
    let colors: Vec<Color> =
        std::iter::once(None).chain((0..=u8::MAX).map(Some)).map(color_of).collect();
    drawing.paint_cells(|cell| {
        colors[height_at(world, cell).map_or(0, |storeys| usize::from(storeys) + 1)]
    });
}
