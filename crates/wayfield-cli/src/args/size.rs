//! The size of a generated map.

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
        let (width, height) = wayfield_io::parse_size(text)?;
        Grid::check_size(width, height).map_err(|error| error.to_string())?;
        Ok(Self { width, height })
    }
}
