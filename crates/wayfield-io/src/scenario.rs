//! MovingAI `.scen` files: a line a query.

use std::{io::Write, path::Path};

use wayfield::{Cell, Grid};

use crate::{
    Coordinates, Error, Position,
    lines::{Lines, quoted},
    write_atomically,
};

/// A start and a goal, as a file of queries lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The shortest eight-way length, where the file states it.
    pub optimum: Option<f64>,
}

/// Reads the queries of a `.scen` file, whose starts and goals must all be floor of `grid`.
pub fn load_trips(
    path: impl AsRef<Path>,
    grid: &Grid,
    coordinates: &Coordinates,
) -> Result<Vec<Trip>, Error> {
    let mut lines = Lines::open(path.as_ref())?;
    if !lines.advance()? {
        return Err(lines.error("the file is empty"));
    }
    let has_header = lines.text()?.to_ascii_lowercase().starts_with("version");
    let mut more = !has_header || lines.advance()?;
    let mut trips = Vec::new();
    while more {
        trips.push(
            parse_trip(lines.text()?, grid, coordinates).map_err(|problem| lines.error(problem))?,
        );
        more = lines.advance()?;
    }
    Ok(trips)
}

fn parse_trip(line: &str, grid: &Grid, coordinates: &Coordinates) -> Result<Trip, String> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    // The columns are counted from the right, since the map's name may hold spaces. A name that
    // ends in a number would be a stray column, which shifts every coordinate.
    match fields[..] {
        [_bucket, ref name @ .., _width, _height, start_x, start_y, goal_x, goal_y, length]
            if name.len() == 1 || name.last().is_some_and(|end| end.parse::<f64>().is_err()) =>
        {
            let start = parse_point("start", start_x, start_y, grid, coordinates)?;
            let goal = parse_point("goal", goal_x, goal_y, grid, coordinates)?;
            let length: f64 = length
                .parse()
                .map_err(|_| format!("the length {} is no number", quoted(length)))?;
            // Files for many bots state 0 for a length that they do not know.
            Ok(Trip { start, goal, optimum: (length > 0.0).then_some(length) })
        }
        _ => Err(format!(
            "expected 9 columns parted by tabs or spaces (bucket, map, width, height, \
             start x, start y, goal x, goal y, length), found {} in {}",
            fields.len(),
            quoted(line)
        )),
    }
}

fn parse_point(
    role: &'static str,
    x: &str,
    y: &str,
    grid: &Grid,
    coordinates: &Coordinates,
) -> Result<Cell, String> {
    let number = |text: &str| {
        text.parse().map_err(|_| format!("{} in the {role} is no number", quoted(text)))
    };
    let position = Position { x: number(x)?, y: number(y)? };
    coordinates.floor(role, position, grid).map_err(|error| error.to_string())
}

/// Writes `trips` on `grid` as a `.scen` file that names the map `map_name`.
pub fn save_trips(
    path: impl AsRef<Path>,
    map_name: &str,
    grid: &Grid,
    trips: &[Trip],
) -> Result<(), Error> {
    let name = map_name.replace(char::is_whitespace, "_");
    let map = format!("{name}\t{}\t{}", grid.width(), grid.height());
    write_atomically(path, |out| {
        writeln!(out, "version 1")?;
        trips.iter().try_for_each(|Trip { start, goal, optimum }| {
            let length = optimum.unwrap_or(0.0);
            let bucket = (length / 4.0) as u32;
            write!(out, "{bucket}\t{map}\t{}\t{}\t", start.x, start.y)?;
            writeln!(out, "{}\t{}\t{length:.8}", goal.x, goal.y)
        })
    })
}
