//! `wayfield.Finder`

pub mod indexes;
mod pace;
mod search;

use std::{
    io::Write,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use numpy::{PyArray1, PyArray2, prelude::*};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyDict, PyType},
};
use wayfield::{Cell, Query, QueryError, Rect};
use wayfield_gen::{Places, random::stream};

pub use self::search::Search;
use crate::{
    backdrop::Backdrop,
    convert::{
        arrays::{Cells, from_cells, from_pairs, pair},
        edits::{Edit, changed},
        file_error,
        grids::{self, Given, NAME_THE_ARRAY},
        invalid, mistyped,
        options::{Keywords, model, query},
        pickle::{Reduced, restore_with},
        places::{self, cell},
        seed_or_draw,
    },
    field::Field,
    path::Path,
    paths::Paths,
    threads::Shared,
    world::World,
};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Finds exactly shortest paths on a map, which may change between any two queries.
///
/// The map is a `World`, or arrays indexed `[y, x]` and named by keyword: `walls` (other than 0 is
/// wall), `walkable` (other than 0 is floor) or `costs` (0 and `inf` are wall). It is copied.
/// Cells are `(x, y)`. Threads may share one finder.
#[pyclass(module = "wayfield", frozen)]
pub struct Finder {
    engine: Arc<Shared<wayfield::Finder>>,
    map: Rect,
    backdrop: Arc<Backdrop>,
    /// Of the queries with options, and of the plain ones.
    streaks: [pace::Streak; 2],
    indexes: Mutex<Vec<indexes::Kept>>,
}

impl Finder {
    fn of(grid: wayfield::Grid, source: Option<Arc<wayfield_gen::World>>) -> Self {
        let (map, engine) = (grid.bounds(), Arc::new(Shared::new(wayfield::Finder::new(grid))));
        let backdrop = Arc::new(Backdrop::new(&engine, source));
        Self { engine, map, backdrop, streaks: Default::default(), indexes: Mutex::default() }
    }

    fn of_world(py: Python<'_>, world: Arc<wayfield_gen::World>) -> PyResult<Self> {
        crate::world::check_is_flat(&world)?;
        Ok(py.detach(|| Self::of(world.grid_with_classes(), Some(world))))
    }

    fn spread(
        &self,
        (name, origins): (&str, Any<'_, '_>),
        options: Option<&Keywords<'_>>,
        spread: fn(&wayfield::Finder, &Query) -> Result<wayfield::Field, QueryError>,
    ) -> PyResult<Field> {
        let (py, origins) = (origins.py(), places::cells(name, origins)?);
        let (&first, rest) = origins.split_first().ok_or_else(|| invalid(format!("no {name}")))?;
        let query = query(first, first, options)?.or_goals(rest.iter().copied());
        let field = self.over_map(py, move |finder| spread(finder, &query))?.map_err(invalid)?;
        Ok(Field::new(field, self.map, &self.backdrop))
    }

    fn ask_pairs<T: Send + Default + 'static>(
        &self,
        (starts, goals): (Any<'_, '_>, Any<'_, '_>),
        options: Option<&Keywords<'_>>,
        answer: pace::Answer<T>,
    ) -> PyResult<Vec<T>> {
        let (trips, model) = (places::trips(starts, goals)?, model(options)?);
        let batch = (trips.len(), options.is_none());
        let query = move |index: usize| model.clone().between(trips[index].0, trips[index].1);
        self.ask_many(starts.py(), batch, query, answer)
    }
}

impl Drop for Finder {
    fn drop(&mut self) {
        if Arc::strong_count(&self.backdrop) > 1 {
            self.engine.try_peek(|finder| self.backdrop.keep(finder));
        }
    }
}

fn or_infinity(costs: Vec<Option<f64>>) -> Vec<f64> {
    costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)).collect()
}

#[pymethods]
impl Finder {
    #[new]
    #[pyo3(signature = (world = None, *, walls = None, walkable = None, costs = None, classes = None))]
    fn new(
        py: Python<'_>,
        world: Given<'_, '_>,
        walls: Given<'_, '_>,
        walkable: Given<'_, '_>,
        costs: Given<'_, '_>,
        classes: Given<'_, '_>,
    ) -> PyResult<Self> {
        let arrays = [walls, walkable, costs, classes];
        match world.map(|world| world.cast::<World>()) {
            None => grids::from_arrays(arrays).map(|grid| py.detach(|| Self::of(grid, None))),
            Some(Err(_)) => Err(mistyped(format!("give a World, or {NAME_THE_ARRAY}"))),
            Some(_) if arrays.iter().any(Option::is_some) => {
                Err(mistyped("give a World or arrays, not both"))
            }
            Some(Ok(world)) => Self::of_world(py, world.get().0.clone()),
        }
    }

