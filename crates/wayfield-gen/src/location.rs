//! Where a map lies on the Earth.

use serde::{Deserialize, Serialize};

use crate::{GenError, Plan, Point, error::check_range};

/// The Earth's mean radius times a degree, in metres.
const METRES_PER_DEGREE: f64 = 6_371_009.0 * std::f64::consts::PI / 180.0;

/// Where a map lies on the Earth, with north up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// The longitude of the top left corner, in degrees east.
    pub longitude: f64,
    /// The latitude of the top left corner, in degrees north.
    pub latitude: f64,
    /// The side of a cell.
    pub metres_per_cell: f64,
}

impl Default for Location {
    fn default() -> Self {
        Self { longitude: 0.0, latitude: 0.0, metres_per_cell: Plan::METRES_PER_CELL }
    }
}

impl Location {
    /// The longitude and latitude of `point`. Lengths along each row and column stay true.
    pub fn to_degrees(&self, point: Point) -> [f64; 2] {
        let offset = point * (self.metres_per_cell / METRES_PER_DEGREE);
        let latitude = self.latitude - offset.y;
        [self.longitude + offset.x / libm::cos(latitude.to_radians()), latitude]
    }

    /// Refuses a place where a map of this size would near a pole or cross the 180th meridian.
    pub fn check(&self, width: usize, height: usize) -> Result<(), GenError> {
        check_range("the longitude", self.longitude, -180.0..=180.0)?;
        check_range("the latitude", self.latitude, -85.0..=85.0)?;
        check_range("the metres a cell", self.metres_per_cell, 0.01..=1000.0)?;
        let [top, bottom] =
            [0.0, height as f64].map(|y| self.to_degrees(Point::new(width as f64, y)));
        check_range("the latitude of the map's bottom edge", bottom[1], -85.0..=85.0)?;
        check_range("the longitude of the map's right edge", top[0].max(bottom[0]), -180.0..=180.0)
    }
}
