//! `wayfield.Itinerary`

use std::sync::Arc;

use pyo3::{prelude::*, types::PyType};
use serde::{Deserialize, Serialize};

use crate::{
    backdrop::Backdrop,
    convert::pickle::{Reduced, pack, restore_with, unpack},
    path::{Path, Route},
};

/// A route over `Floors`.
#[pyclass(module = "wayfield", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Itinerary {
    /// The cost of all its walks and links.
    #[pyo3(get)]
    cost: f64,
    /// Whether it stops short of the goal.
    #[pyo3(get)]
    is_partial: bool,
    stretches: Vec<(u16, Route)>,
}

impl Itinerary {
    pub fn new(found: &wayfield::Itinerary) -> Self {
        let stretches = found.stretches().iter().map(|part| (part.floor, Route::new(&part.path)));
        Self { cost: found.cost(), is_partial: found.is_partial(), stretches: stretches.collect() }
    }
}

#[pymethods]
impl Itinerary {
    /// Each walk as `(floor, path)`. It ends at a link, a stop or the goal.
    #[getter]
    fn stretches(&self) -> Vec<(u16, Path)> {
        let backdrop = Arc::<Backdrop>::default();
        let stretches = self.stretches.iter().cloned();
        stretches.map(|(floor, route)| (floor, Path::new(route, &backdrop))).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Itinerary: {} stretches, cost {:.3}>", self.stretches.len(), self.cost)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, self)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, itinerary: &[u8]) -> PyResult<Self> {
        unpack(itinerary)
    }
}
