//! Where worlds come from: files and generators.

use std::{path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use wayfield_gen::{Blocks, City};
use wayfield_io::{LoadOptions, Span};

use crate::{
    convert::{
        about,
        arrays::{Cells, from_cells},
        file_error, from_keywords, in_range, invalid,
        options::Keywords,
        seed_or_draw,
    },
    threads::{interruptible, pooled},
    world::World,
};

/// Reads a map in the format that its extension names. The options are those of the command line.
///
/// >>> np.savetxt("room.csv", [[0, 7, 0]], delimiter=",")
/// >>> wayfield.load("room.csv", wall_values=7).walls.tolist()
/// [[False, True, False]]
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn load(py: Python<'_>, path: PathBuf, options: Option<&Keywords<'_>>) -> PyResult<World> {
    let options = options.map(load_options).transpose()?.unwrap_or_default();
    let world = interruptible(py, move |_| pooled(|| wayfield_io::load(path, &options)))?;
    Ok(World(Arc::new(world.map_err(file_error)?)))
}

fn load_options(given: &Keywords<'_>) -> PyResult<LoadOptions> {
    let py = given.py();
    let plain = py.import("wayfield._plain")?.call_method1("load_options", (given,))?;
    // These may be NaN or infinite, which the other settings' way through JSON does not allow.
    let walls = plain.call_method1("pop", ("wall_values", [0.0; 0]))?.extract::<Vec<f64>>();
    let walls = walls.map_err(|error| about(py, "wall_values", error))?;
    let wall_values = walls.into_iter().map(Span::from).collect();
    Ok(LoadOptions { wall_values, ..from_keywords(Some(plain.cast()?))? })
}

/// The cells of a Tiled map that the layers and objects called `name` cover, row by row.
///
/// >>> with open("level.tmx", "w") as level:
/// ...     print('<map width="9" height="9" tilewidth="8" tileheight="8"><objectgroup>',
/// ...           '<object name="exit" x="20" y="36"/></objectgroup></map>', file=level)
/// >>> wayfield.load_marked_cells("level.tmx", "exit").tolist()
/// [[2, 4]]
#[pyfunction]
pub fn load_marked_cells<'py>(
    py: Python<'py>,
    path: PathBuf,
    name: String,
) -> PyResult<Cells<'py>> {
    let cells = interruptible(py, move |_| wayfield_io::load_marked_cells(path, &name))?;
    Ok(from_cells(py, &cells.map_err(file_error)?))
}

/// The world that a generator makes from `settings`.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    generator: &str,
    #[pyo3(from_py_with = in_range)] seed: Option<u64>,
    settings: Option<&Keywords<'_>>,
) -> PyResult<World> {
    type Made = PyResult<wayfield_gen::World>;
    let seed = seed_or_draw(py, seed)?;
    let make: Box<dyn FnOnce() -> Made + Send> = match generator {
        "blocks" => {
            let blocks: Blocks = from_keywords(settings)?;
            Box::new(move || blocks.generate(seed).map_err(invalid))
        }
        "city" => {
            let city: City = from_keywords(settings)?;
            Box::new(move || city.generate(seed).map_err(invalid))
        }
        "paths" => {
            let paths: wayfield_gen::Paths = from_keywords(settings)?;
            Box::new(move || paths.generate(seed).map_err(invalid))
        }
        _ => return Err(invalid(format!("there is no generator {generator:?}"))),
    };
    Ok(World(Arc::new(interruptible(py, |_| pooled(make))??)))
}

/// The cells of each wandering path.
#[pyfunction]
pub fn trace_paths<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = in_range)] seed: Option<u64>,
    settings: Option<&Keywords<'_>>,
) -> PyResult<Vec<Cells<'py>>> {
    let (seed, paths) = (seed_or_draw(py, seed)?, from_keywords::<wayfield_gen::Paths>(settings)?);
    let paths = interruptible(py, move |_| pooled(|| paths.trace(seed)))?.map_err(invalid)?;
    Ok(paths.iter().map(|cells| from_cells(py, cells)).collect())
}
