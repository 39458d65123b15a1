//! The methods of `Finder` that take or give many queries at once.

use numpy::{PyArray1, PyArray2, prelude::*};
use pyo3::prelude::*;
use wayfield::{IndexKind, Preparation, Query, QueryError};
use wayfield_gen::{Places, random::stream};

use super::{Any, Finder, pace};
use crate::{
    convert::{
        arrays::{Cells, from_pairs, pair},
        in_range, invalid,
        options::{Keywords, model, unit},
        places::{self, MOST_ROWS},
        seed_or_draw,
    },
    paths::Paths,
};

const MOST_TABLE_ENTRIES: usize = 1 << 28;
const TABLE_ROWS_AT_ONCE: usize = 1024;

#[pymethods]
impl Finder {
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

    /// Random starts and goals, each pair joined by a path for a unit with `options`.
    #[pyo3(signature = (count, *, seed = None, **options))]
    fn random_pairs<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = in_range)] count: usize,
        #[pyo3(from_py_with = in_range)] seed: Option<u64>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<(Cells<'py>, Cells<'py>)> {
        if count > MOST_ROWS {
            return Err(invalid(format!("count is at most {MOST_ROWS}, not {count}")));
        }
        let mut random = stream(seed_or_draw(py, seed)?, "pairs", 0);
        let unit = unit(options)?;
        let trips: Vec<_> = self.at_length(py, move |finder, stop| {
            let places = Places::for_query(finder, &unit).map_err(invalid)?;
            let wanted = (0..count).take_while(|_| !stop.is_asked());
            wanted.map(|_| places.pair(&mut random)).collect::<Result<_, _>>().map_err(invalid)
        })??;
        let starts = from_pairs(py, trips.iter().map(|trip| pair(trip.0)));
        Ok((starts, from_pairs(py, trips.iter().map(|trip| pair(trip.1)))))
    }
}

impl Finder {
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

    /// The cost from every start to every goal, row by row.
    fn table(
        &self,
        py: Python<'_>,
        (starts, goals): (Vec<wayfield::Cell>, Vec<wayfield::Cell>),
        model: Query,
    ) -> PyResult<Vec<Option<f64>>> {
        let (rows, columns) = (starts.len(), goals.len());
        if rows.saturating_mul(columns) > MOST_TABLE_ENTRIES {
            let limit = format!("the limit of {MOST_TABLE_ENTRIES} entries");
            return Err(invalid(format!("a table of {rows}x{columns} is past {limit}")));
        }
        let has_hubs = self.kept(py).iter().any(|kept| {
            kept.index.kind() == IndexKind::Hubs && kept.preparation == Preparation::like(&model)
        });
        if !has_hubs {
            let query = move |index: usize| {
                model.clone().between(starts[index / columns], goals[index % columns])
            };
            return self.ask_many(py, (rows * columns, false), query, pace::distance);
        }
        let table = self.at_length(py, move |finder, stop| {
            let mut costs = Vec::with_capacity(rows * columns);
            for starts in starts.chunks(TABLE_ROWS_AT_ONCE).take_while(|_| !stop.is_asked()) {
                costs.extend(finder.distance_table(starts, &goals, &model)?.into_iter().flatten());
            }
            Ok::<_, QueryError>(costs)
        })?;
        table.map_err(invalid)
    }
}

fn or_infinity(costs: Vec<Option<f64>>) -> Vec<f64> {
    costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)).collect()
}
