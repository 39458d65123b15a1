//! Files of queries: CSV with a header, or MovingAI's `.scen`.

use std::path::Path;

use wayfield::{Cell, Grid};

use crate::{
    Coordinates, Error, Position,
    error::extension_of,
    fault::{Fault, Reading, quoted, refuse},
    input::Input,
    scenario,
    sheet::Sheet,
};

/// A start and a goal, as a file of queries lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The shortest eight-way length in cells, where the file states it.
    pub optimum: Option<f64>,
}

/// A query as its file has it: the start, the goal, and the length or else 0.
pub(crate) type Entry = (Position, Position, f64);

/// Reads the queries of a `.scen`, `.csv` or `.tsv` file. Their starts and goals are in
/// `coordinates`, and must all be floor of `grid`. [`save_trips`](crate::save_trips) has an example.
pub fn load_trips(
    path: impl AsRef<Path>,
    grid: &Grid,
    coordinates: &Coordinates,
) -> Result<Vec<Trip>, Error> {
    let (path, mut trips) = (path.as_ref(), Vec::new());
    let add = |(start, goal, length): Entry| {
        let floor = |role, position| coordinates.floor(role, position, grid).map_err(Fault::new);
        // Files for many bots state 0 for a length that they do not know.
        let optimum = (length > 0.0).then(|| length / coordinates.cell_size());
        trips.push(Trip { start: floor("start", start)?, goal: floor("goal", goal)?, optimum });
        Ok(())
    };
    read(path, add).map_err(|fault| fault.in_file(path))?;
    Ok(trips)
}

fn read(path: &Path, add: impl FnMut(Entry) -> Reading<()>) -> Reading<()> {
    let text = Input::open(path)?.into_text()?;
    let Some(first_line) = text.first_lines().next() else { refuse!("the file is empty") };
    let is_sheet = match extension_of(path).as_str() {
        "scen" => false,
        "csv" | "tsv" => true,
        _ => first_line.iter().any(|byte| b",;".contains(byte)),
    };
    if is_sheet { read_sheet(Sheet::new(text), add) } else { scenario::read(text, add) }
}

fn read_sheet(mut sheet: Sheet, mut add: impl FnMut(Entry) -> Reading<()>) -> Reading<()> {
    let columns = read_header(&mut sheet)?;
    while sheet.advance()? {
        if !sheet.is_blank() {
            columns
                .entry(&sheet)
                .and_then(&mut add)
                .map_err(|fault| fault.on_line(sheet.line()))?;
        }
    }
    Ok(())
}

const COLUMNS: [&str; 5] = ["start_x", "start_y", "goal_x", "goal_y", "length"];

/// Where each of [`COLUMNS`] stands. The length may be missing.
struct Columns {
    places: [Option<usize>; 5],
    width: usize,
}

fn read_header(sheet: &mut Sheet) -> Reading<Columns> {
    const MAX_TITLE_LINES: usize = 100;
    let needed = COLUMNS[..4].join(", ");
    while sheet.advance()? && sheet.line() <= MAX_TITLE_LINES {
        let names: Vec<String> = sheet.fields().map(plain_name).collect();
        let (mut places, counts_from_zero) = ([None; 5], names.iter().any(|name| name == "x0"));
        for (place, name) in names.iter().enumerate() {
            let Some(column) = column_called(name, counts_from_zero) else { continue };
            if places[column].replace(place).is_some() {
                return Err(Fault::at(
                    sheet.line(),
                    format!("two columns are {}", COLUMNS[column]),
                ));
            }
        }
        match places[..4].iter().position(Option::is_none) {
            None => return Ok(Columns { places, width: names.len() }),
            Some(missing) if places[..4].iter().flatten().count() > 1 => {
                let problem = format!("the header lacks {}; it needs {needed}", COLUMNS[missing]);
                return Err(Fault::at(sheet.line(), problem));
            }
            Some(_) => {}
        }
    }
    refuse!("found no header that names the columns {needed}")
}

/// A name in lower case, with no punctuation and no unit in brackets.
fn plain_name(field: &[u8]) -> String {
    let name = field
        .iter()
        .take_while(|byte| !b"([".contains(byte))
        .filter(|byte| byte.is_ascii_alphanumeric());
    name.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// Which of [`COLUMNS`] people mean by `name`.
fn column_called(name: &str, counts_from_zero: bool) -> Option<usize> {
    if matches!(name, "length" | "optimum" | "optimallength") {
        return Some(4);
    }
    let axes = [("x", 0), ("y", 1), ("column", 0), ("col", 0), ("row", 1)];
    axes.into_iter().find_map(|(word, axis)| {
        match (name.strip_suffix(word).or(name.strip_prefix(word))?, counts_from_zero) {
            ("start" | "s" | "from" | "source" | "src" | "origin" | "0", _) | ("1", false) => {
                Some(axis)
            }
            ("goal" | "g" | "to" | "end" | "target" | "destination" | "dest" | "dst", _)
            | ("1", true)
            | ("2", false) => Some(2 + axis),
            _ => None,
        }
    })
}

impl Columns {
    fn entry(&self, sheet: &Sheet) -> Reading<Entry> {
        if let Some(stray) = sheet.fields().skip(self.width).find(|field| !field.is_empty()) {
            refuse!("{} stands past the header's {} columns", quoted(stray), self.width);
        }
        let number = |column: usize| {
            let name = COLUMNS[column];
            match self.places[column].and_then(|place| sheet.fields().nth(place)) {
                None | Some([]) if name == "length" => Ok(0.0),
                None | Some([]) => refuse!("{name} is empty"),
                Some(field) => sheet
                    .number(field)
                    .map_err(|fault| fault.reworded(|problem| format!("in {name}, {problem}"))),
            }
        };
        let position = |x| Ok::<_, Fault>(Position { x: number(x)?, y: number(x + 1)? });
        Ok((position(0)?, position(2)?, number(4)?))
    }
}
