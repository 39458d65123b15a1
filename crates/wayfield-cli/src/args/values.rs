//! Values as people type them.

use std::str::FromStr;

use wayfield::{Cell, Grid};

/// The size of a map: `64x48`, or `64` for a square.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| "expected a size such as 64x48");
        let (width, height) = (side(width)?, side(height)?);
        Grid::check_size(width, height).map_err(|error| error.to_string())?;
        Ok(Self { width, height })
    }
}

/// Reads `3,4`, or `(3, 4)` and `[3,4]` as answers print them.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    const EXPECTED: &str = "expected two whole numbers, the column and the row, such as 3,4";
    let (x, y) = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',').ok_or(EXPECTED)?;
    let coordinate = |text: &str| {
        let number: i128 = text.trim().parse().map_err(|_| EXPECTED)?;
        u16::try_from(number).map_err(|_| "the cell is off the map")
    };
    Ok(Cell::new(coordinate(x)?, coordinate(y)?))
}
