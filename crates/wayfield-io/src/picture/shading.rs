//! Colours each cell by a number: its own cost, or its cost in a field.

use tiny_skia::Pixmap;
use wayfield::{Cell, Layer, Rect};
use wayfield_gen::World;

use super::{
    Overlay, Route,
    color::Color,
    drawing::{Drawing, Shape},
    terrain::{color_of, height_at},
};

/// From near to far. Each is darker than the last, so the order shows in grey too.
const HEAT: [u32; 6] = [0xfdf3a8, 0xfbc15b, 0xf08653, 0xce4f6d, 0x8f3387, 0x46257a];
/// Steps of colour, whose edges are lines of equal cost.
const BANDS: f64 = 20.0;
const CHEAP: Color = Color::hex(0xbfe6f2);
const DEAR: Color = Color::hex(0x9a6a2f);

impl Drawing {
    pub fn heat_map(world: &World, costs: &Layer<f64>, origins: &[Cell]) -> Self {
        let mut drawing = Self::blank(&world.grid, 1024, 2048);
        let most = costs
            .values()
            .iter()
            .copied()
            .filter(|cost| cost.is_finite())
            .fold(f64::MIN_POSITIVE, f64::max);
        drawing.paint_cells(|cell| match costs[cell] {
            cost if cost.is_finite() => heat((cost / most * BANDS).floor() / BANDS),
            _ if world.grid.is_walkable(cell) => Color::FLOOR,
            _ => Color::WALL.mix(Color::WHITE, 0.55),
        });
        let mark = |&cell: &Cell| Route { start: cell, goal: cell, waypoints: Vec::new() };
        Overlay { routes: origins.iter().map(mark).collect() }.draw(&mut drawing);
        drawing
    }

    /// Floor that costs more than 1 is brown, and floor that costs less is blue.
    pub(super) fn shade_costs(&mut self, world: &World, costs: &Layer<f64>) {
        let widest = costs
            .values()
            .iter()
            .fold(4.0, |widest: f64, cost| widest.max(*cost).max(cost.recip()));
        // A logarithm by the bits of a float is rough, but the same on every platform.
        let octaves = |ratio: f64| (ratio.to_bits() - 1f64.to_bits()) as f32;
        self.paint_cells(|cell| match (height_at(world, cell), costs[cell]) {
            (None, cost) if cost < 1.0 => {
                Color::FLOOR.mix(CHEAP, (octaves(cost.recip()) / octaves(widest)).sqrt())
            }
            (None, cost) => Color::FLOOR.mix(DEAR, octaves(cost) / octaves(widest)),
            (height, _) => color_of(height),
        });
    }

    /// Draws a pixel for each cell or, on a huge map, for the mean of each square of cells.
    pub(super) fn paint_cells(&mut self, color: impl Fn(Cell) -> Color) {
        let step = (1.0 / self.scale).round().max(1.0) as u16;
        let (width, height) = (self.columns.div_ceil(step), self.rows.div_ceil(step));
        let mut pixmap = Pixmap::new(width.into(), height.into()).expect("a map has cells");
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for (pixel, place) in pixels.iter_mut().zip(Rect::new(0, 0, width, height).cells()) {
            let (x, y) = (place.x * step, place.y * step);
            let square = Rect::new(x, y, step.min(self.columns - x), step.min(self.rows - y));
            let sum = square.cells().map(&color).fold([0; 4], |sum: [u32; 4], color| {
                std::array::from_fn(|channel| sum[channel] + u32::from(color.0[channel]))
            });
            let count = u32::from(square.width) * u32::from(square.height);
            *pixel = sum.map(|channel| (channel / count) as u8);
        }
        self.shapes.push(Shape::Pixels { pixmap, cells_per_pixel: step.into() });
    }
}

pub(super) fn heat(share: f64) -> Color {
    let along = share as f32 * (HEAT.len() - 1) as f32;
    let lower = (along as usize).min(HEAT.len() - 2);
    Color::hex(HEAT[lower]).mix(Color::hex(HEAT[lower + 1]), along - lower as f32)
}
