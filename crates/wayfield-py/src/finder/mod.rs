//! `wayfield.Finder`

mod batches;
pub mod indexes;
mod pace;
mod queries;
mod search;

use std::sync::{Arc, Mutex};

use pyo3::{
    prelude::*,
    types::{PyDict, PyType},
};
use wayfield::Rect;

pub use self::search::Search;
use crate::{
    backdrop::Backdrop,
    convert::{
        arrays::Cells,
        edits::{Edit, changed},
        grids::{self, Given, NAME_THE_ARRAY},
        invalid, mistyped,
        options::{Keywords, unit},
        pickle::{Reduced, restore_with},
    },
    threads::Shared,
    world::World,
};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Finds exactly shortest paths on a map, which may change between any two queries.
///
/// The map is a `World`, or arrays indexed `[y, x]` and named by keyword: `walls` (other than 0 is
/// wall), `walkable` (other than 0 is floor) or `costs` (0 and `inf` are wall). It is copied.
/// Cells are `(x, y)`. Threads may share one finder.
///
/// >>> finder = wayfield.Finder(walls=[[0, 1, 0], [0, 0, 0]])
/// >>> finder.find((0, 0), (2, 0)).cost
/// 4.0
/// >>> finder.edit(block=(1, 1)).tolist(), finder.find((0, 0), (2, 0))
/// ([[1, 1]], None)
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
}

impl Drop for Finder {
    fn drop(&mut self) {
        if Arc::strong_count(&self.backdrop) > 1 {
            self.engine.try_peek(|finder| self.backdrop.keep(finder));
        }
    }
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

    /// The map as it is now.
    #[getter]
    pub fn world(&self, py: Python<'_>) -> World {
        World(self.engine.read(py, |finder| self.backdrop.world_of(finder)))
    }

    /// The map as a unit with `options` finds it: wall where it does not fit or may not go.
    #[pyo3(signature = (**options))]
    fn world_for(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<World> {
        let model = unit(options)?;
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
