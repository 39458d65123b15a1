//! The parts of `__reduce__`.

use pyo3::{PyTypeInfo, prelude::*, types::PyBytes};
use serde::{Serialize, de::DeserializeOwned};

use super::invalid;

/// What `__reduce__` returns: a function, and its arguments.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)>;

/// Has pickle call the class method `_restore` of `T` with `arguments`.
pub fn restore_with<'py, T: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py>,
) -> Reduced<'py> {
    let arguments = pyo3::IntoPyObjectExt::into_bound_py_any(arguments, py)?;
    Ok((py.get_type::<T>().getattr("_restore")?, arguments))
}

pub fn pack<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(py, &postcard::to_allocvec(value).map_err(invalid)?))
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    postcard::from_bytes(bytes).map_err(|_| invalid("the pickle is damaged, or of another version"))
}
