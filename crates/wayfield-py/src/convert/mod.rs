//! Python's values as the engine's, and back.

pub mod arrays;
pub mod edits;
pub mod grids;
pub mod options;
pub mod pickle;
pub mod places;

use std::{fmt::Display, io};

use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    types::IntoPyDict,
};
use serde::{Serialize, de::DeserializeOwned};

pub fn invalid(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

pub fn mistyped(problem: impl Display) -> PyErr {
    PyTypeError::new_err(problem.to_string())
}

/// The same kind of error, beginning with what it is about.
pub fn about(py: Python<'_>, name: impl Display, error: PyErr) -> PyErr {
    let message = format!("{name}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) { mistyped(message) } else { invalid(message) }
}

/// For `from_py_with`: a number that is out of its type's range is a `ValueError`.
pub fn in_range<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract().map_err(Into::into).map_err(|error: PyErr| {
        let is_overflow = error.is_instance_of::<PyOverflowError>(value.py());
        if is_overflow { invalid(format!("{value} is out of range")) } else { error }
    })
}

/// An `OSError` of the fitting kind if the system refused, or else a `ValueError`.
pub fn file_error(error: wayfield_io::Error) -> PyErr {
    match &error {
        wayfield_io::Error::Io { cause, .. } => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => invalid(error),
    }
}

/// Reads settings through their serde form. NumPy's numbers and arrays count as Python's own.
pub fn from_python<T: DeserializeOwned>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    let py = value.py();
    let to_list = py.import("wayfield._plain")?.getattr("plain")?;
    let settings = [("default", to_list)].into_py_dict(py)?;
    settings.set_item("allow_nan", false)?;
    let text: String =
        py.import("json")?.call_method("dumps", (value,), Some(&settings))?.extract()?;
    serde_json::from_str(&text).and_then(serde_json::from_value).map_err(invalid)
}

/// Reads keyword arguments as the fields of `T`. An error names the keyword at fault.
pub fn from_keywords<T: DeserializeOwned + Default>(
    keywords: Option<&Bound<'_, pyo3::types::PyDict>>,
) -> PyResult<T> {
    let Some(keywords) = keywords else { return Ok(T::default()) };
    let py = keywords.py();
    from_python(keywords).or_else(|error| {
        for (name, value) in keywords {
            let alone = [(&name, value)].into_py_dict(py)?;
            from_python::<T>(&alone).map_err(|error| about(py, &name, error))?;
        }
        Err(error)
    })
}

/// The serde form of `value`, as dictionaries and lists.
pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(invalid)?,))
}

/// The seed given, or else a new one that is short enough to type again.
pub fn seed_or_draw(py: Python<'_>, seed: Option<u64>) -> PyResult<u64> {
    seed.map_or_else(|| py.import("secrets")?.call_method1("randbits", (30,))?.extract(), Ok)
}
