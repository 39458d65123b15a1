//! Plays ticks into a trace or an animation, open to Ctrl-C between any two.

use std::{path::Path, time::Instant};

use pyo3::prelude::*;
use wayfield_gen::World;
use wayfield_io::{Coordinates, Error, Recording};

use crate::{convert::file_error, threads::POLL};

#[derive(Clone, Copy)]
pub enum Output<'a> {
    Trace(&'a Path),
    Animation(&'a Path),
}

/// Starts the file, if any, of `ticks` ticks that follow the tick `first`.
pub fn begin(
    world: &World,
    output: Option<Output>,
    first: u64,
    ticks: u64,
) -> Result<Recording, Error> {
    let mut recording = Recording::new(first, ticks);
    match output {
        Some(Output::Trace(path)) => recording.add_trace(path, Coordinates::cells(world))?,
        Some(Output::Animation(path)) => recording.add_animation(path, world)?,
        None => {}
    }
    Ok(recording)
}

/// Calls `take_turn` until it has played all `ticks`, and then puts the file in its place.
pub fn play(
    py: Python<'_>,
    mut recording: Recording,
    ticks: u64,
    mut take_turn: impl FnMut(&mut Recording, &mut Turn) -> Result<(), Error>,
) -> PyResult<()> {
    let mut turn = Turn { played: 0, ticks, began: Instant::now() };
    while turn.played < ticks {
        turn.began = Instant::now();
        take_turn(&mut recording, &mut turn).map_err(file_error)?;
        py.check_signals()?;
    }
    recording.finish().map_err(file_error)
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
