//! How the cells of a map lie in the coordinates of the file that it came from.

use serde::{Deserialize, Serialize};

/// How the cells of a map lie in the coordinates of the file that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// What the map calls its top left cell. An infinite Tiled map may start anywhere.
    pub first_cell: [i32; 2],
    /// Its place and scale in metres, as a robot's map has.
    pub metric: Option<Metric>,
}

/// A place in a plane that is measured in metres, with `y` up.
///
/// ```
/// use wayfield_gen::Metric;
///
/// let metric = Metric { resolution: 0.5, origin: [10.0, 20.0], yaw: 0.0 };
/// assert_eq!(metric.to_metres([1.0, 4.0]), [10.5, 22.0]);
/// assert_eq!(metric.to_cells([10.5, 22.0]), [1.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// The side of a cell, in metres.
    pub resolution: f64,
    /// Where the bottom left corner of the map is.
    pub origin: [f64; 2],
    /// How far the map is turned about that corner, counterclockwise, in radians.
    pub yaw: f64,
}

impl Metric {
    /// Cells of `resolution` metres, with the bottom left corner at (0, 0).
    pub fn at_origin(resolution: f64) -> Self {
        Self { resolution, origin: [0.0; 2], yaw: 0.0 }
    }

    /// The place that is so many cells right of and above the bottom left corner.
    pub fn to_metres(&self, cells: [f64; 2]) -> [f64; 2] {
        let [x, y] = turn(cells.map(|cells| cells * self.resolution), self.yaw);
        [self.origin[0] + x, self.origin[1] + y]
    }

    /// How many cells right of and above the bottom left corner a place is.
    pub fn to_cells(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let from_origin = [x - self.origin[0], y - self.origin[1]];
        turn(from_origin, -self.yaw).map(|metres| metres / self.resolution)
    }
}

fn turn([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(angle);
    [x * cos - y * sin, x * sin + y * cos]
}
