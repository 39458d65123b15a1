//! Between the cells of a grid and the coordinates that its users type and read.

use std::{fmt, io::Write, str::FromStr};

use wayfield::{Cell, Grid, QueryError};
use wayfield_gen::{Metric, World};

/// A place as a user gives it: a cell by the map's own numbers, or a point in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
}

/// Reads `3,4`, or `(3, 4)` and `[3,4]` as answers print them.
impl FromStr for Position {
    type Err = PlaceError;

    fn from_str(text: &str) -> Result<Self, PlaceError> {
        let pair = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',');
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let position = pair.and_then(|(x, y)| Some(Self { x: number(x)?, y: number(y)? }));
        position.ok_or(PlaceError::Syntax)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Why a [`Position`] names no cell that will serve. `role` says what it was to be, such as `start`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PlaceError {
    #[error("expected two numbers, x and y, such as 3,4")]
    Syntax,
    #[error("{role} {position} is no cell: cells have whole numbers, and metres need --metres")]
    Fraction { role: &'static str, position: Position },
    #[error("{role} is off the map: {position} is outside {extent}")]
    OffMap { role: &'static str, position: Position, extent: String },
    #[error("{role} is a wall: {position}")]
    Wall { role: &'static str, position: Position },
    #[error("the map has no scale in metres; give it one with --resolution")]
    NoScale,
}

/// Translates between the cells of a world's grid and the coordinates that its users see.
///
/// ```
/// use wayfield_io::Coordinates;
///
/// let mut world = wayfield_gen::World::from(wayfield::Grid::new(16, 16)?);
/// world.frame.first_cell = [-16, -16];
/// let coordinates = Coordinates::cells(&world);
/// let cell = coordinates.cell("goal", "-1,-16".parse()?)?;
/// assert_eq!((cell.x, cell.y), (15, 0));
/// assert_eq!(coordinates.position(cell).to_string(), "(-1, -16)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates {
    size: [u16; 2],
    first_cell: [i32; 2],
    /// Set only when positions are in metres.
    metric: Option<Metric>,
}

/// Metres are kept to the nanometre, which hides the error of binary fractions.
const PRECISION: f64 = 1e9;

fn tidy(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * PRECISION).round() / PRECISION + 0.0
}

impl Coordinates {
    /// Cells by the map's own numbers.
    pub fn cells(world: &World) -> Self {
        Self { first_cell: world.frame.first_cell, ..Self::from(&world.grid) }
    }

    /// Metres, on a map that has a scale.
    pub fn metres(world: &World) -> Result<Self, PlaceError> {
        let metric = world.metric().ok_or(PlaceError::NoScale)?;
        Ok(Self { metric: Some(metric), ..Self::cells(world) })
    }

    /// Whether positions and lengths are in metres.
    pub fn is_metric(&self) -> bool {
        self.metric.is_some()
    }

    /// The side of a cell. Lengths and costs are multiplied by it on the way out, and divided on
    /// the way in.
    pub fn cell_size(&self) -> f64 {
        self.metric.map_or(1.0, |metric| metric.resolution)
    }

    /// A length, such as a robot's radius, in cells.
    pub fn length_in_cells(&self, length: f64) -> f64 {
        self.metric.map_or(length, |metric| tidy(length / metric.resolution))
    }

    /// The cell at `position`, floor or wall.
    pub fn cell(&self, role: &'static str, position: Position) -> Result<Cell, PlaceError> {
        let [width, height] = self.size.map(f64::from);
        let [x, y] = match self.metric {
            Some(metric) => {
                let [right, up] =
                    metric.to_cells([position.x, position.y]).map(|n| tidy(n).floor());
                [right, height - 1.0 - up]
            }
            None if position.x.fract() != 0.0 || position.y.fract() != 0.0 => {
                return Err(PlaceError::Fraction { role, position });
            }
            None => {
                let [left, top] = self.first_cell.map(f64::from);
                [position.x - left, position.y - top]
            }
        };
        if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
            return Ok(Cell::new(x as u16, y as u16));
        }
        Err(PlaceError::OffMap { role, position, extent: self.to_string() })
    }

    /// The cell at `position`, which must be floor of `grid`.
    pub fn floor(
        &self,
        role: &'static str,
        position: Position,
        grid: &Grid,
    ) -> Result<Cell, PlaceError> {
        let cell = self.cell(role, position)?;
        if grid.is_walkable(cell) { Ok(cell) } else { Err(PlaceError::Wall { role, position }) }
    }

    /// What users call `cell`: its own numbers, or its centre in metres.
    pub fn position(&self, cell: Cell) -> Position {
        let [x, y] = [cell.x, cell.y].map(f64::from);
        let [x, y] = match self.metric {
            Some(metric) => {
                metric.to_metres([x + 0.5, f64::from(self.size[1]) - y - 0.5]).map(tidy)
            }
            None => [x + f64::from(self.first_cell[0]), y + f64::from(self.first_cell[1])],
        };
        Position { x, y }
    }

    /// The message of `error`, with the cell that it names in these coordinates.
    pub fn explain(&self, error: &QueryError) -> String {
        match *error {
            QueryError::Wall { cell, .. } | QueryError::Closed { cell, .. } => {
                error.to_string().replace(&cell.to_string(), &self.position(cell).to_string())
            }
            _ => error.to_string(),
        }
    }

    /// The columns and rows of the map.
    pub(crate) fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Appends `x,y`.
    #[inline]
    pub(crate) fn push(&self, text: &mut Vec<u8>, cell: Cell) {
        if self.is_metric() {
            let Position { x, y } = self.position(cell);
            let _ = write!(text, "{x:?},{y:?}");
            return;
        }
        let mut digits = itoa::Buffer::new();
        let [left, top] = self.first_cell.map(i64::from);
        text.extend_from_slice(digits.format(left + i64::from(cell.x)).as_bytes());
        text.push(b',');
        text.extend_from_slice(digits.format(top + i64::from(cell.y)).as_bytes());
    }

    /// Appends `x,y` between `brackets`, and a comma.
    #[inline]
    pub(crate) fn push_item(&self, text: &mut Vec<u8>, cell: Cell, brackets: [u8; 2]) {
        text.push(brackets[0]);
        self.push(text, cell);
        text.extend_from_slice(&[brackets[1], b',']);
    }
}

/// The grid's own cells, from (0, 0) at the top left.
impl From<&Grid> for Coordinates {
    fn from(grid: &Grid) -> Self {
        Self { size: [grid.width(), grid.height()], first_cell: [0, 0], metric: None }
    }
}

/// The size of the map and, unless it starts at (0, 0), where it lies.
impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        write!(f, "{width}x{height}")?;
        if let Some(metric) = self.metric {
            let corners = [[0.0, 0.0], self.size.map(f64::from)];
            let [near, far] = corners.map(|corner| metric.to_metres(corner).map(tidy));
            let [near, far] = [near, far].map(|[x, y]| Position { x, y });
            write!(f, " cells of {} m, from {near} to {far}", metric.resolution)?;
        } else if self.first_cell != [0, 0] {
            let [first, last] = [Cell::new(0, 0), Cell::new(width - 1, height - 1)];
            write!(f, " cells from {} to {}", self.position(first), self.position(last))?;
        }
        Ok(())
    }
}
