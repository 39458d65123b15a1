//! What can be wrong with a map or a query.

use thiserror::Error;

use crate::{Cell, Grid};

/// Why a grid could not be made.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is 0, or the map is past the limits.
    #[error(
        "a map of {width}x{height} cells is not possible: a side is 1 to {} cells, and a map at most {} in all",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A row differs in length from the first.
    #[error("row {row} has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A drawing holds a character that stands for no kind of cell.
    #[error("'{symbol}' at {cell} is neither floor ('.') nor wall ('#' or '@')")]
    Symbol {
        /// The character.
        symbol: char,
        /// Where it stands.
        cell: Cell,
    },
}