    /// A shortest path, or `None` if there is no route. An end in a wall or off the map raises
    /// `ValueError`.
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        &self,
        start: Any<'_, '_>,
        goal: Any<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<Path>> {
        let query = query(cell("start", start)?, cell("goal", goal)?, options)?;
        let route = self.ask(start.py(), (query, options.is_none()), pace::route)?;
        Ok(route.map(|route| Path::new(route, &self.backdrop)))
    }

    /// The path from each start to its goal, on all cores. One start or one goal serves all.
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        starts: Any<'_, '_>,
        goals: Any<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Paths> {
        Ok(Paths::new(self.ask_pairs((starts, goals), options, pace::route)?, &self.backdrop))
    }

    /// The cost of a shortest path, or `None` if there is no route.
    #[pyo3(signature = (start, goal, **options))]
    fn distance(
        &self,
        start: Any<'_, '_>,
        goal: Any<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<f64>> {
        let query = query(cell("start", start)?, cell("goal", goal)?, options)?;
        self.ask(start.py(), (query, options.is_none()), pace::distance)
    }

    /// The cost from each start to its goal, or `inf`, on all cores.
    #[pyo3(signature = (starts, goals, **options))]
    fn distances<'py>(
        &self,
        starts: Any<'_, 'py>,
        goals: Any<'_, 'py>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let costs = self.ask_pairs((starts, goals), options, pace::distance)?;
        Ok(or_infinity(costs).into_pyarray(starts.py()))
    }

