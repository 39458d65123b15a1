//! Why a world could not be shown or saved.

use wayfield_gen::GenError;

/// The side of the largest texture that every supported adapter has.
const MAX_SIDE: usize = 8192;
const MAX_CELLS: usize = 4096 * 4096;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(
        "a map of {width} × {height} is too large to view: the limit is {MAX_SIDE} cells a side \
         and as many in all as 4096 × 4096"
    )]
    TooLarge { width: usize, height: usize },
    #[error(transparent)]
    Generate(#[from] GenError),
    #[error(transparent)]
    File(#[from] wayfield_io::Error),
}

impl Error {
    pub fn check_size(width: usize, height: usize) -> Result<(), Self> {
        let fits = width.max(height) <= MAX_SIDE && width * height <= MAX_CELLS;
        if fits { Ok(()) } else { Err(Self::TooLarge { width, height }) }
    }
}
