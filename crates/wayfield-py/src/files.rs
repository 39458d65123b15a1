//! Whole files, read and written without the GIL.

use std::{io::Write, path::Path};

use pyo3::prelude::*;
use wayfield_io::write_atomically;

use crate::convert::file_error;

pub fn read_saved(py: Python<'_>, path: &Path) -> PyResult<Vec<u8>> {
    py.detach(|| wayfield_io::read_saved(path)).map_err(file_error)
}

pub fn write(py: Python<'_>, path: &Path, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| write_atomically(path, |out| out.write_all(bytes))).map_err(file_error)
}
