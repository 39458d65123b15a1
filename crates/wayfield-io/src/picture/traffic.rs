//! Draws many routes as how many of them pass each place.

use wayfield::Cell;

use super::{
    Route,
    color::Color,
    drawing::{Drawing, Shape, centre},
    png,
    shading::heat,
};

/// Turns the drawing into pixels, and tints those that routes pass.
pub(super) fn draw(routes: &[Route], drawing: &mut Drawing) {
    // A place is a cell or, on a map with more cells than pixels, a pixel.
    let places_per_cell = drawing.scale.min(1.0);
    let pixels_per_place = drawing.scale.max(1.0) as usize;
    let mut pixmap = png::render(drawing);
    let [columns, rows] =
        [pixmap.width(), pixmap.height()].map(|side| (side as usize).div_ceil(pixels_per_place));
    let mut counts = vec![0u32; columns * rows];
    let place = |cell: Cell| centre(cell).map(|along| along * places_per_cell);
    for leg in routes.iter().flat_map(|route| route.waypoints.windows(2)) {
        let (from, to) = (place(leg[0]), place(leg[1]));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil();
        let stride = [0, 1].map(|axis| (to[axis] - from[axis]) / steps);
        for step in 1..=steps as u32 {
            let [x, y] = [0, 1].map(|axis| (from[axis] + stride[axis] * step as f32) as usize);
            if x < columns && y < rows {
                counts[y * columns + x] += 1;
            }
        }
    }
    // A root keeps the few busiest places from taking up the whole scale. One route is near its foot.
    let level = |count: u32| libm::cbrt(count.into()) - 0.7;
    let busiest = level(counts.iter().copied().fold(1, u32::max));
    let width = pixmap.width() as usize;
    for (y, row) in pixmap.data_mut().as_chunks_mut().0.chunks_mut(width).enumerate() {
        let counts = &counts[y / pixels_per_place * columns..];
        for (pixels, &count) in row.chunks_mut(pixels_per_place).zip(counts).filter(|p| *p.1 > 0) {
            // The map shows through where few routes pass.
            let share = level(count) / busiest;
            let (tint, opacity) = (heat(0.1 + 0.9 * share), (0.3 + 2.0 * share).min(1.0) as f32);
            pixels.iter_mut().for_each(|pixel| *pixel = Color(*pixel).mix(tint, opacity).0);
        }
    }
    drawing.shapes = vec![Shape::Pixels { pixmap, cells_per_pixel: drawing.scale.recip() }];
}
