//! Why a sweep could not run. A combination that fails is not such an error, but a row.

use std::path::PathBuf;

/// Why a sweep could not be read, run or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// The specification is not valid.
    #[error("{0}")]
    Spec(String),
    /// The file of results holds something else, which would be lost.
    #[error("{}: {problem}; choose another name, or restart the sweep to replace it", path.display())]
    Foreign {
        /// The file.
        path: PathBuf,
        /// How it differs.
        problem: String,
    },
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] wayfield_io::Error),
}

impl SweepError {
    pub(crate) fn io(path: &std::path::Path, cause: impl Into<std::io::Error>) -> Self {
        wayfield_io::Error::Io { path: path.into(), cause: cause.into() }.into()
    }
}
