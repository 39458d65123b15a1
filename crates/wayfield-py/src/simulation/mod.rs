//! `wayfield.Simulation`

mod events;
mod orders;

use std::{path::PathBuf, sync::Arc};

use numpy::{PyArray1, PyArray2};
use pyo3::{prelude::*, types::PyType};
use serde_json::json;
use wayfield_sim::{BotId, Collisions, Settings};

pub use self::events::Events;
use self::{
    events::Bots,
    orders::{NO_GOAL, Starts},
};
use crate::{
    backdrop::as_edited,
    convert::{
        arrays::{Cells, from_cells, from_layer, from_pairs, from_values, pair, read_only},
        edits::{Edit, changed},
        file_error,
        grids::Given,
        in_range, invalid,
        options::{self, Keywords},
        pickle::{Reduced, restore_with},
        seed_or_draw, to_python,
    },
    files,
    picture::{self, Picture},
    recording::{self, Output},
    threads::{Shared, pooled},
    world::{World, check_is_flat, world_of},
};

/// A notebook shows so many ticks ahead, of a crowd small enough for that to be quick.
const PREVIEW_TICKS: u64 = 60;
const PREVIEW_BOTS: usize = 5000;

/// Bots on a copy of a map, which take a step a tick and never collide.
///
/// `bots` is a number of bots to place at random, or an array of starts. A bot with no goal takes a
/// `"random"` one, one of a city's `"doors"` or one of an array of cells (at random, or `in_turn`),
/// or waits until one is `"given"`.
///
/// >>> sim = wayfield.Simulation(wayfield.World(walls=[[0, 0, 0]]), [(0, 0)], goals="given")
/// >>> sim.set_goals((2, 0))
/// >>> sim.run(2)
/// >>> sim.positions.tolist(), sim.goals_reached
/// ([[2, 0]], 1)
#[pyclass(module = "wayfield", frozen)]
pub struct Simulation {
    sim: Shared<wayfield_sim::Simulation>,
    source: Option<Arc<wayfield_gen::World>>,
}

fn numbers<'py>(py: Python<'py>, bots: &[BotId]) -> Bots<'py> {
    from_values(py, bots.iter().map(|bot| bot.0 as i64))
}

impl Simulation {
    fn copy_of<T: Clone + Send>(
        &self,
        py: Python<'_>,
        list: fn(&wayfield_sim::Simulation) -> &[T],
    ) -> Vec<T> {
        self.sim.peek(py, |sim| list(sim).to_vec())
    }

    fn play(&self, py: Python<'_>, ticks: u64, output: Option<Output>) -> PyResult<()> {
        let recording = self.sim.read(py, |sim| {
            let world = as_edited(self.source.as_ref(), sim.finder());
            let mut recording = recording::begin(&world, output, sim.ticks(), ticks)?;
            recording.record(sim.positions(), sim.goals()).map(|()| recording)
        });
        recording::play(py, recording.map_err(file_error)?, ticks, |recording, turn| {
            self.sim.write(py, |sim| {
                turn.try_for_each(|_| {
                    sim.step();
                    recording.record(sim.positions(), sim.goals())
                })
            })
        })
    }

    fn from_bytes(py: Python<'_>, run: &[u8], world: Option<&World>) -> PyResult<Self> {
        let sim =
            py.detach(|| pooled(|| wayfield_sim::Simulation::resume(run))).map_err(invalid)?;
        Ok(Self { sim: Shared::new(sim), source: world.map(|world| world.0.clone()) })
    }
}

