//! `wayfield.World`

use std::{ffi::CString, path::PathBuf, sync::Arc};

use numpy::PyArray2;
use pyo3::{exceptions::PyUserWarning, prelude::*, types::PyType};
use wayfield::Cell;
use wayfield_gen::Measures;
use wayfield_io::{Coordinates, LoadOptions, Overlay, Position};

use crate::{
    convert::{
        arrays::{Cells, from_layer, from_pairs, pair},
        file_error,
        grids::{self, Given},
        in_range, invalid, mistyped,
        pickle::{Reduced, restore_with},
        places, to_python,
    },
    finder::Finder,
    path::{Path, Route},
    paths::Paths,
    picture::{self, Picture},
    threads::{interruptible, pooled},
};

const SCENE: &str = "world.wayfield";

type Table<'py, T> = Bound<'py, PyArray2<T>>;

/// A map together with what stands on it. It never changes, and its arrays are copies.
///
/// It comes from `load`, from a generator, or from arrays as a `Finder` takes them.
///
/// >>> wayfield.World(costs=[[1, 0, 5]]).walls.tolist()
/// [[False, True, False]]
#[pyclass(module = "wayfield", frozen)]
pub struct World(pub Arc<wayfield_gen::World>);

/// Refuses a world of which a single map would give wrong answers.
pub fn check_is_flat(world: &wayfield_gen::World) -> PyResult<()> {
    let refusal = || invalid("this world has links between cells or floors: use Floors(world)");
    world.links.is_empty().then_some(()).ok_or_else(refusal)
}

/// A `World`, or the present map of a `Finder`.
pub fn world_of(map: &Bound<'_, PyAny>) -> PyResult<Arc<wayfield_gen::World>> {
    match (map.cast::<World>(), map.cast::<Finder>()) {
        (Ok(world), _) => Ok(world.get().0.clone()),
        (_, Ok(finder)) => Ok(finder.get().world(map.py()).0),
        _ => Err(mistyped("the map must be a World or a Finder, such as World(walls=array)")),
    }
}

impl World {
    fn coordinates(&self, metres: bool) -> PyResult<Coordinates> {
        let unscaled = |_| invalid("the map has no scale in metres: load it with resolution=");
        if metres {
            Coordinates::metres(&self.0).map_err(unscaled)
        } else {
            Ok(Coordinates::cells(&self.0))
        }
    }

