//! `wayfield.Search`

use pyo3::prelude::*;

use super::Finder;
use crate::{
    convert::{in_range, invalid, pickle::Reduced},
    path::{Path, Route},
    threads::Shared,
};

/// A search that runs a few steps at a time. See `Finder.search`.
#[pyclass(module = "wayfield", frozen)]
pub struct Search {
    pub(super) finder: Py<Finder>,
    pub(super) search: Shared<wayfield::Search>,
    /// The start, the goal and the options, from which a pickle begins it again.
    pub(super) request: Py<PyAny>,
}

#[pymethods]
impl Search {
    /// Takes up to `steps` cells from the queue, and tells whether the search has ended.
    /// After an edit it raises `ValueError` until it is restarted.
    fn advance(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] steps: usize,
    ) -> PyResult<bool> {
        let engine = &self.finder.get().engine;
        let outcome = self
            .search
            .write(py, |search| engine.read_detached(|finder| search.advance(finder, steps)));
        Ok(outcome.map_err(invalid)?.is_some())
    }

    /// Begins again, on the map as it is now.
    fn restart(&self, py: Python<'_>) {
        self.search.write(py, |search| search.restart(search.query().clone()));
    }

    /// The path, once the search has ended with one.
    #[getter]
    fn path(&self, py: Python<'_>) -> Option<Path> {
        let route = self.search.peek(py, |search| search.path().map(Route::new));
        route.map(|route| Path::new(route, &self.finder.get().backdrop))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let (start, goal, options): (Bound<'_, PyAny>, Bound<'_, PyAny>, Option<Bound<'_, _>>) =
            self.request.extract(py)?;
        let begin = (self.finder.getattr(py, "search")?, start, goal);
        let begin = py.import("functools")?.call_method("partial", begin, options.as_ref())?;
        Ok((begin, pyo3::types::PyTuple::empty(py).into_any()))
    }
}
