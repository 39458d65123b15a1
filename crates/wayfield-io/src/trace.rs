//! Traces of bots, as mapf-visualizer reads them: a line a tick, `0:(x,y),(x,y),`.

use std::{io::Write, path::Path};

use wayfield::Cell;

use crate::{AtomicFile, Coordinates, Error};

/// A trace that streams to its file.
pub struct Trace {
    file: AtomicFile,
    coordinates: Coordinates,
    line: Vec<u8>,
    tick: u64,
}

impl Trace {
    /// Starts a trace at tick 0.
    pub fn create(path: impl AsRef<Path>, coordinates: Coordinates) -> Result<Self, Error> {
        Ok(Self { file: AtomicFile::create(path)?, coordinates, line: Vec::new(), tick: 0 })
    }

    /// Numbers the lines from `tick`, as for a run that was resumed.
    #[must_use]
    pub fn starting_at(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    /// Adds the next tick: where each bot stands.
    pub fn record(&mut self, positions: &[Cell]) -> Result<(), Error> {
        let mut digits = itoa::Buffer::new();
        self.line.clear();
        self.line.extend_from_slice(digits.format(self.tick).as_bytes());
        self.line.push(b':');
        for &cell in positions {
            self.coordinates.push_item(&mut self.line, cell, *b"()");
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
