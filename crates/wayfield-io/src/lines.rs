//! Reading a text file line by line, so that errors can name the line.

use std::{
    fmt::Display,
    io::{BufRead, Read},
};

use crate::{
    fault::{Fault, Reading},
    input::Input,
};

/// Longer than any row of a map. It keeps a file with no line ends from filling the memory.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The byte that ends the lines of a text: LF, unless CR stands alone as on old Macs.
pub(crate) fn line_end(text: &Input) -> u8 {
    let head = text.head().split_last().map_or(&[][..], |(_, head)| head);
    if !text.head().contains(&b'\n') && head.contains(&b'\r') { b'\r' } else { b'\n' }
}

/// A cursor over the lines of a text that are not blank.
pub(crate) struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    end: u8,
    line: Vec<u8>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: Input<'a>) -> Self {
        Self { end: line_end(&text), reader: Box::new(text.into_reader()), line: vec![], number: 0 }
    }

    /// Moves to the next line, or gives `false` at the end of the file.
    pub fn advance(&mut self) -> Reading<bool> {
        while self.advance_raw()? {
            if !self.bytes().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next line, blank or not.
    pub fn advance_raw(&mut self) -> Reading<bool> {
        self.line.clear();
        let mut limited = (&mut self.reader).take(MAX_LINE_BYTES as u64);
        let length = limited.read_until(self.end, &mut self.line)?;
        self.number += usize::from(length > 0);
        if length == MAX_LINE_BYTES {
            return Err(self.error("the line is over a megabyte long"));
        }
        while self.line.pop_if(|last| b"\r\n".contains(last)).is_some() {}
        Ok(length > 0)
    }

    /// The present line, without its end.
    pub fn raw(&self) -> &[u8] {
        &self.line
    }

    /// The present line, with no space around it.
    pub fn bytes(&self) -> &[u8] {
        self.line.trim_ascii()
    }

    /// The present line as text.
    pub fn text(&self) -> Reading<&str> {
        str::from_utf8(self.bytes()).map_err(|_| self.error("this is not UTF-8 text"))
    }

    /// The number of the present line, from 1.
    pub fn number(&self) -> usize {
        self.number.max(1)
    }

    /// An error at the present line.
    pub fn error(&self, problem: impl Display) -> Fault {
        Fault::at(self.number(), problem)
    }
}