    fn table<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(Cell) -> T + Send,
    ) -> Table<'py, T> {
        let (width, height) = (self.0.grid.width(), self.0.grid.height());
        from_layer(py, py.detach(|| wayfield::Layer::from_fn(width, height, value)))
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (*, walls = None, walkable = None, costs = None, classes = None))]
    fn new(
        walls: Given<'_, '_>,
        walkable: Given<'_, '_>,
        costs: Given<'_, '_>,
        classes: Given<'_, '_>,
    ) -> PyResult<Self> {
        Ok(Self(Arc::new(grids::from_arrays([walls, walkable, costs, classes])?.into())))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u16 {
        self.0.grid.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u16 {
        self.0.grid.height()
    }

    /// `(height, width)`, as its arrays have.
    #[getter]
    fn shape(&self) -> (u16, u16) {
        (self.height(), self.width())
    }

    /// Whether each cell is floor.
    #[getter]
    fn walkable<'py>(&self, py: Python<'py>) -> Table<'py, bool> {
        self.table(py, |cell| self.0.grid.is_walkable(cell))
    }

    /// Whether each cell is wall.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> Table<'py, bool> {
        self.table(py, |cell| !self.0.grid.is_walkable(cell))
    }

    /// What a straight step into each cell costs: `inf` for a wall.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let grid = &self.0.grid;
        self.table(py, |cell| if grid.is_walkable(cell) { grid.cost(cell) } else { f64::INFINITY })
    }

    /// The terrain class of each cell, if it has classes.
    #[getter]
    fn classes<'py>(&self, py: Python<'py>) -> Option<Table<'py, u8>> {
        self.0.grid_with_classes().classes().map(|classes| from_layer(py, classes.clone()))
    }

    /// The storeys of the building on each cell, if it has buildings.
    #[getter]
    fn storeys<'py>(&self, py: Python<'py>) -> Option<Table<'py, u8>> {
        self.0.storeys.clone().map(|storeys| from_layer(py, storeys))
    }

    /// A row `[x, y]` for the door of each building of a city.
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> Cells<'py> {
        let buildings = self.0.plan.as_ref().map_or(&[][..], |plan| &plan.buildings);
        from_pairs(py, buildings.iter().map(|building| pair(building.door)))
    }

    /// Its junctions, streets, buildings and land as lines and outlines, if it has streets.
    #[getter]
    fn plan<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.plan)
    }

    /// The shape of its street graph, if it has one.
    #[getter]
    fn measures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.plan.as_ref().map(Measures::of))
    }

    /// The generator, seed and settings that made it, if it was generated.
    #[getter]
    fn recipe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.recipe)
    }

    /// The side of a cell in metres, if it has a scale.
    #[getter]
    fn resolution(&self) -> Option<f64> {
        Coordinates::metres(&self.0).ok().map(|coordinates| coordinates.cell_size())
    }

    /// The cell at a position in the file's own cell numbers, or in metres.
    #[pyo3(signature = (position, *, metres = false))]
    fn cell_at(
        &self,
        #[pyo3(from_py_with = in_range)] position: [f64; 2],
        metres: bool,
    ) -> PyResult<(u16, u16)> {
        let position = Position { x: position[0], y: position[1] };
        let cell = self.coordinates(metres)?.cell("the position", position).map_err(invalid)?;
        Ok((cell.x, cell.y))
    }

    /// A row for each of `cells`: the file's own numbers for it, or its centre in metres.
    #[pyo3(signature = (cells, *, metres = false))]
    fn positions<'py>(&self, cells: &Bound<'py, PyAny>, metres: bool) -> PyResult<Table<'py, f64>> {
        let (py, coordinates) = (cells.py(), self.coordinates(metres)?);
        let cells = places::cells("cells", cells)?;
        let positions = cells.iter().map(|&cell| coordinates.position(cell));
        let numbers = numpy::PyArray1::from_iter(py, positions.flat_map(|at| [at.x, at.y]));
        numpy::PyArrayMethods::reshape(&numbers, [cells.len(), 2])
    }

    /// The starts and the goals that a `.scen`, `.csv` or `.tsv` file lists for this map.
    #[pyo3(signature = (path, *, metres = false))]
    fn load_queries<'py>(
        &self,
        py: Python<'py>,
        path: PathBuf,
        metres: bool,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        let (world, coordinates) = (self.0.clone(), self.coordinates(metres)?);
        let load = move || wayfield_io::load_trips(path, &world.grid, &coordinates);
        let trips = interruptible(py, |_| pooled(load))?.map_err(file_error)?;
        let starts = from_pairs(py, trips.iter().map(|trip| pair(trip.start)));
        Ok((starts, from_pairs(py, trips.iter().map(|trip| pair(trip.goal)))))
    }

    /// A copy in which the city's building on `cell` has a floor for each storey, and a lift.
    fn open_building(&self, cell: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (cell, mut world) = (places::cell("cell", cell)?, (*self.0).clone());
        world
            .open_building(cell)
            .ok_or_else(|| invalid(format!("no building stands on {cell}")))?;
        Ok(Self(Arc::new(world)))
    }

    /// Writes it in the format that the extension names, and warns of what that cannot hold.
    /// A PNG has a pixel a cell; for a picture, use `draw`.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let dropped =
            py.detach(|| pooled(|| wayfield_io::save_map(&path, &self.0))).map_err(file_error)?;
        if dropped.is_empty() {
            return Ok(());
        }
        let warning = CString::new(format!("{} does not hold: {dropped}", path.display()))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &warning, 1)
    }

    /// A picture of it with `paths` on top, as `"png"` or `"svg"`.
    #[pyo3(signature = (*paths, format = "png"))]
    fn draw(
        &self,
        py: Python<'_>,
        paths: Vec<Bound<'_, PyAny>>,
        format: &str,
    ) -> PyResult<Picture> {
        let mut routes = Vec::new();
        for item in paths.iter().filter(|item| !item.is_none()) {
            match item.cast::<Paths>() {
                Ok(batch) => routes.extend(batch.get().routes.iter().flatten().map(Route::drawn)),
                Err(_) => routes.push(item.cast::<Path>()?.get().route.drawn()),
            }
        }
        picture::still(py, self.0.clone(), routes, format)
    }

    pub fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(self.draw(py, Vec::new(), "png")?.data)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __repr__(&self) -> String {
        let origin = self.0.recipe.as_ref();
        let origin = origin.map(|recipe| format!(": {}, seed {}", recipe.generator, recipe.seed));
        format!("<World of {}x{} cells{}>", self.width(), self.height(), origin.unwrap_or_default())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let save = || wayfield_io::save_bytes(SCENE, &self.0, &Overlay::default());
        restore_with::<Self>(py, (py.detach(|| pooled(save)).map_err(file_error)?,))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, scene: &[u8]) -> PyResult<Self> {
        let load = || wayfield_io::load_bytes(SCENE, scene, &LoadOptions::default());
        Ok(Self(Arc::new(class.py().detach(|| pooled(load)).map_err(file_error)?)))
    }
}
