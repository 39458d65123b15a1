//! Turns outlines into cells.

use std::ops::Range;

use wayfield::Rect;

use crate::{
    Point,
    geometry::{self, Bounds},
};

/// Finds the cells of a map whose centres lie inside an outline.
pub struct Raster {
    width: usize,
    height: usize,
    crossings: Vec<f64>,
}

impl Raster {
    pub fn new(map: Rect) -> Self {
        Self { width: map.width.into(), height: map.height.into(), crossings: Vec::new() }
    }

    /// Calls `paint` with each run of cells inside `outline`, as indexes into a layer's values.
    pub fn fill(&mut self, outline: &[Point], mut paint: impl FnMut(Range<usize>)) {
        let Bounds { min, max } = Bounds::of(outline);
        let first_after = |position: f64, limit: usize| ((position + 0.5) as usize).min(limit);
        for y in first_after(min.y, self.height)..first_after(max.y, self.height) {
            self.crossings.clear();
            self.crossings.extend(geometry::crossings(outline, y as f64 + 0.5));
            self.crossings.sort_unstable_by(f64::total_cmp);
            for run in self.crossings.as_chunks::<2>().0 {
                let [from, to] = run.map(|x| y * self.width + first_after(x, self.width));
                paint(from..to);
            }
        }
    }
}
