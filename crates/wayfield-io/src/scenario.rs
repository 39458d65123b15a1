//! MovingAI `.scen` files: a line a query.

use std::{io::Write, path::Path};

use crate::{
    Coordinates, Error, Position, Trip,
    error::extension_of,
    fault::{Fault, Reading, quoted, refuse},
    input::Input,
    lines::Lines,
    queries::Entry,
    write_atomically,
};

pub(crate) fn read(text: Input, mut add: impl FnMut(Entry) -> Reading<()>) -> Reading<()> {
    let (mut lines, mut is_first) = (Lines::new(text), true);
    while lines.advance()? {
        let line = lines.text()?;
        if !(std::mem::take(&mut is_first) && line.to_ascii_lowercase().starts_with("version")) {
            parse(line).and_then(&mut add).map_err(|fault| fault.on_line(lines.number()))?;
        }
    }
    Ok(())
}

fn parse(line: &str) -> Reading<Entry> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let number =
        |text: &str| text.parse().map_err(|_| Fault::new(format!("{} is no number", quoted(text))));
    let position = |x, y| Ok::<_, Fault>(Position { x: number(x)?, y: number(y)? });
    // The columns are counted from the right, since the map's name may hold spaces. A name that
    // ends in a number would be a stray column, which shifts every coordinate.
    match fields[..] {
        [_bucket, ref name @ .., _width, _height, start_x, start_y, goal_x, goal_y, length]
            if name.len() == 1 || name.last().is_some_and(|end| end.parse::<f64>().is_err()) =>
        {
            Ok((position(start_x, start_y)?, position(goal_x, goal_y)?, number(length)?))
        }
        _ => refuse!(
            "expected 9 columns parted by tabs or spaces (bucket, map, width, height, \
             start x, start y, goal x, goal y, length), found {} in {}",
            fields.len(),
            quoted(line)
        ),
    }
}

/// Writes `trips` as a `.scen` file that names the map `map_name`.
///
/// ```
/// use wayfield_io::{Coordinates, Trip, load_trips, save_trips};
///
/// let (folder, grid) = (tempfile::tempdir()?, wayfield::Grid::new(3, 1)?);
/// let (path, coordinates) = (folder.path().join("row.scen"), Coordinates::from(&grid));
/// let trips = [Trip { start: (0, 0).into(), goal: (2, 0).into(), optimum: Some(2.0) }];
/// save_trips(&path, "row.map", &coordinates, &trips)?;
/// assert_eq!(load_trips(&path, &grid, &coordinates)?, trips);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_trips(
    path: impl AsRef<Path>,
    map_name: &str,
    coordinates: &Coordinates,
    trips: &[Trip],
) -> Result<(), Error> {
    if extension_of(path.as_ref()) != "scen" {
        return Err(Error::extension(path.as_ref(), ".scen"));
    }
    let (name, [width, height]) = (map_name.replace(char::is_whitespace, "_"), coordinates.size());
    write_atomically(path, |out| {
        writeln!(out, "version 1")?;
        trips.iter().try_for_each(|trip| {
            let length = trip.optimum.unwrap_or(0.0) * coordinates.cell_size();
            let [start, goal] = [trip.start, trip.goal].map(|cell| coordinates.position(cell));
            write!(out, "{}\t{name}\t{width}\t{height}\t", (length / 4.0) as u32)?;
            writeln!(out, "{}\t{}\t{}\t{}\t{length:.8}", start.x, start.y, goal.x, goal.y)
        })
    })
}
