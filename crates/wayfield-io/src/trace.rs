//! Traces of bots, as mapf-visualizer reads them: a line a tick, `0:(x,y),(x,y),`.

use std::{io::Write, path::Path};

use wayfield::Cell;

use crate::{AtomicFile, Error};

/// A trace that streams to its file.
pub struct Trace {
    file: AtomicFile,
    line: Vec<u8>,
    tick: u64,
}

impl Trace {
    /// Starts a trace at tick 0.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { file: AtomicFile::create(path)?, line: Vec::new(), tick: 0 })
    }

    /// Adds the next tick: where each bot stands.
    pub fn record(&mut self, positions: &[Cell]) -> Result<(), Error> {
        let mut digits = itoa::Buffer::new();
        self.line.clear();
        self.line.extend_from_slice(digits.format(self.tick).as_bytes());
        self.line.push(b':');
        for &cell in positions {
            push_cell(&mut self.line, cell, *b"()");
        }
        self.line.push(b'\n');
        self.tick += 1;
        self.file.write_all(&self.line).map_err(|cause| Error::io(self.file.path(), cause))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        self.file.finish()
    }
}

/// Appends `x,y` between `brackets`, and a comma.
#[inline]
pub(crate) fn push_cell(text: &mut Vec<u8>, cell: Cell, brackets: [u8; 2]) {
    let mut digits = itoa::Buffer::new();
    text.push(brackets[0]);
    text.extend_from_slice(digits.format(cell.x).as_bytes());
    text.push(b',');
    text.extend_from_slice(digits.format(cell.y).as_bytes());
    text.extend_from_slice(&[brackets[1], b',']);
}
