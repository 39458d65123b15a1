//! `wayfield.Floors`

use std::sync::Arc;

use pyo3::{prelude::*, types::PyType};
use wayfield::{Link, Spot};

use crate::{
    backdrop::as_edited,
    convert::{
        arrays::Cells,
        edits::{Edit, changed},
        grids::Given,
        in_range, invalid,
        options::{Keywords, query},
        places::spot,
    },
    finder::indexes,
    itinerary::Itinerary,
    threads::{Shared, interruptible},
    world::{World, world_of},
};

/// A query's time grows with the square of the links, and past this many it may need Ctrl-C.
const MANY_LINKS: usize = 64;

type Place = (u16, u16, u16);

fn place(spot: Spot) -> Place {
    (spot.cell.x, spot.cell.y, spot.floor)
}

/// Maps numbered from 0, and the stairs, lifts and portals between them. A place is
/// `(x, y, floor)`, or `(x, y)` on floor 0.
///
/// >>> floors = wayfield.Floors(wayfield.World(walls=[[0, 1, 0]]))
/// >>> floors.add_link((0, 0), (2, 0), cost=3)
/// >>> floors.find((2, 0), (0, 0)).cost
/// 3.0
#[pyclass(module = "wayfield", frozen)]
pub struct Floors {
    floors: Arc<Shared<wayfield::Floors>>,
    source: Arc<wayfield_gen::World>,
}

impl Floors {
    /// Calls `look` with the finder of `floor`.
    fn on_floor<T: Send>(
        &self,
        py: Python<'_>,
        floor: usize,
        look: impl FnOnce(&wayfield::Finder) -> T + Send,
    ) -> PyResult<T> {
        let found = self.floors.read(py, |floors| floors.floors().get(floor).map(look));
        found.ok_or_else(|| invalid(format!("there is no floor {floor}")))
    }
}

#[pymethods]
impl Floors {
    #[new]
    fn new(ground: &Bound<'_, PyAny>) -> PyResult<Self> {
        let source = world_of(ground)?;
        let floors = ground.py().detach(|| source.to_floors()).map_err(invalid)?;
        Ok(Self { floors: Arc::new(Shared::new(floors)), source })
    }

    /// Adds a floor on top, and returns its number.
    fn add_floor(&self, map: &Bound<'_, PyAny>) -> PyResult<u16> {
        let world = world_of(map)?;
        crate::world::check_is_flat(&world)?;
        let number = self.floors.write(map.py(), |floors| {
            let has_room = floors.floors().len() <= usize::from(u16::MAX);
            has_room.then(|| floors.add_floor(world.grid_with_classes()))
        });
        number.ok_or_else(|| invalid("there can be at most 65,536 floors"))
    }

    /// Adds a link from `a` to `b`, and back unless `two_way` is false.
    #[pyo3(signature = (a, b, cost, *, two_way = true))]
    fn add_link(
        &self,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = in_range)] cost: f64,
        two_way: bool,
    ) -> PyResult<()> {
        let link = Link { from: spot("a", a)?, to: spot("b", b)?, cost, two_way };
        self.floors.write(a.py(), |floors| floors.add_link(link)).map_err(invalid)
    }

    /// Removes every link between `a` and `b`, in either direction.
    fn remove_links(&self, a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<()> {
        let ends = [spot("a", a)?, spot("b", b)?];
        let is_other = |link: &Link| ends != [link.from, link.to] && ends != [link.to, link.from];
        self.floors.write(a.py(), |floors| floors.retain_links(is_other));
        Ok(())
    }

    /// Each link as `(a, b, cost, two_way)`.
    #[getter]
    fn links(&self, py: Python<'_>) -> Vec<(Place, Place, f64, bool)> {
        let describe = |link: &Link| (place(link.from), place(link.to), link.cost, link.two_way);
        self.floors.peek(py, |floors| floors.links().iter().map(describe).collect())
    }

    /// The cheapest route, or `None` if there is none.
    #[pyo3(signature = (start, goal, **options))]
    fn find(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<Itinerary>> {
        let (from, to, floors) = (spot("start", start)?, spot("goal", goal)?, self.floors.clone());
        let query = query(from.cell, to.cell, options)?.floors(from.floor, to.floor);
        let is_long = self.floors.peek(start.py(), |floors| floors.links().len() > MANY_LINKS);
        let find = move || floors.read_detached(|floors| floors.query(&query));
        let found = if is_long {
            interruptible(start.py(), move |_| find())?
        } else {
            start.py().detach(find)
        };
        Ok(found.map_err(invalid)?.as_ref().map(Itinerary::new))
    }

    /// Changes one floor as `Finder.edit` does.
    #[pyo3(signature = (floor, **changes))]
    fn edit<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = in_range)] floor: usize,
        changes: Option<&Keywords<'_>>,
    ) -> PyResult<Cells<'py>> {
        let edit = Edit::read(changes, self.on_floor(py, floor, |finder| finder.grid().bounds())?)?;
        let apply =
            |floors: &mut wayfield::Floors| floors.floors_mut()[floor].edit(|map| edit.apply(map));
        changed(py, self.floors.write(py, apply))
    }

    /// Prepares one floor as `Finder.prepare` does.
    #[pyo3(signature = (floor, *, memory_limit = None, progress = None, **options))]
    fn prepare(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] floor: usize,
        #[pyo3(from_py_with = in_range)] memory_limit: Option<usize>,
        progress: Given<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<String> {
        let copy = self.on_floor(py, floor, Clone::clone)?;
        let index = indexes::build(py, copy, (options, memory_limit), progress)?;
        let installed = self.floors.write(py, |floors| floors.floors_mut()[floor].install(&index));
        installed.map(|()| index.kind().to_string()).map_err(indexes::overtaken)
    }

    /// The map of one floor, with no links.
    fn floor(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] floor: usize,
    ) -> PyResult<World> {
        let source = Some(&self.source).filter(|_| floor == 0);
        let ground = self.on_floor(py, floor, |finder| as_edited(source, finder))?;
        let (floors, links) = Default::default();
        Ok(World(Arc::new(wayfield_gen::World { floors, links, ..Arc::unwrap_or_clone(ground) })))
    }

    /// All its floors and links as they are now, to be saved.
    #[getter]
    fn world(&self, py: Python<'_>) -> World {
        World(Arc::new(self.floors.read(py, |all| {
            let ground = Arc::unwrap_or_clone(as_edited(Some(&self.source), &all.floors()[0]));
            let floors = all.floors()[1..].iter().map(|finder| finder.grid().clone()).collect();
            wayfield_gen::World { floors, links: all.links().into(), ..ground }
        })))
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.floors.peek(py, |floors| floors.floors().len())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Floors: {} floors, {} links>", self.__len__(py), self.links(py).len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (World,)) {
        (py.get_type::<Self>(), (self.world(py),))
    }
}
