//! Reading a text file line by line, so that errors can name the line.

use std::{
    fmt::Display,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use crate::Error;

/// Longer than any row of a map. It keeps a file with no line ends from filling the memory.
const MAX_LINE_BYTES: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A cursor over the lines of a file that are not blank.
pub(crate) struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    line: Vec<u8>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
        Ok(Self { path, reader: BufReader::with_capacity(1 << 16, file), line: vec![], number: 0 })
    }

    /// Moves to the next line, or gives `false` at the end of the file.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            self.line.clear();
            let length = (&mut self.reader)
                .take(MAX_LINE_BYTES as u64)
                .read_until(b'\n', &mut self.line)
                .map_err(|cause| Error::io(self.path, cause))?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            if length == MAX_LINE_BYTES {
                return Err(self.error("the line is over a megabyte long"));
            }
            if !self.bytes().is_empty() {
                return Ok(true);
            }
        }
    }

    /// The present line, with no space around it.
    pub fn bytes(&self) -> &[u8] {
        self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii()
    }

    /// The present line as text.
    pub fn text(&self) -> Result<&str, Error> {
        let text =
            str::from_utf8(self.bytes()).map_err(|_| self.error("this is not UTF-8 text"))?;
        if text.contains('\r') {
            return Err(self.error("lines must end in LF or CRLF, not in CR alone"));
        }
        Ok(text)
    }

    /// An error at the present line.
    pub fn error(&self, problem: impl Display) -> Error {
        Error::content(self.path, Some(self.number.max(1)), problem)
    }
}

/// The start of `text` in quotes, fit to stand in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
