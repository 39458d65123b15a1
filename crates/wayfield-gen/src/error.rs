//! Why a world could not be made.

use std::ops::RangeInclusive;

use thiserror::Error;
use wayfield::GridError;

/// Why a world could not be made.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum GenError {
    /// No map can have that size.
    #[error(transparent)]
    Size(#[from] GridError),
    /// A setting is out of its range.
    #[error("{name} must be from {} to {}, not {value}", range.start(), range.end())]
    Range {
        /// Which setting.
        name: &'static str,
        /// What it was.
        value: f64,
        /// What it may be.
        range: RangeInclusive<f64>,
    },
    /// Obstacles cut off the ends of a path in draw after draw.
    #[error(
        "no path got through in {draws} draws with a share of {obstacles} obstacles; ask for fewer"
    )]
    NoWayThrough {
        /// The share of obstacles asked for.
        obstacles: f64,
        /// How often the path was drawn.
        draws: u32,
    },
    /// The map has no room for three blocks each way.
    #[error(
        "{width}x{height} cells is too small for a city: each side needs three blocks, which is {least} cells at this block size"
    )]
    TooSmallForCity {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
        /// The shortest side that would do.
        least: usize,
    },
}

pub(crate) fn check_range(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<(), GenError> {
    if range.contains(&value) { Ok(()) } else { Err(GenError::Range { name, value, range }) }
}
