//! Plays ticks into a trace or an animation, open to Ctrl-C between any two.

use std::{path::Path, time::Instant};

use pyo3::prelude::*;
use wayfield::Cell;
use wayfield_gen::World;
use wayfield_io::{Animation, Coordinates, Error, Trace};

use crate::{convert::file_error, threads::POLL};

pub struct Recording {
    trace: Option<Trace>,
    animation: Option<Animation>,
}

impl Recording {
    /// Starts the files of `ticks` ticks that follow the tick `first`.
    pub fn create(
        world: &World,
        (trace, animation): (Option<&Path>, Option<&Path>),
        (first, ticks): (u64, u64),
    ) -> Result<Self, Error> {
        let trace = trace.map(|path| Trace::create(path, Coordinates::cells(world))).transpose()?;
        let animation = animation.map(|path| Animation::create(path, world, ticks)).transpose()?;
        Ok(Self { trace: trace.map(|trace| trace.starting_at(first)), animation })
    }

    pub fn record(&mut self, positions: &[Cell], goals: &[Option<Cell>]) -> Result<(), Error> {
        self.trace.iter_mut().try_for_each(|trace| trace.record(positions))?;
        self.animation.iter_mut().try_for_each(|gif| gif.record(positions, goals))
    }

    /// Calls `play` until it has played all `ticks`, and then puts the files in their places.
    pub fn play(
        mut self,
        py: Python<'_>,
        ticks: u64,
        mut play: impl FnMut(&mut Self, &mut Turn) -> Result<(), Error>,
    ) -> PyResult<()> {
        let mut turn = Turn { played: 0, ticks, began: Instant::now() };
        while turn.played < ticks {
            turn.began = Instant::now();
            play(&mut self, &mut turn).map_err(file_error)?;
            py.check_signals()?;
        }
        self.trace.into_iter().try_for_each(Trace::finish).map_err(file_error)?;
        self.animation.into_iter().try_for_each(Animation::finish).map_err(file_error)
    }
}

/// The ticks to play before Python gets its turn again.
pub struct Turn {
    played: u64,
    ticks: u64,
    began: Instant,
}

impl Iterator for Turn {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        (self.played < self.ticks && self.began.elapsed() < POLL).then(|| {
            self.played += 1;
            self.played - 1
        })
    }
}
