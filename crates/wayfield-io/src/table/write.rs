//! Writing tables. A map is written as its costs, with 0 for a wall.

use std::{
    io::{self, Write},
    path::Path,
};

use wayfield::{Cell, Grid, Layer};

use super::npy;
use crate::{Error, error::extension_of, write_atomically};

#[derive(Clone, Copy)]
pub(crate) enum Notation {
    Csv,
    Tsv,
    Json,
    Npy,
}

impl Notation {
    pub fn of(path: &Path) -> Result<Self, Error> {
        match extension_of(path).as_str() {
            "csv" => Ok(Self::Csv),
            "tsv" => Ok(Self::Tsv),
            "json" => Ok(Self::Json),
            "npy" => Ok(Self::Npy),
            _ => Err(Error::extension(path, ".npy, .csv, .tsv or .json")),
        }
    }
}

/// Writes a number for each cell, such as a distance field, as `.npy`, `.csv`, `.tsv` or `.json`.
///
/// The table is indexed `[y, x]`. Infinity is `inf` in CSV and TSV, and `null` in JSON.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("field.csv");
/// let field = wayfield::Layer::from_values(3, 1, vec![0.0, 1.5, f64::INFINITY]).unwrap();
/// wayfield_io::save_table(&path, &field)?;
/// assert_eq!(std::fs::read_to_string(path)?, "0,1.5,inf\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_table(path: impl AsRef<Path>, values: &Layer<f64>) -> Result<(), Error> {
    let path = path.as_ref();
    let notation = Notation::of(path)?;
    let size = [values.width(), values.height()];
    write_atomically(path, |out| write_values(notation, size, |cell| values[cell], out))
}

pub(crate) fn write_map(notation: Notation, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let size = [grid.width(), grid.height()];
    if matches!(notation, Notation::Npy) && grid.costs().is_none() {
        npy::write_header("|u1", size, out)?;
        return write_rows(size, ["", ""], out, |row, cell| {
            row.push(grid.is_walkable(cell).into())
        });
    }
    let cost = |cell| if grid.is_walkable(cell) { grid.cost(cell) } else { 0.0 };
    write_values(notation, size, cost, out)
}

/// Writes `#` for a wall, a digit for a whole cost from 2 to 9, and `.` for other floor.
pub(crate) fn write_drawing(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let has_digits = has_digit_costs(grid);
    write_rows([grid.width(), grid.height()], ["", "\n"], out, |row, cell| {
        row.push(match grid.cost(cell) {
            _ if !grid.is_walkable(cell) => b'#',
            cost if has_digits && cost != 1.0 => b'0' + cost as u8,
            _ => b'.',
        });
    })
}

/// Whether a drawing can hold the costs of `grid`.
pub(crate) fn has_digit_costs(grid: &Grid) -> bool {
    let is_digit = |cost: &f64| cost.fract() == 0.0 && *cost <= 9.0;
    grid.costs().is_none_or(|costs| costs.values().iter().all(is_digit))
}

fn write_values(
    notation: Notation,
    size: [u16; 2],
    value: impl Fn(Cell) -> f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_json = matches!(notation, Notation::Json);
    let separator = if matches!(notation, Notation::Tsv) { b'\t' } else { b',' };
    let push_text = |row: &mut Vec<u8>, cell: Cell| {
        match value(cell) {
            value if is_json && !value.is_finite() => row.extend(b"null"),
            value => push_number(row, value),
        }
        if cell.x + 1 < size[0] {
            row.push(separator);
        } else if is_json {
            row.extend(if cell.y + 1 < size[1] { b"]," } else { b"]]" });
        }
    };
    match notation {
        Notation::Csv | Notation::Tsv => write_rows(size, ["", "\n"], out, push_text),
        Notation::Json => {
            out.write_all(b"[")?;
            write_rows(size, ["[", "\n"], out, push_text)
        }
        Notation::Npy => {
            npy::write_header("<f8", size, out)?;
            write_rows(size, ["", ""], out, |row, cell| row.extend(value(cell).to_le_bytes()))
        }
    }
}

#[inline]
fn push_number(text: &mut Vec<u8>, value: f64) {
    match value as i32 {
        digit @ 0..=9 if f64::from(digit) == value => text.push(b'0' + digit as u8),
        whole if f64::from(whole) == value => {
            text.extend(itoa::Buffer::new().format(whole).bytes())
        }
        _ => text.extend(ryu::Buffer::new().format(value).bytes()),
    }
}

/// Writes what `push` appends for each cell, with `ends` before and after each row.
pub(crate) fn write_rows(
    [width, height]: [u16; 2],
    ends: [&str; 2],
    out: &mut dyn Write,
    push: impl Fn(&mut Vec<u8>, Cell),
) -> io::Result<()> {
    let mut row = Vec::new();
    for y in 0..height {
        row.clear();
        row.extend(ends[0].bytes());
        (0..width).for_each(|x| push(&mut row, Cell::new(x, y)));
        row.extend(ends[1].bytes());
        out.write_all(&row)?;
    }
    Ok(())
}
