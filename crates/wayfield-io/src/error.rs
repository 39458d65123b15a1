//! What can be wrong with a file.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// Why a file could not be read or written. Every message starts with the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read or write it.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// What it holds is not valid.
    #[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |line| format!(", line {line}")))]
    Content {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1, in a format that has lines.
        line: Option<usize>,
        /// What is wrong.
        problem: String,
    },
    /// Its extension names no format that serves here.
    #[error("{}: the extension chooses the format, and must be {expected}", path.display())]
    Extension {
        /// The file.
        path: PathBuf,
        /// The extensions that would do.
        expected: String,
    },
}

impl Error {
    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.into(), cause }
    }

    pub(crate) fn content(path: &Path, line: Option<usize>, problem: impl Display) -> Self {
        Self::Content { path: path.into(), line, problem: problem.to_string() }
    }

    pub(crate) fn extension(path: &Path, expected: impl Into<String>) -> Self {
        Self::Extension { path: path.into(), expected: expected.into() }
    }
}

/// The extension of `path` in lower case, or nothing.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
