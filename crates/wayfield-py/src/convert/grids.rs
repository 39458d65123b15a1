//! Maps from arrays, and arrays from maps. Arrays are indexed `[y, x]`.

use numpy::{npyffi::_PyArray_GET_ITEM_DATA, prelude::*};
use pyo3::{intern, prelude::*};
use wayfield::{Cell, Grid, Layer};

use super::{
    arrays::{Array, numbers, numeric, shape_of},
    invalid, mistyped,
};

pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub const NAME_THE_ARRAY: &str = "say what the array holds: walls=, walkable= or costs=";

/// The map that the keywords `walls`, `walkable`, `costs` and `classes` describe.
pub fn from_arrays([walls, walkable, costs, classes]: [Given<'_, '_>; 4]) -> PyResult<Grid> {
    let floor = match (walls, walkable) {
        (Some(_), Some(_)) => return Err(mistyped("give walls= or walkable=, not both")),
        (Some(walls), _) => Some(floor("walls", walls, false)?),
        (_, Some(walkable)) => Some(floor("walkable", walkable, true)?),
        _ => None,
    };
    let mut grid = match costs {
        Some(costs) => priced(layer("costs", costs)?, floor.as_ref())?,
        None => floor.ok_or_else(|| mistyped(NAME_THE_ARRAY))?,
    };
    if let Some(classes) = classes {
        let classes = layer("classes", classes)?;
        let bytes = classes.values().iter().enumerate();
        let bytes = bytes.map(|(index, &class)| class_at(class, classes.cell_at(index)));
        let classes = same_size(&classes, bytes.collect::<PyResult<_>>()?);
        grid.set_classes(classes).map_err(|error| invalid(format!("classes: {error}")))?;
    }
    Ok(grid)
}

pub fn class_at(class: f64, cell: Cell) -> PyResult<u8> {
    Some(class as u8).filter(|&byte| f64::from(byte) == class).ok_or_else(|| {
        invalid(format!("the class of {cell} is {class}, not a whole number from 0 to 255"))
    })
}

fn same_size<T>(like: &Layer<f64>, values: Vec<T>) -> Layer<T> {
    Layer::from_values(like.width(), like.height(), values).expect("a value for each cell")
}

fn priced(costs: Layer<f64>, floor: Option<&Grid>) -> PyResult<Grid> {
    let mut grid = Grid::from_costs(costs)
        .map_err(|error| invalid(format!("costs: {error}, and a wall is 0 or inf")))?;
    if let Some(floor) = floor {
        if floor.bounds() != grid.bounds() {
            let [ours, theirs] = [&grid, floor].map(|grid| (grid.height(), grid.width()));
            return Err(invalid(format!(
                "costs has shape {ours:?}, but the walls have {theirs:?}"
            )));
        }
        let walls = floor.bounds().cells().filter(|&cell| !floor.is_walkable(cell));
        walls.for_each(|cell| grid.set_walkable(cell, false));
    }
    Ok(grid)
}

/// A two-dimensional array of a size that a map can have, with its width and height.
fn table<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<(Array<'py>, usize, usize)> {
    let array = numeric(name, value)?;
    let &[height, width] = array.shape() else {
        let shape = shape_of(&array);
        return Err(invalid(format!("{name} must have shape (height, width), not {shape}")));
    };
    Grid::check_size(width, height).map_err(|error| invalid(format!("{name}: {error}")))?;
    Ok((array, width, height))
}

fn layer(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Layer<f64>> {
    let (array, width, height) = table(name, value)?;
    let values = numbers(name, &array)?;
    Ok(Layer::from_values(width as u16, height as u16, values).expect("the shape was read"))
}

/// The map whose floor is where `value` is other than 0, or where it is 0.
pub fn floor(name: &str, value: &Bound<'_, PyAny>, where_set: bool) -> PyResult<Grid> {
    let (array, width, height) = table(name, value)?;
    let mut grid = Grid::new(width, height).map_err(invalid)?;
    let mut row = vec![false; width];
    let array = truth_bytes(name, array)?;
    // SAFETY: the array is contiguous with a byte an item, and no Python code runs while it is
    // read. It is read as bytes since NumPy's booleans may be any byte, which Rust's may not.
    let bytes: &[u8] = unsafe {
        let data = (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data;
        std::slice::from_raw_parts(data.cast(), array.len())
    };
    for (bytes, y) in bytes.chunks_exact(width).zip(0..) {
        row.iter_mut().zip(bytes).for_each(|(floor, &byte)| *floor = (byte != 0) == where_set);
        grid.set_row(y, &row);
    }
    Ok(grid)
}

/// A byte a cell, row by row, which is 0 where `array` is.
fn truth_bytes<'py>(name: &str, mut array: Array<'py>) -> PyResult<Array<'py>> {
    let (py, kind) = (array.py(), array.dtype().kind());
    if kind == b'O' {
        array = array.call_method1("astype", ("float64",))?.cast_into()?;
    }
    if matches!(kind, b'f' | b'O') && array.call_method0("min")?.extract::<f64>()?.is_nan() {
        let values = layer(name, &array)?;
        let first = values.values().iter().take_while(|value| !value.is_nan()).count();
        return Err(invalid(format!("{name} holds NaN at (x, y) = {}", values.cell_at(first))));
    }
    if array.dtype().itemsize() != 1 || !array.is_c_contiguous() {
        array = array.call_method1(intern!(py, "astype"), ("bool", "C"))?.cast_into()?;
    }
    Ok(array)
}
