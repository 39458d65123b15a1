//! The map: which cells are floor and which are wall.

use std::{fmt, str::FromStr};

use crate::{Cell, GridError, Layer, Rect, bits::Bits, costs::Costs};

/// A map of floor and wall cells, each of which may have a cost and a terrain class.
///
/// ```
/// let grid: wayfield::Grid = "..#\n...".parse()?;
/// assert!(grid.is_walkable((1, 0)) && !grid.is_walkable((2, 0)));
/// # Ok::<(), wayfield::GridError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Grid {
    floor: Bits,
    pub(crate) costs: Costs,
    pub(crate) classes: Option<Layer<u8>>,
}

impl Grid {
    /// The most cells along a side.
    pub const MAX_SIDE: usize = 65_535;
    /// The most cells in a map.
    pub const MAX_CELLS: usize = 1 << 28;

    /// Refuses a size that no map can have. Readers call this before they allocate.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width * height <= Self::MAX_CELLS {
            Ok(())
        } else {
            Err(GridError::Size { width, height })
        }
    }

    /// A map that is all floor.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        let mut floor = Bits::new(width, height);
        for y in 0..height as u16 {
            let first = floor.index(Cell::new(0, y));
            floor.fill(first..first + width, true);
        }
        Ok(Self { floor, costs: Costs::default(), classes: None })
    }

    /// A map whose floor is where `is_walkable` says so. It is asked row by row.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_walkable: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        let (mut grid, mut row) = (Self::new(width, height)?, vec![false; width]);
        for y in 0..height as u16 {
            for (x, walkable) in row.iter_mut().enumerate() {
                *walkable = is_walkable(Cell::new(x as u16, y));
            }
            grid.set_row(y, &row);
        }
        Ok(grid)
    }

    /// The same walls, with no costs and no classes.
    pub fn walls_only(&self) -> Self {
        Self { floor: self.floor.clone(), costs: Costs::default(), classes: None }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u16 {
        self.floor.width() as u16
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u16 {
        self.floor.height() as u16
    }

    /// The number of cells, floor and wall.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.floor.width() * self.floor.height()
    }

    /// The number of floor cells.
    pub fn walkable_count(&self) -> usize {
        self.floor.count_ones()
    }

    /// The whole map as a rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// Whether `cell` is floor. Nothing off the map is.
    #[inline]
    pub fn is_walkable(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.bounds().contains(cell) && self.floor.get(self.floor.index(cell))
    }

    /// Makes `cell` floor or wall.
    ///
    /// # Panics
    /// If `cell` is off the map.
    #[inline]
    pub fn set_walkable(&mut self, cell: impl Into<Cell>, walkable: bool) {
        let cell = cell.into();
        assert!(self.bounds().contains(cell), "{cell} is off the map");
        self.floor.set(self.floor.index(cell), walkable);
    }

    /// The place of `cell` in a [`Layer`] of this map.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.floor.width() + usize::from(cell.x)
    }

    #[inline]
    pub(crate) fn floor(&self) -> &Bits {
        &self.floor
    }

    /// Replaces row `y`: the quick way to fill a map.
    ///
    /// # Panics
    /// If `y` is off the map or `walkable` is not as long as a row.
    pub fn set_row(&mut self, y: u16, walkable: &[bool]) {
        assert!(y < self.height() && walkable.len() == self.floor.width(), "not a row of this map");
        for (word, cells) in self.floor.row_mut(y.into()).iter_mut().zip(walkable.chunks(64)) {
            // The multiplication gathers the low bits of eight bytes into the top byte.
            let pack = |eight: [bool; 8]| {
                u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let (eights, rest) = cells.as_chunks::<8>();
            let last = rest.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell));
            *word = eights.iter().rfold(last, |bits, &eight| bits << 8 | pack(eight));
        }
    }
}

/// Reads a drawing: a line a row, `.` for floor, `1` to `9` for floor of that cost, `#` or `@` for wall.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(drawing: &str) -> Result<Self, GridError> {
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let expected = rows.first().map_or(0, |row| row.chars().count());
        let mut grid = Self::new(expected, rows.len())?;
        for (row, symbols) in rows.iter().enumerate() {
            let found = symbols.chars().count();
            if found != expected {
                return Err(GridError::Ragged { row, found, expected });
            }
            for (x, symbol) in symbols.chars().enumerate() {
                let cell = Cell::new(x as u16, row as u16);
                match symbol {
                    '.' => {}
                    '1'..='9' => grid.set_cost(cell, f64::from(symbol as u8 - b'0'))?,
                    '#' | '@' => grid.set_walkable(cell, false),
                    _ => return Err(GridError::Symbol { symbol, cell }),
                }
            }
        }
        Ok(grid)
    }
}

/// Draws the map as [`FromStr`] reads it, with costs rounded to a digit.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height() {
            let symbol = |x| match self.cost((x, y)) {
                _ if !self.is_walkable((x, y)) => '#',
                1.0 => '.',
                cost => char::from(b'0' + cost.round().clamp(1.0, 9.0) as u8),
            };
            write!(f, "\n{}", (0..self.width()).map(symbol).collect::<String>())?;
        }
        Ok(())
    }
}
