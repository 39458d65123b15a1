//! The methods of `Finder` that ask one thing.

use pyo3::{IntoPyObjectExt, prelude::*};
use wayfield::{Cell, Query, QueryError};

use super::{Any, Finder, Search, pace};
use crate::{
    convert::{
        arrays::{Cells, from_cells},
        invalid,
        options::{Keywords, query},
        places::{self, cell},
    },
    field::Field,
    path::Path,
    threads::Shared,
};

#[pymethods]
impl Finder {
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
}

impl Finder {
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
}
