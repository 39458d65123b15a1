//! `wayfield.Path`

use std::sync::Arc;

use pyo3::{
    prelude::*,
    types::{PyIterator, PyList, PyType},
};
use serde::{Deserialize, Serialize};
use wayfield::Cell;

use crate::{
    backdrop::Backdrop,
    convert::{
        arrays::{Lazy, from_cells, from_values},
        pickle::{Reduced, pack, restore_with, unpack},
    },
    picture::{self, Picture},
};

/// What a path holds, in one allocation of its own size.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub cost: f64,
    pub is_partial: bool,
    /// The cells, and then the waypoints.
    points: Vec<Cell>,
    cell_count: usize,
}

impl Route {
    #[inline]
    pub fn new(path: &wayfield::Path) -> Self {
        Self {
            cost: path.cost(),
            is_partial: path.is_partial(),
            points: [path.cells(), path.waypoints()].concat(),
            cell_count: path.cells().len(),
        }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.points[..self.cell_count]
    }

    pub fn waypoints(&self) -> &[Cell] {
        &self.points[self.cell_count..]
    }

    pub fn drawn(&self) -> wayfield_io::Route {
        let waypoints = self.waypoints().to_vec();
        wayfield_io::Route { start: waypoints[0], goal: waypoints[waypoints.len() - 1], waypoints }
    }
}

/// A route over a map. Iterating gives each cell as `(x, y)`.
#[pyclass(module = "wayfield", frozen)]
pub struct Path {
    pub route: Route,
    backdrop: Arc<Backdrop>,
    cells: Lazy,
    waypoints: Lazy,
}

impl Path {
    #[inline]
    pub fn new(route: Route, backdrop: &Arc<Backdrop>) -> Self {
        let (cells, waypoints) = Default::default();
        Self { route, backdrop: backdrop.clone(), cells, waypoints }
    }
}

#[pymethods]
impl Path {
    /// The sum of its steps' costs.
    #[getter]
    fn cost(&self) -> f64 {
        self.route.cost
    }

    /// Whether it stops short of the goal, as only `partial=True` allows.
    #[getter]
    fn is_partial(&self) -> bool {
        self.route.is_partial
    }

    /// A row `[x, y]` for every cell from the start to the goal.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.cells.get(py, || from_cells(py, self.route.cells()))
    }

    /// A row `[x, y]` for both ends, each stop and each turn.
    #[getter]
    fn waypoints<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.waypoints.get(py, || from_cells(py, self.route.waypoints()))
    }

    /// The cells as an index into the map's array: `array[path.index]`.
    #[getter]
    fn index<'py>(&self, py: Python<'py>) -> Index<'py> {
        index_of(py, self.route.cells())
    }

    /// A picture of it on its finder's map, as `"png"` or `"svg"`.
    #[pyo3(signature = (format = "png"))]
    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Picture> {
        let world = self.backdrop.world(py, self.route.waypoints().iter().copied())?;
        picture::still(py, world, vec![self.route.drawn()], format)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(self.draw(py, "png")?.data)
    }

    fn __len__(&self) -> usize {
        self.route.cell_count
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.route.cells().iter().map(|cell| (cell.x, cell.y)))?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.route == other.route
    }

    fn __repr__(&self) -> String {
        let (Route { cost, is_partial, cell_count, .. }, ends) = (&self.route, self.route.drawn());
        let (kind, from, to) = (if *is_partial { "partial " } else { "" }, ends.start, ends.goal);
        format!("<{kind}Path from {from} to {to}: {cell_count} cells, cost {cost:.3}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, &self.route)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, route: &[u8]) -> PyResult<Self> {
        Ok(Self::new(unpack(route)?, &Arc::default()))
    }
}

/// The rows and the columns of `cells`.
pub fn index_of<'py>(py: Python<'py>, cells: &[Cell]) -> Index<'py> {
    let axis = |of: fn(&Cell) -> u16| from_values(py, cells.iter().map(|cell| of(cell) as isize));
    (axis(|cell| cell.y), axis(|cell| cell.x))
}

pub type Index<'py> = (Bound<'py, numpy::PyArray1<isize>>, Bound<'py, numpy::PyArray1<isize>>);
