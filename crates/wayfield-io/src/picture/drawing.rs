//! A picture described apart from any format: shapes in the order they are painted.
//!
//! Lengths are in cells. Cell `(x, y)` spans from `x` to `x + 1`, so its centre is at `x + 0.5`.

use tiny_skia::{Path, PathBuilder, Pixmap};
use wayfield::{Cell, Grid};
use wayfield_gen::World;

use super::{Overlay, color::Color, street_map, terrain};

/// One thing to paint.
pub(crate) enum Shape {
    /// The inside of a path, by the non-zero rule.
    Fill { path: Path, color: Color },
    /// A line with round ends and joins.
    Stroke { path: Path, color: Color, width: f32 },
    /// Opaque pixels from the top left corner, for detail that would take too many paths.
    Pixels { pixmap: Pixmap, cells_per_pixel: f32 },
}

pub(crate) struct Drawing {
    pub columns: u16,
    pub rows: u16,
    /// Pixels a cell: a whole number, or one over a whole number, so that cells stay sharp.
    pub scale: f32,
    pub background: Color,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// A picture for a PNG or an SVG, at most 2,048 pixels a side, or twice that for a city.
    pub fn still(world: &World, overlay: &Overlay) -> Self {
        let is_city = world.plan.is_some() && world.grid.width().max(world.grid.height()) > 512;
        let usual_side = if is_city { 2048 } else { 1024 };
        let mut drawing = Self::of(world, usual_side, 2 * usual_side);
        overlay.draw(&mut drawing);
        drawing
    }

    /// `world` alone: enlarged up to `usual_side` pixels, or shrunk to `longest_side`.
    pub fn of(world: &World, usual_side: u16, longest_side: u16) -> Self {
        let mut drawing = Self::blank(&world.grid, usual_side, longest_side);
        match &world.plan {
            Some(plan) => street_map::draw(world, plan, &mut drawing),
            None => terrain::draw(world, &mut drawing),
        }
        drawing
    }

    pub(super) fn blank(grid: &Grid, usual_side: u16, longest_side: u16) -> Self {
        let (columns, rows) = (grid.width(), grid.height());
        let side = columns.max(rows);
        let scale = if side <= longest_side {
            (f32::from(usual_side) / f32::from(side)).round().clamp(1.0, 40.0)
        } else {
            1.0 / f32::from(side.div_ceil(longest_side))
        };
        Self { columns, rows, scale, background: Color::FLOOR, shapes: Vec::new() }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        let pixels = |cells| (f32::from(cells) * self.scale - 0.01).ceil().max(1.0) as u32;
        (pixels(self.columns), pixels(self.rows))
    }

    /// A length of `cells`, but at least `thousandths` of the longer side, so that it shows.
    pub fn visible(&self, cells: f32, thousandths: f32) -> f32 {
        cells.max(f32::from(self.columns.max(self.rows)) * thousandths / 1000.0)
    }

    pub fn fill(&mut self, path: PathBuilder, color: Color) {
        self.shapes.extend(path.finish().map(|path| Shape::Fill { path, color }));
    }

    pub fn stroke(&mut self, path: PathBuilder, color: Color, width: f32) {
        self.shapes.extend(path.finish().map(|path| Shape::Stroke { path, color, width }));
    }

    pub fn disc(&mut self, [x, y]: [f32; 2], radius: f32, color: Color) {
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        self.fill(path, color);
    }
}

pub(crate) fn centre(cell: Cell) -> [f32; 2] {
    [f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5]
}

/// Adds a line through `points` to `path`. A fill closes it.
pub(crate) fn add_line(path: &mut PathBuilder, points: impl IntoIterator<Item = [f32; 2]>) {
    let mut points = points.into_iter();
    if let Some([x, y]) = points.next() {
        path.move_to(x, y);
        points.for_each(|[x, y]| path.line_to(x, y));
    }
}
