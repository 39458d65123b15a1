//! Values as people type them.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wayfield::Grid;

/// Reads one of `all` by its `name`, for enums of crates that know nothing of clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named =
        move |text: String| all.into_iter().find(|&value| name(value).eq_ignore_ascii_case(&text));
    PossibleValuesParser::new(all.map(name))
        .map(move |text| named(text).expect("clap has checked the name"))
}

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
