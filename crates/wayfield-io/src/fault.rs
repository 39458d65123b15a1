//! What is wrong with a file, as a reader sees it: without the file's name.

use std::{fmt::Display, io, path::Path};

use wayfield::GridError;

use crate::Error;

#[derive(Debug)]
pub(crate) enum Fault {
    Io(io::Error),
    Content {
        line: Option<usize>,
        problem: String,
    },
    /// In a file that this one names.
    Elsewhere(Box<Error>),
}

pub(crate) type Reading<T> = Result<T, Fault>;

impl Fault {
    pub fn new(problem: impl Display) -> Self {
        Self::Content { line: None, problem: problem.to_string() }
    }

    pub fn at(line: usize, problem: impl Display) -> Self {
        Self::new(problem).on_line(line)
    }

    /// Gives a line to a fault that has none.
    pub fn on_line(self, line: usize) -> Self {
        match self {
            Self::Content { line: None, problem } => Self::Content { line: Some(line), problem },
            placed => placed,
        }
    }

    /// Says more about what is wrong.
    #[cold]
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Content { line, problem } => Self::Content { line, problem: reword(problem) },
            other => other,
        }
    }

    /// A failed read of `what`, which a short or damaged file explains better than the system.
    pub fn reading(what: impl Display, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::new(format!("the file ends within {what}")),
            _ if cause.raw_os_error().is_some() => Self::Io(cause),
            _ => Self::new(format!("the file is damaged within {what}: {cause}")),
        }
    }

    pub fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Io(cause) => Error::io(path, cause),
            Self::Content { line, problem } => Error::content(path, line, problem),
            Self::Elsewhere(error) => Error::content(path, None, error),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl From<GridError> for Fault {
    fn from(error: GridError) -> Self {
        Self::new(error)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { Self::Io(error.into()) } else { Self::new(error) }
    }
}

/// Returns a [`Fault`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::fault::Fault::new(format_args!($($message)*))) };
}
pub(crate) use refuse;

/// The start of `text` in quotes, fit to stand in a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(240)]);
    format!("{:?}", start.chars().take(60).collect::<String>())
}

/// The first of `items` with commas between, fit to stand in a message.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 24;
    let mut shown: Vec<_> = items.into_iter().take(SHOWN + 1).map(|i| i.to_string()).collect();
    if let Some(rest) = shown.get_mut(SHOWN) {
        *rest = "and more".into();
    }
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}
