//! A JSON array of rows, read a row at a time.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use wayfield::Grid;

use super::{Table, number, text::cost_of_symbol};
use crate::{
    LoadOptions,
    fault::{Fault, Reading, quoted},
    input::Input,
};

pub(crate) fn read(text: Input, options: &LoadOptions) -> Reading<Grid> {
    let start: Vec<_> =
        text.head().iter().filter(|byte| !b"[ \t\r\n".contains(byte)).take(2).collect();
    let is_drawing = text.head().contains(&b'#') || start == [&b'"', &b'.'];
    let mut table = if is_drawing { Table::of_drawing(options)? } else { Table::new(options) };
    let mut json = serde_json::Deserializer::from_reader(text.into_reader());
    json.deserialize_seq(Rows(&mut table)).map_err(|error| match error.is_syntax() {
        true => Fault::new(format!("{error}; JSON has no comments, and null for NaN and Infinity")),
        false => error.into(),
    })?;
    json.end()?;
    table.finish()
}

fn refusal<E: de::Error>(fault: Fault) -> E {
    match fault {
        Fault::Content { problem, .. } => E::custom(problem),
        other => E::custom(format_args!("{other:?}")),
    }
}

struct Rows<'a>(&'a mut Table);

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let mut row = Vec::new();
        while rows.next_element_seed(Row(&mut row))?.is_some() {
            self.0.push(&row).map_err(refusal)?;
            row.clear();
        }
        Ok(())
    }
}

struct Row<'a>(&'a mut Vec<f64>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row: an array of numbers, or a string of # and .")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        while let Some(Cell(value)) = cells.next_element()? {
            self.0.push(value);
            Grid::check_size(self.0.len(), 1).map_err(de::Error::custom)?;
        }
        Ok(())
    }

    fn visit_str<E: de::Error>(self, symbols: &str) -> Result<(), E> {
        Grid::check_size(symbols.len(), 1).map_err(E::custom)?;
        *self.0 = symbols.bytes().map(cost_of_symbol).collect::<Reading<_>>().map_err(refusal)?;
        Ok(())
    }
}

struct Cell(f64);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(CellVisitor).map(Self)
    }
}

struct CellVisitor;

impl Visitor<'_> for CellVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a cell: a number, true, false, null, \"#\" or \".\"")
    }

    fn visit_bool<E>(self, value: bool) -> Result<f64, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_unit<E>(self) -> Result<f64, E> {
        Ok(f64::NAN)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        match text.as_bytes() {
            &[symbol] if symbol != b'0' => cost_of_symbol(symbol).map_err(refusal),
            digits => {
                number(digits).ok_or_else(|| E::custom(format!("{} is no number", quoted(digits))))
            }
        }
    }
}