#[pymethods]
impl Simulation {
    #[new]
    #[pyo3(signature = (
        map, bots = None, *, seed = None, moves = 8, collisions = true, goals = None, in_turn = false
    ))]
    fn new(
        map: &Bound<'_, PyAny>,
        bots: Given<'_, '_>,
        #[pyo3(from_py_with = in_range)] seed: Option<u64>,
        #[pyo3(from_py_with = in_range)] moves: i64,
        collisions: bool,
        goals: Given<'_, '_>,
        in_turn: bool,
    ) -> PyResult<Self> {
        let (py, world) = (map.py(), world_of(map)?);
        check_is_flat(&world)?;
        let goals = orders::policy(goals, in_turn, &world)?;
        let settings = Settings::seeded(seed_or_draw(py, seed)?)
            .moves(options::moves(moves)?)
            .collisions(if collisions { Collisions::On } else { Collisions::Off })
            .goals(goals);
        let begin = || wayfield_sim::Simulation::new(world.grid.clone(), settings);
        let this = Self { sim: Shared::new(py.detach(|| pooled(begin))), source: Some(world) };
        bots.map(|bots| this.spawn(bots)).transpose()?;
        Ok(this)
    }

    /// Adds a number of bots at random, or one at each of an array of cells. Returns their numbers.
    fn spawn<'py>(&self, bots: &Bound<'py, PyAny>) -> PyResult<Bots<'py>> {
        let (py, starts) = (bots.py(), Starts::read(bots)?);
        Ok(numbers(py, &self.sim.write(py, |sim| starts.spawn(sim)).map_err(invalid)?))
    }

    /// Takes bots off the map. The last rows of the arrays move into their places.
    fn remove(&self, bots: &Bound<'_, PyAny>) -> PyResult<()> {
        let numbers = orders::bot_numbers(bots)?;
        self.sim.write(bots.py(), |sim| orders::remove(sim, numbers)).map_err(invalid)
    }

    /// Gives each bot, or each of `bots`, its goal. One goal serves all, and `(-1, -1)` is none.
    #[pyo3(signature = (goals, bots = None))]
    fn set_goals(&self, goals: &Bound<'_, PyAny>, bots: Given<'_, '_>) -> PyResult<()> {
        let (cells, bots) =
            (orders::read_goals(goals)?, bots.map(orders::bot_numbers).transpose()?);
        self.sim.write(goals.py(), |sim| orders::set_goals(sim, bots.as_deref(), &cells))
    }

    /// Lets every bot take one step or wait.
    fn step(&self, py: Python<'_>) -> Events {
        Events(self.sim.write(py, |sim| sim.step().to_vec()))
    }

    /// Takes many steps. `trace` names a file for where every bot stands, a line a tick.
    #[pyo3(signature = (ticks, *, trace = None))]
    fn run(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] ticks: u64,
        trace: Option<PathBuf>,
    ) -> PyResult<()> {
        self.play(py, ticks, trace.as_deref().map(Output::Trace))
    }

    /// Takes many steps, and returns them as a GIF.
    fn animate(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] ticks: u64,
    ) -> PyResult<Picture> {
        picture::through_file("gif", |gif| self.play(py, ticks, Some(Output::Animation(gif))))
    }

    /// Changes the map as `Finder.edit` does. The next step tells what that did to the bots.
    #[pyo3(signature = (**changes))]
    fn edit<'py>(&self, py: Python<'py>, changes: Option<&Keywords<'_>>) -> PyResult<Cells<'py>> {
        let edit = Edit::read(changes, self.sim.peek(py, |sim| sim.finder().grid().bounds()))?;
        changed(py, self.sim.write(py, |sim| sim.edit(|map| edit.apply(map))))
    }

    /// The number of the bot in each row of the other arrays.
    #[getter]
    fn bots<'py>(&self, py: Python<'py>) -> Bots<'py> {
        numbers(py, &self.copy_of(py, |sim| sim.bots()))
    }

    /// A row `[x, y]` for where each bot stands.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> Cells<'py> {
        from_cells(py, &self.copy_of(py, |sim| sim.positions()))
    }

    /// Where each bot stood before the last tick.
    #[getter]
    fn previous_positions<'py>(&self, py: Python<'py>) -> Cells<'py> {
        from_cells(py, &self.copy_of(py, |sim| sim.previous_positions()))
    }

    /// Where each bot is going, or `[-1, -1]`. It is read-only: use `set_goals`.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let goals = self.copy_of(py, |sim| sim.goals());
        read_only(from_pairs(py, goals.iter().map(|goal| goal.map_or(NO_GOAL, pair))))
    }

    /// Whether each bot has a goal that no path leads to.
    #[getter]
    fn is_stranded<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let stranded: Vec<bool> = self.sim.peek(py, |sim| {
            sim.bots().iter().map(|&bot| sim.is_stranded(bot) == Ok(true)).collect()
        });
        from_values(py, stranded)
    }

    /// The cells that a bot means to walk, from its own to its goal.
    fn route<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = in_range)] bot: u64,
    ) -> PyResult<Cells<'py>> {
        Ok(from_cells(py, &self.sim.read(py, |sim| sim.route(BotId(bot))).map_err(invalid)?))
    }

    /// The seed that repeats this run.
    #[getter]
    fn seed(&self, py: Python<'_>) -> u64 {
        self.sim.peek(py, |sim| sim.settings().seed)
    }

    /// The number of ticks so far.
    #[getter]
    fn ticks(&self, py: Python<'_>) -> u64 {
        self.sim.peek(py, |sim| sim.ticks())
    }

    /// The number of arrivals so far.
    #[getter]
    fn goals_reached(&self, py: Python<'_>) -> u64 {
        self.sim.peek(py, |sim| sim.goals_reached())
    }

    /// The times and delays of the trips so far, in ticks.
    #[getter]
    fn statistics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let trips = self.sim.peek(py, |sim| sim.statistics().clone());
        let figures = json!({
            "trips": trips.trips(),
            "mean_trip": trips.mean_trip(),
            "median_trip": trips.trip_quantile(0.5),
            "p95_trip": trips.trip_quantile(0.95),
            "longest_trip": trips.longest_trip(),
            "mean_delay": trips.mean_delay(),
            "slowdown": trips.slowdown(),
        });
        to_python(py, &figures)
    }

    /// For each cell, the ticks that bots have begun on it.
    #[getter]
    fn visits<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u32>> {
        from_layer(py, self.sim.read(py, |sim| sim.visits().clone()))
    }

    /// For each cell, the ticks in which a bot on it was held up.
    #[getter]
    fn congestion<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u32>> {
        from_layer(py, self.sim.read(py, |sim| sim.congestion().clone()))
    }

    /// Starts the statistics, the visits and the congestion afresh, as after a warm-up.
    fn reset_statistics(&self, py: Python<'_>) {
        self.sim.write(py, |sim| sim.reset_statistics());
    }

    /// The map as it is now.
    #[getter]
    fn world(&self, py: Python<'_>) -> World {
        World(self.sim.read(py, |sim| as_edited(self.source.as_ref(), sim.finder())))
    }

    /// Writes the whole run, as `wayfield simulate --save` does.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        files::write(py, &path, &self.sim.read(py, |sim| sim.save()))
    }

    /// The run that `save` wrote, which goes on exactly as it would have.
    #[staticmethod]
    fn resume(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let resumed = Self::from_bytes(py, &files::read_saved(py, &path)?, None);
        resumed.map_err(|error| crate::convert::about(py, path.display(), error))
    }

    /// The next ticks, played on a copy.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        if self.__len__(py) > PREVIEW_BOTS {
            return Ok(None);
        }
        let copy =
            Self::from_bytes(py, &self.sim.read(py, |sim| sim.save()), Some(&self.world(py)))?;
        copy.animate(py, PREVIEW_TICKS)?._repr_html_(py)
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.sim.peek(py, |sim| sim.bots().len())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Simulation of {} bots at tick {}>", self.__len__(py), self.ticks(py))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        restore_with::<Self>(py, (self.sim.read(py, |sim| sim.save()), self.world(py)))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, run: &[u8], world: &World) -> PyResult<Self> {
        Self::from_bytes(class.py(), run, Some(world))
    }
}
