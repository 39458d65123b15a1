//! Text files: a drawing in `#` and `.`, rows of digits, or else a table with separators.

use wayfield::Grid;

use super::{Table, csv};
use crate::{
    LoadOptions,
    canvas::WALL,
    fault::{Fault, Reading, quoted},
    input::Input,
    lines::Lines,
};

pub(crate) fn read(text: Input, options: &LoadOptions) -> Reading<Grid> {
    if text.first_lines().any(is_drawn) {
        read_drawing(text, options)
    } else if text.first_lines().last().is_some_and(|line| line.iter().all(u8::is_ascii_digit)) {
        read_digits(text, options)
    } else {
        csv::read(text, options)
    }
}

/// Whether `line` has the symbols of a drawing alone, and is no row of numbers or comment.
fn is_drawn(line: &[u8]) -> bool {
    let is_word = |word: &[u8]| word.is_empty() || word == b"#" || super::number(word).is_some();
    let is_numbers =
        line.iter().any(u8::is_ascii_digit) && line.split(u8::is_ascii_whitespace).all(is_word);
    !is_numbers && line.iter().all(|&symbol| cost_of_symbol(symbol).is_ok()) && has_cells(line)
}

fn has_cells(line: &[u8]) -> bool {
    line.iter().any(|symbol| b"#.@".contains(symbol))
}

#[inline]
pub(super) fn cost_of_symbol(symbol: u8) -> Reading<f64> {
    match symbol {
        b'#' | b'@' | b'B' => Ok(WALL),
        b'.' | b' ' | b'S' | b'G' | b'E' | b'*' => Ok(1.0),
        b'1'..=b'9' => Ok(f64::from(symbol - b'0')),
        _ => Err(unknown_symbol(&[symbol])),
    }
}

#[cold]
fn unknown_symbol(symbol: &[u8]) -> Fault {
    Fault::new(format!("{} is neither floor (.), wall (#) nor a cost (1 to 9)", quoted(symbol)))
}

fn read_drawing(text: Input, options: &LoadOptions) -> Reading<Grid> {
    // Where dots are the floor, spaces only set the symbols apart.
    let rows =
        || text.first_lines().filter(|line| has_cells(line) && first_unknown(line).is_none());
    let [has_spaces, has_dots] = b" .".map(|symbol| rows().any(|row| row.contains(&symbol)));
    let spaces_count = has_spaces && !has_dots;
    let (mut lines, mut table, mut row) =
        (Lines::new(text), Table::of_drawing(options)?, Vec::new());
    while lines.advance_raw()? {
        let line = lines.raw();
        let is_title = table.rows == 0 && !has_cells(line) && first_unknown(line).is_some();
        let is_blank = if spaces_count { line.is_empty() } else { lines.bytes().is_empty() };
        if is_blank || is_title || lines.number() <= options.skip_rows.unwrap_or(0) {
            continue;
        }
        row.clear();
        let refusal = |fault| {
            first_unknown(line)
                .map_or(fault, |symbol| unknown_symbol(symbol.to_string().as_bytes()))
        };
        let symbols = line.iter().filter(|symbol| spaces_count || !symbol.is_ascii_whitespace());
        symbols
            .skip(options.skip_columns.unwrap_or(0))
            .try_for_each(|&symbol| cost_of_symbol(symbol).map(|cost| row.push(cost)))
            .map_err(refusal)
            .and_then(|()| table.push(&row))
            .map_err(|fault| fault.on_line(lines.number()))?;
    }
    table.finish()
}

/// The first character of `line` that stands for no cell.
fn first_unknown(line: &[u8]) -> Option<char> {
    let is_known = |symbol: char| {
        symbol.is_ascii_whitespace()
            || u8::try_from(symbol).is_ok_and(|byte| cost_of_symbol(byte).is_ok())
    };
    String::from_utf8_lossy(line).chars().find(|&symbol| !is_known(symbol))
}

fn read_digits(text: Input, options: &LoadOptions) -> Reading<Grid> {
    let (mut lines, mut table, mut row) = (Lines::new(text), Table::new(options), Vec::new());
    while lines.advance()? {
        let digits = lines.bytes();
        if lines.number() <= options.skip_rows.unwrap_or(0) {
            continue;
        }
        if !digits.iter().all(u8::is_ascii_digit) {
            return Err(lines.error(format!("expected a digit a cell, found {}", quoted(digits))));
        }
        row.clear();
        let cells = digits.iter().skip(options.skip_columns.unwrap_or(0));
        row.extend(cells.map(|digit| f64::from(digit - b'0')));
        table.push(&row).map_err(|fault| fault.on_line(lines.number()))?;
    }
    table.finish()
}
