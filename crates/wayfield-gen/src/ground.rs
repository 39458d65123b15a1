//! The flat ground of a plan as outlines, for whatever turns it into cells or triangles.

use crate::{LandUse, Plan, Point, RoadClass, Street, geometry};

/// What a piece of the ground is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// An [`Area`](crate::Area). This is the only kind whose outline may be concave.
    Land(LandUse),
    /// Part of a footpath.
    Footpath,
    /// Part of a street at its full width.
    Pavement,
    /// Part of a carriageway.
    Road(RoadClass),
}

impl Plan {
    /// Calls `paint` with the clockwise outline of each piece of the ground. Later pieces cover
    /// earlier ones, and all of one surface come together.
    pub fn paint_ground(&self, mut paint: impl FnMut(Surface, &[Point])) {
        for kind in LandUse::ALL {
            let areas = self.areas.iter().filter(|area| area.kind == kind);
            areas.for_each(|area| paint(Surface::Land(kind), &area.outline));
        }
        for footpath in &self.footpaths {
            ribbon(footpath, Self::FOOTPATH_WIDTH, |piece| paint(Surface::Footpath, piece));
        }
        let circles = |inset: f64| {
            self.turning_circles
                .iter()
                .map(move |&centre| geometry::disc(centre, Street::TURNING_RADIUS - inset))
        };
        for street in self.streets.iter().filter(|street| street.pavement > 0.0) {
            let width = street.width + 2.0 * street.pavement;
            ribbon(&street.points, width, |piece| paint(Surface::Pavement, piece));
        }
        circles(0.0).for_each(|disc| paint(Surface::Pavement, &disc));
        let local = RoadClass::Residential;
        circles(local.pavement()).for_each(|disc| paint(Surface::Road(local), &disc));
        for class in RoadClass::ALL {
            for street in self.streets.iter().filter(|street| street.class == class) {
                ribbon(&street.points, street.width, |piece| paint(Surface::Road(class), piece));
            }
        }
    }
}

/// Covers a line of `width`, with round ends, in convex pieces.
fn ribbon(line: &[Point], width: f64, mut paint: impl FnMut(&[Point])) {
    for &end in line.first().into_iter().chain(line.last()) {
        paint(&geometry::disc(end, width / 2.0));
    }
    for piece in line.windows(2) {
        paint(&geometry::band(piece[0], piece[1], width));
    }
    for bend in line.windows(3) {
        let [before, after] =
            [0, 1].map(|at| (bend[at + 1] - bend[at]).unit().right() * (width / 2.0));
        match before.cross(after) {
            turn if turn > 1e-6 => paint(&[bend[1], bend[1] - before, bend[1] - after]),
            turn if turn < -1e-6 => paint(&[bend[1], bend[1] + after, bend[1] + before]),
            _ => {}
        }
    }
}
