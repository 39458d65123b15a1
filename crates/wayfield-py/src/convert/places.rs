//! Cells from Python: one `(x, y)`, or an array with a row for each.

use numpy::prelude::*;
use pyo3::{
    prelude::*,
    types::{PyInt, PyTuple},
};
use wayfield::{Cell, Spot};

use super::{
    arrays::{numbers, numeric, shape_of},
    invalid,
};

/// A broadcast array takes no memory, whatever its shape, until it is read.
pub const MOST_ROWS: usize = 1 << 26;

/// A cell from a pair of whole numbers of any type.
#[inline]
pub fn cell(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Cell> {
    plain_cell(value).map_or_else(|| any_cell(name, value), Ok)
}

#[inline]
fn plain_cell(value: &Bound<'_, PyAny>) -> Option<Cell> {
    let pair = value.cast_exact::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
    let number = |index| {
        let item = pair.get_borrowed_item(index).ok()?;
        item.is_exact_instance_of::<PyInt>().then(|| item.extract().ok())?
    };
    Some(Cell::new(number(0)?, number(1)?))
}

fn any_cell(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Cell> {
    let array = numeric(name, value)?;
    if array.shape() != [2] {
        return Err(invalid(format!("{name} must be (x, y), but has shape {}", shape_of(&array))));
    }
    let [x, y] =
        whole(&numbers(name, &array)?).map_err(|fault| invalid(format!("{name} {fault}")))?;
    Ok(Cell::new(x, y))
}

/// Coordinates, or what is wrong with them. Those that are left out are 0.
#[inline]
pub fn whole<const N: usize>(values: &[f64]) -> Result<[u16; N], String> {
    let coordinates = std::array::from_fn(|axis| values.get(axis).map_or(0, |&value| value as u16));
    let is_exact = coordinates.iter().zip(values).all(|(&whole, &value)| f64::from(whole) == value);
    if is_exact { Ok(coordinates) } else { Err(fault(values)) }
}

#[cold]
fn fault(values: &[f64]) -> String {
    let place = values.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    if values.iter().any(|value| value.fract() != 0.0) {
        format!("({place}) is no cell: coordinates are whole numbers")
    } else if values.iter().any(|&value| value < 0.0) {
        format!("is off the map: ({place}) is negative, and coordinates do not wrap")
    } else {
        format!("is off the map: ({place}) is outside every map")
    }
}

/// What `read` makes of each row of a table with so many `columns`. One row alone will do.
pub fn rows<T>(
    name: &str,
    value: &Bound<'_, PyAny>,
    columns: &[usize],
    read: impl Fn(&[f64]) -> Result<T, String>,
) -> PyResult<Vec<T>> {
    let array = numeric(name, value)?;
    let width = match *array.shape() {
        [0] => return Ok(Vec::new()),
        [count, _] if count > MOST_ROWS => {
            return Err(invalid(format!("{name} has {count} rows, and the most is {MOST_ROWS}")));
        }
        [width] | [_, width] if columns.contains(&width) => width,
        _ => {
            let shape = shape_of(&array);
            return Err(invalid(format!("{name} must have a row (x, y) each, not shape {shape}")));
        }
    };
    let values = numbers(name, &array)?;
    let mut items = Vec::with_capacity(values.len() / width);
    for (index, row) in values.chunks_exact(width).enumerate() {
        items.push(read(row).map_err(|fault| invalid(format!("{name}[{index}] {fault}")))?);
    }
    Ok(items)
}

pub fn cell_of(row: &[f64]) -> Result<Cell, String> {
    whole(row).map(|[x, y]| Cell::new(x, y))
}

pub fn cells(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    plain_cell(value).map_or_else(|| rows(name, value, &[2], cell_of), |cell| Ok(vec![cell]))
}

/// Each `(x, y)` or `(x, y, floor)`.
pub fn spots(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<Spot>> {
    rows(name, value, &[2, 3], |row| whole(row).map(|[x, y, floor]| (x, y, floor).into()))
}

pub fn spot(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Spot> {
    match spots(name, value)?[..] {
        [spot] => Ok(spot),
        _ => Err(invalid(format!("{name} must be one (x, y) or (x, y, floor)"))),
    }
}

/// Each start with its goal. A single start or goal serves all.
pub fn trips(starts: &Bound<'_, PyAny>, goals: &Bound<'_, PyAny>) -> PyResult<Vec<(Cell, Cell)>> {
    let (starts, goals) = (cells("starts", starts)?, cells("goals", goals)?);
    match (&starts[..], &goals[..]) {
        (&[start], _) => Ok(goals.into_iter().map(|goal| (start, goal)).collect()),
        (_, &[goal]) => Ok(starts.into_iter().map(|start| (start, goal)).collect()),
        _ if starts.len() == goals.len() => Ok(starts.into_iter().zip(goals).collect()),
        _ => Err(invalid(format!("there are {} starts, but {} goals", starts.len(), goals.len()))),
    }
}
