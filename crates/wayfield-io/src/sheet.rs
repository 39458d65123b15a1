//! Rows of fields as spreadsheets save them, with whichever separator and decimal mark.

use std::io::{Read, Take};

use csv::{ByteRecord, ReaderBuilder, Terminator};

use crate::{
    fault::{Fault, Reading, quoted, refuse},
    input::Input,
    lines::line_end,
    table::number,
};

/// Enough for the widest map with every digit of each number.
const MAX_ROW_BYTES: u64 = 4 << 20;
/// The earlier are the less likely to stand in a file for another reason.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// A cursor over the rows of a sheet.
pub(crate) struct Sheet<'a> {
    reader: csv::Reader<Take<Box<dyn Read + 'a>>>,
    record: ByteRecord,
    separator: u8,
    line_end: u8,
}

impl<'a> Sheet<'a> {
    pub fn new(text: Input<'a>) -> Self {
        let (separator, line_end) = (separator(&text), line_end(&text));
        // Every row then has an end, which makes the reader's count of lines dependable.
        let last_end: &[u8] = if line_end == b'\n' { b"\n" } else { b"\r" };
        let stream: Box<dyn Read> = Box::new(text.into_reader().chain(last_end));
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .terminator(Terminator::Any(line_end))
            .buffer_capacity(1 << 16)
            .from_reader(stream.take(MAX_ROW_BYTES));
        Self { reader, record: ByteRecord::new(), separator, line_end }
    }

    /// Moves to the next row, or gives `false` at the end of the file.
    pub fn advance(&mut self) -> Reading<bool> {
        loop {
            self.reader.get_mut().set_limit(MAX_ROW_BYTES);
            let has_row = self.reader.read_byte_record(&mut self.record);
            if self.reader.get_ref().limit() == 0 {
                return Err(Fault::at(self.line(), "the row is over 4 MB long"));
            }
            let has_row = has_row.map_err(std::io::Error::from)?;
            if !has_row || self.record.len() > 1 || !self.is_blank() {
                return Ok(has_row);
            }
        }
    }

    /// The line on which the present row ends.
    pub fn line(&self) -> usize {
        let position = self.reader.position();
        let line = if self.line_end == b'\n' { position.line() - 1 } else { position.record() };
        line.max(1) as usize
    }

    /// The fields of the present row, with no space around them.
    #[inline]
    pub fn fields(&self) -> impl Iterator<Item = &[u8]> {
        let keeps_empty = self.separator != b' ';
        let fields = self.record.iter().map(<[u8]>::trim_ascii);
        fields.filter(move |field| keeps_empty || !field.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.fields().all(<[u8]>::is_empty)
    }

    /// The number in `field`, which may have a decimal comma.
    #[inline]
    pub fn number(&self, field: &[u8]) -> Reading<f64> {
        number(field).map_or_else(|| self.number_with_comma(field), Ok)
    }

    #[cold]
    fn number_with_comma(&self, field: &[u8]) -> Reading<f64> {
        let text = String::from_utf8_lossy(field);
        let Some(value) = number(text.replacen(',', ".", 1).as_bytes()) else {
            refuse!("{} is no number", quoted(field));
        };
        // Semicolons part the fields in just those countries that have a decimal comma.
        let is_grouped =
            |(whole, rest): (&str, &str)| rest.len() == 3 && value.abs() >= 1.0 && whole.len() <= 4;
        if self.separator != b';' && text.split_once(',').is_some_and(is_grouped) {
            refuse!("{} may be a fraction or thousands; write it without the comma", quoted(field));
        }
        Ok(value)
    }
}

/// The first separator that stands, outside quotes, in most of the lines that have any.
fn separator(text: &Input) -> u8 {
    let lines_with = |separator: u8| {
        let has_it = |line: &&[u8]| {
            line.split(|&byte| byte == b'"').step_by(2).any(|bare| bare.contains(&separator))
        };
        text.first_lines().filter(has_it).count()
    };
    let counts = SEPARATORS.map(lines_with);
    let most = counts.iter().copied().max().unwrap_or(0);
    let common = SEPARATORS.into_iter().zip(counts).find(|&(_, count)| 2 * count > most);
    common.map_or(b',', |(separator, _)| separator)
}
