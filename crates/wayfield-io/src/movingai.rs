//! MovingAI `.map` files: a short header, then a character a cell.

use std::io::{self, Write};

use wayfield::Grid;

use crate::{
    fault::{Reading, quoted},
    input::Input,
    lines::Lines,
};

pub(crate) fn read(text: Input) -> Reading<Grid> {
    let mut lines = Lines::new(text);
    let mut grid = read_header(&mut lines)?;
    let height = grid.height();
    let mut row = vec![false; grid.width().into()];
    for y in 0..height {
        if !lines.advance()? {
            return Err(lines.error(format!("the file ends after {y} of its {height} rows")));
        }
        read_row(lines.bytes(), &mut row).map_err(|problem| lines.error(problem))?;
        grid.set_row(y, &row);
    }
    if lines.advance()? {
        return Err(lines.error(format!("more rows follow, but the header says height {height}")));
    }
    Ok(grid)
}

/// Reads up to the line `map`, and gives a grid of the size stated.
fn read_header(lines: &mut Lines) -> Reading<Grid> {
    let (mut width, mut height) = (None, None);
    while lines.advance()? {
        let line = lines.text()?;
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            let side = value.trim().parse().ok().filter(|side| (1..=Grid::MAX_SIDE).contains(side));
            side.ok_or_else(|| {
                let (most, found) = (Grid::MAX_SIDE, quoted(value.trim()));
                lines.error(format!("the {key} must be a number from 1 to {most}, not {found}"))
            })
        };
        match (key.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("type", _) => {}
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some((width, height))) => {
                return Grid::new(width, height).map_err(|error| lines.error(error));
            }
            ("map", None) => return Err(lines.error("the header lacks a width or a height")),
            _ => {
                let expected = "expected a MovingAI header (type, height, width, map)";
                return Err(lines.error(format!("{expected}, found {}", quoted(line))));
            }
        }
    }
    Err(lines.error("the file ends before its header (type, height, width, map) does"))
}

// Written without branches, so that a row is read with vector instructions.
fn is_floor(symbol: u8) -> bool {
    let letter = symbol | 0x20;
    (symbol == b'.') | (letter == b'g') | (letter == b's')
}

fn is_terrain(symbol: u8) -> bool {
    let letter = symbol | 0x20;
    is_floor(symbol) | (symbol == b'@') | (letter == b'o') | (letter == b't') | (letter == b'w')
}

fn read_row(symbols: &[u8], row: &mut [bool]) -> Result<(), String> {
    if !symbols.iter().fold(true, |valid, &symbol| valid & is_terrain(symbol)) {
        let x = symbols.iter().take_while(|&&symbol| is_terrain(symbol)).count();
        let symbol = String::from_utf8_lossy(&symbols[x..]).chars().next().unwrap_or_default();
        return Err(format!("{symbol:?} at x = {x} is neither floor (. G S) nor wall (@ O T W)"));
    }
    if symbols.len() != row.len() {
        let (found, width) = (symbols.len(), row.len());
        return Err(format!("the row has {found} cells, but the header says width {width}"));
    }
    for (walkable, &symbol) in row.iter_mut().zip(symbols) {
        *walkable = is_floor(symbol);
    }
    Ok(())
}

pub(crate) fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "type octile\nheight {}\nwidth {}\nmap", grid.height(), grid.width())?;
    let mut row = vec![b'\n'; usize::from(grid.width()) + 1];
    for y in 0..grid.height() {
        for (x, symbol) in (0..grid.width()).zip(&mut row) {
            *symbol = b"@."[usize::from(grid.is_walkable((x, y)))];
        }
        out.write_all(&row)?;
    }
    Ok(())
}
