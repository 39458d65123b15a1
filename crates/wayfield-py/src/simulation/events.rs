//! `wayfield.Events`

use numpy::PyArray1;
use pyo3::{prelude::*, types::PyType};
use wayfield_sim::Event;

use crate::convert::{
    arrays::from_values,
    pickle::{Reduced, pack, restore_with, unpack},
};

pub type Bots<'py> = Bound<'py, PyArray1<i64>>;

/// What happened in one tick. Each attribute is an array of the bots' numbers.
#[pyclass(module = "wayfield", frozen, eq)]
#[derive(PartialEq)]
pub struct Events(pub Vec<Event>);

impl Events {
    fn bots<'py>(&self, py: Python<'py>, is_wanted: fn(&&Event) -> bool) -> Bots<'py> {
        from_values(py, self.0.iter().filter(is_wanted).map(|event| event.bot().0 as i64))
    }
}

#[pymethods]
impl Events {
    /// Those that reached their goals.
    #[getter]
    fn arrived<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Arrived { .. }))
    }

    /// Those whose routes an edit spoilt, and that took others.
    #[getter]
    fn rerouted<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Rerouted { .. }))
    }

    /// Those that have no path to their goals any more, and wait.
    #[getter]
    fn stranded<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Stranded { .. }))
    }

    /// Those that were stranded, and have a path again.
    #[getter]
    fn resumed<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Resumed { .. }))
    }

    /// Those whose cells became wall, and that were put on free ones.
    #[getter]
    fn displaced<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Displaced { .. }))
    }

    /// Those whose cells became wall with no free cell near, and that are gone.
    #[getter]
    fn removed<'py>(&self, py: Python<'py>) -> Bots<'py> {
        self.bots(py, |event| matches!(event, Event::Removed { .. }))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __repr__(&self) -> String {
        format!("<Events: {}>", self.0.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, &self.0)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, events: &[u8]) -> PyResult<Self> {
        unpack(events).map(Self)
    }
}
