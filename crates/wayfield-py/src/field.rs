//! `wayfield.Field`

use std::sync::Arc;

use numpy::{
    PyArray2,
    ndarray::{Array3, ArrayView2},
    prelude::*,
};
use pyo3::{prelude::*, types::PyType};
use wayfield::{Cell, Layer, Rect};

use crate::{
    backdrop::Backdrop,
    convert::{
        arrays::{Cells, Lazy, from_cells, from_layer, read_only},
        invalid,
        pickle::{Reduced, pack, restore_with, unpack},
        places,
    },
    path::{Index, index_of},
    picture::{self, Picture},
};

/// A cell with its cost and its next cell.
type Entry = (Cell, f64, Option<Cell>);

enum Source {
    Engine(wayfield::Field),
    /// Row by row.
    Unpickled(Vec<Entry>),
}

impl Source {
    fn get(&self, cell: Cell) -> Option<Entry> {
        match self {
            Self::Engine(field) => field.cost(cell).map(|cost| (cell, cost, field.next(cell))),
            Self::Unpickled(entries) => entries
                .binary_search_by_key(&(cell.y, cell.x), |entry| (entry.0.y, entry.0.x))
                .ok()
                .map(|found| entries[found]),
        }
    }

    fn whole_costs(&self) -> Option<&Layer<f64>> {
        match self {
            Self::Engine(field) => field.whole_costs(),
            Self::Unpickled(_) => None,
        }
    }

    fn for_each(&self, mut visit: impl FnMut(Entry)) {
        match self {
            Self::Engine(field) => {
                field.cells().for_each(|(cell, cost)| visit((cell, cost, field.next(cell))));
            }
            Self::Unpickled(entries) => entries.iter().copied().for_each(visit),
        }
    }

    fn collect<T>(&self, mut part: impl FnMut(Entry) -> Option<T>) -> Vec<T> {
        let mut parts = Vec::new();
        self.for_each(|entry| parts.extend(part(entry)));
        parts
    }
}

/// For every cell: its cost to or from some origins, and the next cell towards them.
#[pyclass(module = "wayfield", frozen)]
pub struct Field {
    source: Source,
    map: Rect,
    backdrop: Arc<Backdrop>,
    costs: Lazy,
    flow: Lazy,
    cells: Lazy,
}

impl Field {
    pub fn new(field: wayfield::Field, map: Rect, backdrop: &Arc<Backdrop>) -> Self {
        Self::of(Source::Engine(field), map, backdrop.clone())
    }

    fn of(source: Source, map: Rect, backdrop: Arc<Backdrop>) -> Self {
        let (costs, flow, cells) = Default::default();
        Self { source, map, backdrop, costs, flow, cells }
    }

    fn cost_layer(&self) -> Layer<f64> {
        if let Source::Engine(field) = &self.source {
            return field.clone().into_costs();
        }
        let mut costs = Layer::filled(self.map.width, self.map.height, f64::INFINITY);
        self.source.for_each(|(cell, cost, _)| costs[cell] = cost);
        costs
    }

    fn on_map(&self, cell: Cell) -> PyResult<Cell> {
        let Rect { width, height, .. } = self.map;
        let off_map = || invalid(format!("{cell} is off the map of {width}x{height}"));
        self.map.contains(cell).then_some(cell).ok_or_else(off_map)
    }

    fn step(&self, cell: Cell) -> Option<Cell> {
        self.source.get(cell)?.2
    }
}

#[pymethods]
impl Field {
    /// The cost of each cell, indexed `[y, x]`: `inf` for walls and where there is no route.
    #[getter]
    fn costs<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        let (py, field) = (this.py(), this.get());
        match field.source.whole_costs() {
            // A view is not kept, since it keeps the field.
            Some(costs) => {
                let shape = (costs.height().into(), costs.width().into());
                let view = ArrayView2::from_shape(shape, costs.values()).expect("a value a cell");
                // SAFETY: the array keeps `this` alive, which is frozen and so never moves its costs.
                read_only(unsafe { PyArray2::borrow_from_array(&view, this.clone().into_any()) })
            }
            None => field.costs.get(py, || from_layer(py, field.cost_layer())),
        }
    }

    /// The step `[dx, dy]` from each cell towards the origins, indexed `[y, x]`, or `[0, 0]`.
    #[getter]
    fn flow<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.flow.get(py, || {
            let mut flow = Array3::zeros((self.map.height.into(), self.map.width.into(), 2));
            self.source.for_each(|(cell, _, next)| {
                let ((dx, dy), x, y) =
                    (cell.delta_to(next.unwrap_or(cell)), cell.x.into(), cell.y.into());
                (flow[[y, x, 0]], flow[[y, x, 1]]) = (dx as i8, dy as i8);
            });
            flow.into_pyarray(py)
        })
    }

    /// A row `[x, y]` for each cell that has a cost.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.cells.get(py, || from_cells(py, &self.source.collect(|entry| Some(entry.0))))
    }

    /// Those cells as an index into the map's array: `array[field.index]`.
    #[getter]
    fn index<'py>(&self, py: Python<'py>) -> Index<'py> {
        index_of(py, &self.source.collect(|entry| Some(entry.0)))
    }

    /// The cost of one cell, or `None` if it has no route.
    fn cost(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
        Ok(self.source.get(self.on_map(places::cell("cell", cell)?)?).map(|entry| entry.1))
    }

    /// Each of `cells` after one step towards the origins. One that has arrived, or cannot, stays.
    fn advance<'py>(&self, cells: &Bound<'py, PyAny>) -> PyResult<Cells<'py>> {
        let mut moved = places::cells("cells", cells)?;
        for cell in &mut moved {
            *cell = self.step(self.on_map(*cell)?).unwrap_or(*cell);
        }
        Ok(from_cells(cells.py(), &moved))
    }

    /// The cells from `cell` to its origin, or `None` if it has no route.
    fn follow<'py>(&self, cell: &Bound<'py, PyAny>) -> PyResult<Option<Cells<'py>>> {
        let first = self.source.get(self.on_map(places::cell("cell", cell)?)?).map(|entry| entry.0);
        let cells: Vec<Cell> = std::iter::successors(first, |&cell| self.step(cell)).collect();
        Ok(first.map(|_| from_cells(cell.py(), &cells)))
    }

    /// A heat map of the costs, as `"png"` or `"svg"`.
    #[pyo3(signature = (format = "png"))]
    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Picture> {
        let corner = Cell::new(self.map.width - 1, self.map.height - 1);
        let world = self.backdrop.world(py, [corner].into_iter())?;
        let origins = self.source.collect(|(cell, _, next)| next.is_none().then_some(cell));
        picture::heat_map(py, &world, &self.cost_layer(), &origins, format)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(self.draw(py, "png")?.data)
    }

    fn __repr__(&self) -> String {
        format!("<Field of {}x{} cells>", self.map.width, self.map.height)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, &(self.map, self.source.collect(Some)))?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, field: &[u8]) -> PyResult<Self> {
        let (map, entries) = unpack(field)?;
        Ok(Self::of(Source::Unpickled(entries), map, Arc::default()))
    }
}
