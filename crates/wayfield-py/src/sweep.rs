//! The jobs of a sweep as text, for `wayfield.Sweep` to hand to an executor.

use std::path::PathBuf;

use pyo3::{exceptions::PyIndexError, prelude::*};
use wayfield_sweep::{Job, Row, Sweep, SweepError, save_contact_sheet, write_rows};

use crate::{
    convert::{file_error, from_python, invalid},
    threads::{interruptible, pooled},
    world::World,
};

fn sweep_error(error: SweepError) -> PyErr {
    match error {
        SweepError::File(error) => file_error(error),
        _ => invalid(error),
    }
}

/// The combinations of a specification, given as TOML or as a dictionary.
#[pyclass(module = "wayfield._core", frozen)]
pub struct Jobs(Sweep);

impl Jobs {
    fn get(&self, index: usize) -> PyResult<Job> {
        let missing = || PyIndexError::new_err(format!("the sweep has {} rows", self.0.len()));
        self.0.job(index).ok_or_else(missing)
    }
}

#[pymethods]
impl Jobs {
    #[new]
    fn new(spec: &Bound<'_, PyAny>) -> PyResult<Self> {
        let sweep = match spec.extract::<&str>() {
            Ok(toml) => toml.parse(),
            Err(_) => Sweep::from_value(&from_python(spec)?),
        };
        sweep.map(Self).map_err(sweep_error)
    }

    fn columns(&self) -> Vec<String> {
        self.0.columns()
    }

    /// The id of a job, and its text for `run_job`.
    fn job(&self, index: usize) -> PyResult<(String, String)> {
        let job = self.get(index)?;
        Ok((job.id(), serde_json::to_string(&job).map_err(invalid)?))
    }

    fn world(&self, py: Python<'_>, index: usize) -> PyResult<World> {
        let job = self.get(index)?;
        Ok(World(interruptible(py, move |_| pooled(|| job.world().map_err(invalid)))??.into()))
    }

    /// Writes rows, each with the index of its job, as CSV.
    fn save(&self, rows: &Bound<'_, PyAny>, path: PathBuf) -> PyResult<()> {
        let rows: Vec<(usize, Row)> = from_python(rows)?;
        wayfield_io::write_atomically(path, |out| write_rows(&self.0, &rows, out))
            .map_err(file_error)
    }

    fn save_contact_sheet(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let sweep = self.0.clone();
        interruptible(py, move |_| pooled(|| save_contact_sheet(&sweep, path)))?
            .map_err(sweep_error)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}

/// Runs a job, and gives its row as JSON.
#[pyfunction]
pub fn run_job(py: Python<'_>, job: &str) -> PyResult<String> {
    let job: Job = serde_json::from_str(job).map_err(invalid)?;
    serde_json::to_string(&interruptible(py, move |_| pooled(|| job.run()))?).map_err(invalid)
}
