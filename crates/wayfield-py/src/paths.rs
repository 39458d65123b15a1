//! `wayfield.Paths`

use std::sync::Arc;

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyType};
use wayfield::Cell;

use crate::{
    backdrop::Backdrop,
    convert::{
        arrays::{Lazy, from_cells, from_values},
        pickle::{Reduced, pack, restore_with, unpack},
    },
    path::{Path, Route},
    picture::{self, Picture},
};

/// The answers to a batch of queries, as arrays. Indexing gives one `Path`, or `None`.
#[pyclass(module = "wayfield", frozen, sequence)]
#[derive(Default)]
pub struct Paths {
    pub routes: Vec<Option<Route>>,
    backdrop: Arc<Backdrop>,
    costs: Lazy,
    found: Lazy,
    is_partial: Lazy,
    cells: Lazy,
    offsets: Lazy,
    waypoints: Lazy,
    waypoint_offsets: Lazy,
}

type Part = fn(&Route) -> &[Cell];

impl Paths {
    pub fn new(routes: Vec<Option<Route>>, backdrop: &Arc<Backdrop>) -> Self {
        Self { routes, backdrop: backdrop.clone(), ..Self::default() }
    }

    fn parts(&self, part: Part) -> impl Iterator<Item = &[Cell]> {
        self.routes.iter().map(move |route| route.as_ref().map_or(&[][..], part))
    }

    fn joined<'py>(&self, py: Python<'py>, array: &Lazy, part: Part) -> Bound<'py, PyAny> {
        array.get(py, || from_cells(py, &self.parts(part).collect::<Vec<_>>().concat()))
    }

    fn starts<'py>(&self, py: Python<'py>, array: &Lazy, part: Part) -> Bound<'py, PyAny> {
        let ends = self.parts(part).scan(0, |end, cells| {
            *end += cells.len() as i64;
            Some(*end)
        });
        array.get(py, || from_values(py, [0].into_iter().chain(ends)))
    }

    fn each<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        array: &Lazy,
        value: impl Fn(Option<&Route>) -> T,
    ) -> Bound<'py, PyAny> {
        array.get(py, || from_values(py, self.routes.iter().map(|route| value(route.as_ref()))))
    }
}

#[pymethods]
impl Paths {
    /// The cost of each path, or `inf` where there is none.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.each(py, &self.costs, |route| route.map_or(f64::INFINITY, |route| route.cost))
    }

    /// Whether each query has a path all the way to its goal.
    #[getter]
    fn found<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.each(py, &self.found, |route| route.is_some_and(|route| !route.is_partial))
    }

    /// Whether each has a path that stops short.
    #[getter]
    fn is_partial<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.each(py, &self.is_partial, |route| route.is_some_and(|route| route.is_partial))
    }

    /// The cells of all the paths. Those of path `i` are `cells[offsets[i]:offsets[i + 1]]`.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.joined(py, &self.cells, Route::cells)
    }

    /// Where each path begins in `cells`, and then where the last one ends.
    #[getter]
    fn offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.starts(py, &self.offsets, Route::cells)
    }

    /// The waypoints of all the paths, divided by `waypoint_offsets`.
    #[getter]
    fn waypoints<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.joined(py, &self.waypoints, Route::waypoints)
    }

    /// Where each path begins in `waypoints`, and then where the last one ends.
    #[getter]
    fn waypoint_offsets<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.starts(py, &self.waypoint_offsets, Route::waypoints)
    }

    /// A picture of them on their finder's map, as `"png"` or `"svg"`.
    #[pyo3(signature = (format = "png"))]
    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Picture> {
        let world = self.backdrop.world(py, self.parts(Route::waypoints).flatten().copied())?;
        picture::still(py, world, self.routes.iter().flatten().map(Route::drawn).collect(), format)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let is_legible = self.routes.len() <= 1000;
        is_legible.then(|| Ok(self.draw(py, "png")?.data)).transpose()
    }

    fn __len__(&self) -> usize {
        self.routes.len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Option<Path>> {
        let count = self.routes.len();
        let place = if index < 0 { count.wrapping_add_signed(index) } else { index as usize };
        let route = self.routes.get(place);
        let route =
            route.ok_or_else(|| PyIndexError::new_err(format!("there are {count} paths")))?;
        Ok(route.clone().map(|route| Path::new(route, &self.backdrop)))
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let indexes = builtins.call_method1("range", (this.get().routes.len(),))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, indexes))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.routes == other.routes
    }

    fn __repr__(&self) -> String {
        format!(
            "<Paths: {} for {} queries>",
            self.routes.iter().flatten().count(),
            self.routes.len()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, &self.routes)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, routes: &[u8]) -> PyResult<Self> {
        Ok(Self::new(unpack(routes)?, &Arc::default()))
    }
}
