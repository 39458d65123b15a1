//! The keywords of `edit`, which finders, floors and simulations share.

use numpy::prelude::*;
use pyo3::prelude::*;
use wayfield::{Cell, Changes, EditError, Editor, Rect};

use super::{
    arrays::{Cells, from_cells, numbers, numeric, shape_of},
    grids::{class_at, floor},
    invalid, mistyped,
    options::Keywords,
    places::{cells, whole},
};

enum Paint {
    Walkable(bool),
    Cost(f64),
    Class(u8),
}

/// Changes to a map, in the order of their keywords.
pub struct Edit(Vec<(Rect, Paint)>);

impl Edit {
    pub fn read(changes: Option<&Keywords<'_>>, map: Rect) -> PyResult<Self> {
        let mut strokes = Vec::new();
        for (name, value) in changes.into_iter().flatten() {
            match name.extract()? {
                name @ ("block" | "clear") => {
                    let paint = |rect| (rect, Paint::Walkable(name == "clear"));
                    strokes.extend(region(name, &value, map)?.into_iter().map(paint));
                }
                name @ "costs" => {
                    let paint = |(rect, cost)| (rect, Paint::Cost(cost));
                    strokes.extend(valued(name, &value, map)?.into_iter().map(paint));
                }
                name @ "classes" => {
                    for (rect, class) in valued(name, &value, map)? {
                        let class = class_at(class, Cell::new(rect.x, rect.y))?;
                        strokes.push((rect, Paint::Class(class)));
                    }
                }
                name => {
                    let known = "block, clear, costs and classes";
                    return Err(mistyped(format!("{name} is no edit: there are {known}")));
                }
            }
        }
        Ok(Self(strokes))
    }

    pub fn apply(&self, map: &mut Editor<'_>) -> Result<(), EditError> {
        self.0.iter().try_for_each(|(rect, paint)| match *paint {
            Paint::Walkable(walkable) => map.set_walkable(*rect, walkable),
            Paint::Cost(cost) => map.set_cost(*rect, cost),
            Paint::Class(class) => map.set_class(*rect, class),
        })
    }
}

/// The cells that changed, each once, row by row.
pub fn changed(py: Python<'_>, changes: Result<Changes, EditError>) -> PyResult<Cells<'_>> {
    let mut cells: Vec<Cell> = changes.map_err(invalid)?.cells().collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    Ok(from_cells(py, &cells))
}

/// A cell, an array of cells, a rectangle `(x, y, width, height)` or a boolean mask.
fn region(name: &str, value: &Bound<'_, PyAny>, map: Rect) -> PyResult<Vec<Rect>> {
    let array = numeric(name, value)?;
    if array.dtype().kind() == b'b' {
        let mask = floor(name, &array, true)?;
        if mask.bounds() != map {
            let (shape, wanted) = (shape_of(&array), (map.height, map.width));
            return Err(invalid(format!("{name} has shape {shape}, but the map has {wanted:?}")));
        }
        return Ok(map.cells().filter(|&cell| mask.is_walkable(cell)).map(Rect::from).collect());
    }
    if array.shape() == [4] {
        let [x, y, width, height] =
            whole(&numbers(name, &array)?).map_err(|fault| invalid(format!("{name} {fault}")))?;
        return Ok(vec![Rect::new(x, y, width, height)]);
    }
    Ok(cells(name, &array)?.into_iter().map(Rect::from).collect())
}

/// A pair of a region and one value, or a value for each of its cells.
fn valued(name: &str, pair: &Bound<'_, PyAny>, map: Rect) -> PyResult<Vec<(Rect, f64)>> {
    let (place, values): (Bound<'_, PyAny>, Bound<'_, PyAny>) =
        pair.extract().map_err(|_| mistyped(format!("{name} must be a tuple (where, value)")))?;
    let (rects, values) = (region(name, &place, map)?, numbers(name, &numeric(name, &values)?)?);
    if let [value] = values[..] {
        return Ok(rects.into_iter().map(|rect| (rect, value)).collect());
    }
    let count: usize =
        rects.iter().map(|rect| usize::from(rect.width) * usize::from(rect.height)).sum();
    if count != values.len() {
        return Err(invalid(format!("{name} has {} values for {count} cells", values.len())));
    }
    Ok(rects.into_iter().flat_map(Rect::cells).map(Rect::from).zip(values).collect())
}
