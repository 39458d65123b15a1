//! `wayfield._core`, the native part of the Python package. `python/wayfield/_core.pyi` holds its
//! types, and `docs/python.md` is its manual.

mod backdrop;
mod convert;
mod field;
mod files;
mod finder;
mod floors;
mod itinerary;
mod path;
mod paths;
mod picture;
mod plan;
mod recording;
mod simulation;
mod sources;
mod sweep;
mod threads;
mod world;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a `wayfield` command line, whose first item is the program's name, and gives its status.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| wayfield_cli::run(args))
}

/// The native part of Wayfield.
#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        field::Field,
        finder::{Finder, Search},
        floors::Floors,
        itinerary::Itinerary,
        path::Path,
        paths::Paths,
        picture::Picture,
        plan::{Plan, plan},
        run_command,
        simulation::{Events, Simulation},
        sources::{generate, load, load_marked_cells, trace_paths},
        sweep::{Jobs, run_job},
        world::World,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        crate::threads::watch_for_forks(module)
    }
}
