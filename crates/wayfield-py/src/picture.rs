//! `wayfield.Picture`, and the ways to make one.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use pyo3::{prelude::*, types::PyType};
use wayfield::{Cell, Layer};
use wayfield_gen::World;
use wayfield_io::{FieldFile, Overlay, Route, save_bytes};

use crate::{
    convert::{
        file_error, invalid,
        pickle::{Reduced, restore_with},
    },
    files,
    threads::{interruptible, pooled},
};

/// A picture or an animation, which a notebook shows.
#[pyclass(module = "wayfield", frozen)]
pub struct Picture {
    /// The bytes of its file.
    #[pyo3(get)]
    pub data: Vec<u8>,
    /// `"png"`, `"svg"` or `"gif"`.
    #[pyo3(get)]
    format: String,
}

#[pymethods]
impl Picture {
    /// Writes it to a file, whose extension must be its format.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(&self.format)) {
            return Err(invalid(format!("{}: this picture is a .{}", path.display(), self.format)));
        }
        files::write(py, &path, &self.data)
    }

    fn _repr_png_(&self) -> Option<&[u8]> {
        (self.format == "png").then_some(&self.data)
    }

    fn _repr_svg_(&self) -> Option<&str> {
        str::from_utf8(&self.data).ok().filter(|_| self.format == "svg")
    }

    pub fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        if self.format != "gif" {
            return Ok(None);
        }
        let encoded = py.import("base64")?.call_method1("b64encode", (&self.data[..],))?;
        let encoded = encoded.call_method0("decode")?;
        Ok(Some(format!(r#"<img alt="Bots on a map" src="data:image/gif;base64,{encoded}">"#)))
    }

    fn __repr__(&self) -> String {
        format!("<Picture: {}, {} bytes>", self.format, self.data.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (&self.data[..], &self.format))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8], format: String) -> Self {
        Self { data: data.into(), format }
    }
}

fn still_format(format: &str) -> PyResult<String> {
    match format {
        "png" | "svg" => Ok(format.into()),
        _ => Err(invalid(format!(r#"format must be "png" or "svg", not {format:?}"#))),
    }
}

pub fn still(
    py: Python<'_>,
    world: Arc<World>,
    routes: Vec<Route>,
    format: &str,
) -> PyResult<Picture> {
    let (name, format) = (format!("picture.{format}"), still_format(format)?);
    let draw = move || save_bytes(&name, &world, &Overlay { routes });
    Ok(Picture { data: interruptible(py, |_| pooled(draw))?.map_err(file_error)?, format })
}

pub fn heat_map(
    py: Python<'_>,
    world: &World,
    values: &Layer<f64>,
    origins: &[Cell],
    format: &str,
) -> PyResult<Picture> {
    through_file(&still_format(format)?, |path| {
        let draw = || FieldFile::new(path)?.write(values, world, origins);
        py.detach(|| pooled(draw)).map_err(file_error)
    })
}

/// The picture that `write` puts in a file.
pub fn through_file(format: &str, write: impl FnOnce(&Path) -> PyResult<()>) -> PyResult<Picture> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(format!("picture.{format}"));
    write(&path)?;
    Ok(Picture { data: fs::read(path)?, format: format.into() })
}