    /// The cost from every start to every goal, indexed `[start, goal]`, or `inf`, on all cores.
    #[pyo3(signature = (starts, goals, **options))]
    fn distance_table<'py>(
        &self,
        starts: Any<'_, 'py>,
        goals: Any<'_, 'py>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, model) = (starts.py(), model(options)?);
        let ends = (places::cells("starts", starts)?, places::cells("goals", goals)?);
        let shape = [ends.0.len(), ends.1.len()];
        or_infinity(self.table(py, ends, model)?).into_pyarray(py).reshape(shape)
    }

    /// The cost from every cell to the nearest of one or more goals.
    #[pyo3(signature = (goals, **options))]
    fn field(&self, goals: Any<'_, '_>, options: Option<&Keywords<'_>>) -> PyResult<Field> {
        self.spread(("goals", goals), options, wayfield::Finder::field)
    }

    /// The cost to every cell from the nearest of one or more starts. With `max_cost`, these are
    /// the cells that a unit can get to.
    #[pyo3(signature = (starts, **options))]
    fn reach(&self, starts: Any<'_, '_>, options: Option<&Keywords<'_>>) -> PyResult<Field> {
        self.spread(("starts", starts), options, wayfield::Finder::reach)
    }

    /// A search that has taken no step yet, to be advanced a little each frame.
    #[pyo3(signature = (start, goal, **options))]
    fn search(
        this: &Bound<'_, Self>,
        start: Any<'_, '_>,
        goal: Any<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Search> {
        let query = query(cell("start", start)?, cell("goal", goal)?, options)?;
        this.get().engine.read(this.py(), |finder| finder.check(&query)).map_err(invalid)?;
        let request = (start, goal, options).into_py_any(this.py())?;
        let search = Shared::new(wayfield::Search::new(query));
        Ok(Search { finder: this.clone().unbind(), search, request })
    }

    /// The cells that the search for a path expands, in order.
    #[pyo3(signature = (start, goal, **options))]
    fn explore<'py>(
        &self,
        start: Any<'_, 'py>,
        goal: Any<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Cells<'py>> {
        let query = query(cell("start", start)?, cell("goal", goal)?, options)?;
        let expanded = self.over_map(start.py(), move |finder| {
            let mut cells = Vec::new();
            finder.watch(&query, &mut |cell: Cell| cells.push(cell)).map(|_| cells)
        })?;
        Ok(from_cells(start.py(), &expanded.map_err(invalid)?))
    }

    /// Whether a path joins two cells. It takes no search.
    fn connected(&self, a: Any<'_, '_>, b: Any<'_, '_>) -> PyResult<bool> {
        let (py, a, b) = (a.py(), cell("a", a)?, cell("b", b)?);
        Ok(self.engine.peek(py, |finder| finder.connected(a, b)))
    }

    /// Whether the line between the centres of two cells touches no wall, not even at a corner.
    fn line_of_sight(&self, a: Any<'_, '_>, b: Any<'_, '_>) -> PyResult<bool> {
        let (py, a, b) = (a.py(), cell("a", a)?, cell("b", b)?);
        Ok(self.engine.peek(py, |finder| finder.grid().line_of_sight(a, b)))
    }

    /// Random starts and goals, each pair joined by a path.
    #[pyo3(signature = (count, *, seed = None))]
    fn random_pairs<'py>(
        &self,
        py: Python<'py>,
        count: u32,
        seed: Option<u64>,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        let mut random = stream(seed_or_draw(py, seed)?, "pairs", 0);
        let trips = self.at_length(py, move |finder, stop| {
            let (places, wanted) =
                (Places::new(finder), (0..count).take_while(|_| !stop.is_asked()));
            wanted.map(|_| places.pair(&mut random)).collect::<Result<Vec<_>, _>>()
        })?;
        let trips = trips.map_err(invalid)?;
        let starts = from_pairs(py, trips.iter().map(|trip| pair(trip.0)));
        Ok((starts, from_pairs(py, trips.iter().map(|trip| pair(trip.1)))))
    }

    /// Changes the map, all at once or not at all, and returns the cells that changed.
    ///
    /// `block` and `clear` take a cell, an array of cells, `(x, y, width, height)` or a boolean
    /// mask. `costs` and `classes` take a pair of such a region and its value or values.
    #[pyo3(signature = (**changes))]
    fn edit<'py>(&self, py: Python<'py>, changes: Option<&Keywords<'_>>) -> PyResult<Cells<'py>> {
        let edit = Edit::read(changes, self.map)?;
        let changes = self.engine.write(py, |finder| finder.edit(|map| edit.apply(map)));
        self.streaks.iter().for_each(pace::Streak::end);
        drop(self.kept(py));
        changed(py, changes)
    }

    /// Builds an index for queries with `options`, which lasts until the next edit, and returns
    /// its kind. `memory_limit` is in bytes, and `progress` is told the share that is done.
    #[pyo3(signature = (*, memory_limit = None, progress = None, **options))]
    fn prepare(
        &self,
        py: Python<'_>,
        memory_limit: Option<usize>,
        progress: Given<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<&'static str> {
        let copy = self.engine.read(py, Clone::clone);
        let index = indexes::build(py, copy, (options, memory_limit), progress)?;
        let kind = self.adopt(py, options, |finder, _| finder.install(&index).map(|()| index))?;
        kind.map_err(indexes::overtaken)
    }

    /// Whether an index serves queries with `options`.
    #[pyo3(signature = (**options))]
    fn is_prepared(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<bool> {
        let preparation = indexes::preparation(options)?;
        Ok(self.engine.read(py, |finder| finder.is_prepared(&preparation)))
    }

    /// Writes the index that was prepared with `options` to a file.
    #[pyo3(signature = (path, **options))]
    fn save_index(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<()> {
        let index = self.index_for(py, options)?;
        py.detach(|| wayfield_io::write_atomically(path, |out| out.write_all(&index.to_bytes())))
            .map_err(file_error)
    }

    /// Reads an index from a file, and returns its kind. One for another map raises `ValueError`.
    #[pyo3(signature = (path, **options))]
    fn load_index(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<&'static str> {
        let failed = |cause| file_error(wayfield_io::Error::Io { path: path.clone(), cause });
        let bytes = py.detach(|| std::fs::read(&path)).map_err(failed)?;
        self.adopt(py, options, |finder, wanted| finder.load_index(&bytes, wanted))?
            .map_err(|error| invalid(format!("{}: {error}", path.display())))
    }

    /// The map as it is now.
    #[getter]
    pub fn world(&self, py: Python<'_>) -> World {
        World(self.engine.read(py, |finder| self.backdrop.world_of(finder)))
    }

    /// The map as a unit with `options` finds it: wall where it does not fit or may not go.
    #[pyo3(signature = (**options))]
    fn world_for(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<World> {
        let model = model(options)?;
        let grid = self.over_map(py, move |finder| finder.grid_for(&model))?.map_err(invalid)?;
        Ok(World(Arc::new(grid.into())))
    }

    /// `(height, width)`, as the map's arrays have.
    #[getter]
    fn shape(&self) -> (u16, u16) {
        (self.map.height, self.map.width)
    }

    /// How many edits have changed the map.
    #[getter]
    fn revision(&self, py: Python<'_>) -> u64 {
        self.engine.peek(py, wayfield::Finder::revision)
    }

    /// The memory of all that is derived from the map.
    #[getter]
    fn index_bytes(&self, py: Python<'_>) -> usize {
        self.engine.peek(py, wayfield::Finder::index_bytes)
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.world(py)._repr_png_(py)
    }

    fn __repr__(&self) -> String {
        format!("<Finder on {}x{} cells>", self.map.width, self.map.height)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (self.world(py), self.saved_indexes(py)))
    }

    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        world: &World,
        indexes: Vec<(Option<Bound<'_, PyDict>>, Bound<'_, pyo3::types::PyBytes>)>,
    ) -> PyResult<Self> {
        let finder = Self::of_world(class.py(), world.0.clone())?;
        for (options, bytes) in &indexes {
            // Another release or processor cannot use the index, and the live search answers.
            let bytes = bytes.as_bytes();
            let _ = finder.adopt(class.py(), options.as_ref(), |finder, wanted| {
                finder.load_index(bytes, wanted)
            })?;
        }
        Ok(finder)
    }
}
