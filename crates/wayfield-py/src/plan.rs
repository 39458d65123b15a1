//! `wayfield.plan` and `wayfield.Plan`

use std::{path::PathBuf, sync::Arc, time::Instant};

use numpy::{PyArray1, PyArray3, prelude::*};
use pyo3::{
    exceptions::{PyIndexError, PyMemoryError, PyTimeoutError},
    prelude::*,
    types::PyType,
};
use serde::{Deserialize, Serialize};
use wayfield::{Cell, Finder};
use wayfield_sim::{NoPlan, PlanError, Planner};

use crate::{
    convert::{
        arrays::{Cells, from_cells, from_values},
        file_error, in_range, invalid, options,
        pickle::{Reduced, pack, restore_with, unpack},
        places,
    },
    picture::{self, Picture},
    recording::{self, Output},
    threads::{Stop, interruptible, pooled},
    world::{World, check_is_flat, world_of},
};

#[derive(Serialize, Deserialize)]
struct Solution {
    /// Where each bot stands at each tick, until it is on its goal for good.
    paths: Vec<Vec<Cell>>,
    sum_of_costs: f64,
    lower_bound: f64,
    makespan: usize,
}

/// The seconds for a first plan, and then for making it cheaper.
#[derive(Clone, Copy)]
struct Budget {
    solving: f64,
    improving: f64,
}

fn solve(
    planner: Planner<'_>,
    trips: &[(Cell, Cell)],
    budget: Budget,
    stop: &Stop,
) -> Result<Result<Solution, NoPlan>, PlanError> {
    let within = |seconds: f64| {
        let began = Instant::now();
        move || !stop.is_asked() && began.elapsed().as_secs_f64() < seconds
    };
    Ok(planner.solve(trips, within(budget.solving))?.map(|mut plan| {
        if budget.improving > 0.0 {
            planner.improve(&mut plan, within(budget.improving));
        }
        Solution {
            paths: (0..plan.bots()).map(|bot| plan.path(bot).collect()).collect(),
            sum_of_costs: plan.sum_of_costs(),
            lower_bound: planner.lower_bound(&plan),
            makespan: plan.makespan(),
        }
    }))
}

/// Plans how bots get from their starts to their goals with no collision.
///
/// It returns `None` if there is no such plan, and raises `TimeoutError` if it has found none in
/// `time_limit` seconds. It then spends `improve` seconds on making the plan cheaper.
///
/// >>> lane, ends = wayfield.World(walls=[[0, 0, 0], [1, 0, 1]]), [(0, 0), (2, 0)]
/// >>> wayfield.plan(lane, ends, ends[::-1]).positions[-1].tolist()
/// [[2, 0], [0, 0]]
#[pyfunction]
#[pyo3(signature = (map, starts, goals, *, moves = 8, seed = 0, time_limit = 60.0, improve = 0.0))]
pub fn plan(
    map: &Bound<'_, PyAny>,
    starts: &Bound<'_, PyAny>,
    goals: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = in_range)] moves: i64,
    #[pyo3(from_py_with = in_range)] seed: u64,
    #[pyo3(from_py_with = in_range)] time_limit: f64,
    #[pyo3(from_py_with = in_range)] improve: f64,
) -> PyResult<Option<Plan>> {
    let (world, trips, moves) =
        (world_of(map)?, places::trips(starts, goals)?, options::moves(moves)?);
    check_is_flat(&world)?;
    if !(time_limit >= 0.0 && (0.0..f64::INFINITY).contains(&improve)) {
        return Err(invalid(
            "time_limit and improve are seconds, 0 or more, and improve is finite",
        ));
    }
    let (grid, budget) = (world.grid.clone(), Budget { solving: time_limit, improving: improve });
    let outcome = interruptible(map.py(), move |stop| {
        let finder = Finder::new(grid);
        pooled(|| solve(Planner::new(&finder).moves(moves).seed(seed), &trips, budget, stop))
    })?;
    match outcome.map_err(invalid)? {
        Ok(solution) => Ok(Some(Plan { solution, world })),
        Err(reason @ NoPlan::OutOfTime) => Err(PyTimeoutError::new_err(reason.to_string())),
        Err(reason @ NoPlan::OutOfMemory) => Err(PyMemoryError::new_err(reason.to_string())),
        Err(_) => Ok(None),
    }
}

/// The moves that take every bot from its start to its goal with no collision.
#[pyclass(module = "wayfield", frozen)]
pub struct Plan {
    solution: Solution,
    world: Arc<wayfield_gen::World>,
}

impl Plan {
    fn at(&self, tick: usize) -> impl Iterator<Item = Cell> {
        self.solution.paths.iter().map(move |path| path[tick.min(path.len() - 1)])
    }

    fn play(&self, py: Python<'_>, output: Option<Output>) -> PyResult<()> {
        let (last, goals) =
            (self.makespan() as u64, self.at(usize::MAX).map(Some).collect::<Vec<_>>());
        let recording = py.detach(|| pooled(|| recording::begin(&self.world, output, 0, last)));
        recording::play(py, recording.map_err(file_error)?, last + 1, |recording, turn| {
            let record =
                |tick| recording.record(&self.at(tick as usize).collect::<Vec<_>>(), &goals);
            py.detach(|| pooled(|| turn.try_for_each(record)))
        })
    }
}

#[pymethods]
impl Plan {
    /// The ticks until each bot is on its goal for good, added up and weighted by the cells' costs.
    #[getter]
    fn sum_of_costs(&self) -> f64 {
        self.solution.sum_of_costs
    }

    /// The sum of costs if no bot were in another's way.
    #[getter]
    fn lower_bound(&self) -> f64 {
        self.solution.lower_bound
    }

    /// The ticks until the last bot is on its goal for good.
    #[getter]
    fn makespan(&self) -> usize {
        self.solution.makespan
    }

    /// Where every bot stands at every tick, indexed `[tick, bot]`, as `[x, y]`.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i32>>> {
        let ticks = self.makespan() + 1;
        let cells: Vec<Cell> = py.detach(|| (0..ticks).flat_map(|tick| self.at(tick)).collect());
        from_cells(py, &cells).reshape([ticks, self.__len__(), 2])
    }

    /// The tick from which each bot stays on its goal.
    #[getter]
    fn arrivals<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        from_values(py, self.solution.paths.iter().map(|path| path.len() as i64 - 1))
    }

    /// Where one bot stands at each tick, until it is on its goal for good.
    fn path<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = in_range)] bot: usize,
    ) -> PyResult<Cells<'py>> {
        let path = self.solution.paths.get(bot).map(|path| from_cells(py, path));
        path.ok_or_else(|| PyIndexError::new_err(format!("there are {} bots", self.__len__())))
    }

    /// Writes where every bot stands, a line a tick, as mapf-visualizer reads.
    fn save_trace(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.play(py, Some(Output::Trace(&path)))
    }

    /// The plan as a GIF.
    fn animate(&self, py: Python<'_>) -> PyResult<Picture> {
        picture::through_file("gif", |gif| self.play(py, Some(Output::Animation(gif))))
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.animate(py)?._repr_html_(py)
    }

    fn __len__(&self) -> usize {
        self.solution.paths.len()
    }

    fn __repr__(&self) -> String {
        format!("<Plan for {} bots in {} ticks>", self.__len__(), self.makespan())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (pack(py, &self.solution)?, World(self.world.clone())))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, solution: &[u8], world: &World) -> PyResult<Self> {
        Ok(Self { solution: unpack(solution)?, world: world.0.clone() })
    }
}
