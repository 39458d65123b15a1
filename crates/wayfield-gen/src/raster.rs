//! Turns outlines into cells.

use std::ops::Range;

use wayfield::Rect;

use crate::{Point, geometry};

/// Finds the cells of a map whose centres lie inside an outline.
pub struct Raster {
    width: u32,
    height: u32,
    /// The indexes at which a row enters or leaves the outline.
    crossings: Vec<u32>,
}

impl Raster {
    pub fn new(map: Rect) -> Self {
        Self { width: map.width.into(), height: map.height.into(), crossings: Vec::new() }
    }

    /// Calls `paint` with each run of cells inside `outline`, as indexes into a layer's values.
    pub fn fill(&mut self, outline: &[Point], mut paint: impl FnMut(Range<usize>)) {
        let first_after = |position: f64, limit: u32| ((position + 0.5) as u32).min(limit);
        self.crossings.clear();
        for (a, b) in geometry::sides(outline) {
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            let crossing = |y: u32| {
                y * self.width
                    + first_after(top.x + (f64::from(y) + 0.5 - top.y) * slope, self.width)
            };
            let rows = first_after(top.y, self.height)..first_after(bottom.y, self.height);
            self.crossings.extend(rows.map(crossing));
        }
        self.crossings.sort_unstable();
        for &[from, to] in self.crossings.as_chunks().0 {
            paint(from as usize..to as usize);
        }
    }
}
