//! The files that the ticks of bots stream to.

use std::path::Path;

use wayfield::Cell;
use wayfield_gen::World;

use crate::{Coordinates, Error, picture::Animation, trace::Trace};

/// Traces and animations of one run. They stream to their files, which take their names on
/// [`finish`](Self::finish).
///
/// ```
/// use wayfield::{Cell, Grid};
/// use wayfield_io::{Coordinates, Recording};
///
/// let (folder, world) = (tempfile::tempdir()?, Grid::new(2, 1)?.into());
/// let mut recording = Recording::new(0, 1);
/// recording.add_trace(folder.path().join("run.txt"), Coordinates::cells(&world))?;
/// recording.add_animation(folder.path().join("run.gif"), &world)?;
/// for x in 0..2 {
///     recording.record(&[Cell::new(x, 0)], &[Some(Cell::new(1, 0))])?;
/// }
/// recording.finish()?;
/// assert_eq!(std::fs::read_to_string(folder.path().join("run.txt"))?, "0:(0,0),\n1:(1,0),\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recording {
    first_tick: u64,
    ticks: u64,
    traces: Vec<Trace>,
    animations: Vec<Animation>,
}

impl Recording {
    /// A recording, with no files yet, of the tick `first_tick` and `ticks` more.
    pub fn new(first_tick: u64, ticks: u64) -> Self {
        Self { first_tick, ticks, traces: Vec::new(), animations: Vec::new() }
    }

    /// Adds a file with a line a tick, `0:(x,y),(x,y),`, as mapf-visualizer reads.
    pub fn add_trace(
        &mut self,
        path: impl AsRef<Path>,
        coordinates: Coordinates,
    ) -> Result<(), Error> {
        self.traces.push(Trace::create(path, coordinates)?.starting_at(self.first_tick));
        Ok(())
    }

    /// Adds a `.gif` of the bots on `world`, at most 1,024 pixels a side and about 300 frames long.
    pub fn add_animation(&mut self, path: impl AsRef<Path>, world: &World) -> Result<(), Error> {
        self.animations.push(Animation::create(path, world, self.ticks)?);
        Ok(())
    }

    /// Shows `world` from the next tick on, as after an edit. It must be of the first one's size.
    pub fn repaint(&mut self, world: &World) -> Result<(), Error> {
        self.animations.iter_mut().try_for_each(|gif| gif.repaint(world))
    }

    /// Adds the next tick: where each bot stands, and where it is going.
    pub fn record(&mut self, positions: &[Cell], goals: &[Option<Cell>]) -> Result<(), Error> {
        self.traces.iter_mut().try_for_each(|trace| trace.record(positions))?;
        self.animations.iter_mut().try_for_each(|gif| gif.record(positions, goals))
    }

    /// Puts the files in their places.
    pub fn finish(self) -> Result<(), Error> {
        self.traces.into_iter().try_for_each(Trace::finish)?;
        self.animations.into_iter().try_for_each(Animation::finish)
    }
}
