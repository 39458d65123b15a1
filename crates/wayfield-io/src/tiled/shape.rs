//! The cells that an object covers: all that it overlaps, however little, so that a thin wall
//! is still a wall.

use std::{f64::consts::TAU, ops::Range};

use super::{
    Budget,
    map::{Layer, Map},
    node::Node,
};
use crate::fault::{Reading, quoted};

/// An edge this near to the side of a cell only touches it.
const TOUCHING: f64 = 1e-4;
const ELLIPSE_SIDES: u32 = 64;

type Point = [f64; 2];

/// An outline or a line, in cells of the grid.
pub(super) struct Shape {
    corners: Vec<Point>,
    is_closed: bool,
}

impl Shape {
    pub fn of(object: &Node, layer: &Layer, map: &Map) -> Reading<Self> {
        let Self { corners, is_closed } = Self::in_pixels(object, map)?;
        let anchor = [object.measure("x")?, object.measure("y")?];
        let (sin, cos) = libm::sincos(object.measure("rotation")?.to_radians());
        // Isometric objects are measured along the axes of the grid, both in tile heights.
        let tile = if map.is_isometric { [map.tile_size[1]; 2] } else { map.tile_size };
        // A line on the border of two cells would overlap neither, so it moves into one.
        let nudge = if is_closed { 0.0 } else { 2.0 * TOUCHING };
        let shift = [0, 1].map(|axis| layer.offset[axis] - f64::from(map.first_cell[axis]) + nudge);
        let place = |[x, y]: Point| {
            let turned = [x * cos - y * sin, x * sin + y * cos];
            [0, 1].map(|axis| (anchor[axis] + turned[axis]) / tile[axis] + shift[axis])
        };
        Ok(Self { corners: corners.into_iter().map(place).collect(), is_closed })
    }

    /// The shape about the object's anchor, before it is turned.
    fn in_pixels(object: &Node, map: &Map) -> Reading<Self> {
        if let Some(template) = object.get("template").map(quoted) {
            let advice = "detach it, or export with \"Detach templates\"";
            return Err(object.fault(format!("an object is in the template {template}; {advice}")));
        }
        if let Some(shape) = object.child("polygon").or(object.child("polyline")) {
            return Ok(Self { corners: points(shape)?, is_closed: shape.name == "polygon" });
        }
        let [width, height] = [object.measure("width")?, object.measure("height")?];
        if object.child("ellipse").is_some() {
            let corner = |side| {
                let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
                [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0]
            };
            return Ok(Self { corners: (0..ELLIPSE_SIDES).map(corner).collect(), is_closed: true });
        }
        // A tile stands on its anchor; on an isometric map it takes the one cell above that.
        let [left, top, right, bottom] = match (object.get("gid"), map.is_isometric) {
            (None, _) => [0.0, 0.0, width, height],
            (Some(_), false) => [0.0, -height, width, 0.0],
            (Some(_), true) => [-map.tile_size[1], -map.tile_size[1], 0.0, 0.0],
        };
        let corners = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
        Ok(Self { corners, is_closed: left != right && top != bottom })
    }

    /// Visits runs of covered cells on a map of `size`. They may overlap.
    pub fn for_each_span(
        &self,
        size: [usize; 2],
        budget: &mut Budget,
        mut visit: impl FnMut(usize, Range<usize>) -> Reading<()>,
    ) -> Reading<()> {
        let heights = self.corners.iter().map(|corner| corner[1]);
        let (top, bottom) = heights.fold((f64::MAX, f64::MIN), |(a, b), y| (a.min(y), b.max(y)));
        for y in cells_between(top, bottom, size[1]) {
            budget.spend(8 * self.corners.len())?;
            for [one, other] in self.stretches(y as f64) {
                let columns = cells_between(one.min(other), one.max(other), size[0]);
                budget.spend(columns.len())?;
                visit(y, columns)?;
            }
        }
        Ok(())
    }

    /// Where the edges run within the row below `top`, and where its middle is inside.
    fn stretches(&self, top: f64) -> Vec<[f64; 2]> {
        let [upper, middle, lower] = [TOUCHING, 0.5, 1.0 - TOUCHING].map(|part| top + part);
        let (mut stretches, mut crossings) = (Vec::new(), Vec::new());
        let closing = self.corners.last().zip(self.corners.first()).filter(|_| self.is_closed);
        for (&from, &to) in self.corners.iter().zip(&self.corners[1..]).chain(closing) {
            let x_at = |y: f64| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
            let clipped = |[x, y]: Point| {
                if (upper..=lower).contains(&y) { x } else { x_at(y.clamp(upper, lower)) }
            };
            if from[1].max(to[1]) >= upper && from[1].min(to[1]) <= lower {
                stretches.push([from, to].map(clipped));
            }
            if self.is_closed && (from[1] <= middle) != (to[1] <= middle) {
                crossings.push(x_at(middle));
            }
        }
        crossings.sort_by(f64::total_cmp);
        stretches.extend(crossings.as_chunks().0);
        stretches
    }
}

/// The cells, of `count` in a line, that the stretch from `low` to `high` overlaps.
fn cells_between(low: f64, high: f64, count: usize) -> Range<usize> {
    (low + TOUCHING) as usize..((high - TOUCHING).ceil() as usize).min(count)
}

fn points(shape: &Node) -> Reading<Vec<Point>> {
    let point = |pair: &str| {
        let number = |text: &str| text.parse().ok().filter(|pixels: &f64| pixels.abs() <= 1e12);
        let point = pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        point
            .ok_or_else(|| shape.fault(format!("{} is no point of a {}", quoted(pair), shape.name)))
    };
    shape.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}
