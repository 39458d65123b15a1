//! Values as people type them.

use std::str::FromStr;

use wayfield::Grid;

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
