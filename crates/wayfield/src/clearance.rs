//! Where a unit that is larger than a cell fits.

use crate::{Cell, Grid, Layer, QueryError, options::require};

/// The size of a unit. Beyond the edge of the map is wall. A step costs what the cell on the path
/// costs, whatever else the unit covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// A square of this many cells a side. The path is that of its top left cell.
    Square(u16),
    /// A disc of this radius, in cells, about the centre of each cell on the path. It may touch a
    /// wall but not overlap it, so up to 0.5 fits anywhere.
    Radius(f64),
}

impl Size {
    pub(crate) fn check(self) -> Result<(), QueryError> {
        match self {
            Self::Square(side) => require(side > 0, "size", side.into(), "1 or more"),
            Self::Radius(radius) => require(
                radius >= 0.0 && radius.is_finite(),
                "radius",
                radius,
                "finite, and 0 or more",
            ),
        }
    }

    /// `None` if it fits in one cell.
    pub(crate) fn footprint(self) -> Option<Footprint> {
        match self {
            Self::Square(side) => (side > 1).then_some(Footprint::Square(side)),
            Self::Radius(radius) => {
                let diameter = 2.0 * radius.min(32_768.0);
                (radius > 0.5).then(|| Footprint::Disc((diameter * diameter).ceil() as u64))
            }
        }
    }
}

/// The cells that a unit covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footprint {
    Square(u16),
    /// The square of the diameter, rounded up.
    Disc(u64),
}

impl Footprint {
    /// No covered cell is further than this, along either axis, from the unit's own.
    pub fn reach(self) -> u16 {
        match self {
            Self::Square(side) => side - 1,
            Self::Disc(squared) => ((squared - 1).isqrt().div_ceil(2)) as u16,
        }
    }

    /// Walls up the floor of `grid` wherever the unit does not fit.
    pub fn fit(self, grid: &mut Grid) {
        let (clearance, width) = (clearance(grid), usize::from(grid.width()));
        let shadows: Vec<_> = (0..=self.reach()).map(|rows| self.shadow(rows)).collect();
        let shadow = |&[up, down]: &[u16; 2]| {
            let rows = if let Self::Square(_) = self { down } else { up.min(down) };
            shadows.get(usize::from(rows)).copied().unwrap_or([0, 0])
        };
        let mut fits = vec![false; width];
        for (y, row) in clearance.values().chunks(width).enumerate() {
            let mut shaded = shadows[0][1] - 1;
            for (fits, cell) in fits.iter_mut().zip(row) {
                shaded = shaded.max(shadow(cell)[1]);
                (*fits, shaded) = (shaded == 0, shaded.saturating_sub(1));
            }
            shaded = shadows[0][0] - 1;
            for (fits, cell) in fits.iter_mut().zip(row).rev() {
                shaded = shaded.max(shadow(cell)[0]);
                (*fits, shaded) = (*fits && shaded == 0, shaded.saturating_sub(1));
            }
            grid.set_row(y as u16, &fits);
        }
    }

    /// In how many columns to its left and right, counting its own, a wall `rows` away is covered.
    fn shadow(self, rows: u16) -> [u16; 2] {
        match self {
            Self::Square(side) => [side, 1],
            Self::Disc(squared) => {
                // In half cells, a wall n cells away begins at 2n - 1.
                let left = squared - 1 - (2 * u64::from(rows)).saturating_sub(1).pow(2);
                [left.isqrt().div_ceil(2) as u16 + 1; 2]
            }
        }
    }
}

/// How many rows above and below each cell the nearest wall is. Every footprint follows from it.
fn clearance(grid: &Grid) -> Layer<[u16; 2]> {
    let mut clearance = Layer::filled(grid.width(), grid.height(), [0; 2]);
    for side in 0..2 {
        let mut runs = vec![0; grid.width().into()];
        for y in (0..grid.height()).map(|y| if side == 0 { y } else { grid.height() - 1 - y }) {
            for (x, run) in runs.iter_mut().enumerate() {
                let cell = Cell::new(x as u16, y);
                *run = (*run + 1) * u16::from(grid.is_walkable(cell));
                clearance[cell][side] = *run;
            }
        }
    }
    clearance
}
