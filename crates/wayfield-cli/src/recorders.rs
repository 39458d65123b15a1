//! The files that bots' ticks stream to.

use std::path::{Path, PathBuf};

use wayfield::Cell;
use wayfield_gen::World;
use wayfield_io::{Animation, Coordinates, Error, Trace};

use crate::note;

pub struct Recorders {
    trace: Option<Trace>,
    animations: Vec<Animation>,
    paths: Vec<PathBuf>,
}

impl Recorders {
    /// Starts the files of `ticks` ticks that follow the tick `first`.
    pub fn create(
        (world, coordinates): (&World, Coordinates),
        trace: Option<&Path>,
        animations: &[PathBuf],
        (first, ticks): (u64, u64),
    ) -> Result<Self, Error> {
        let paths = animations.iter().cloned().chain(trace.map(PathBuf::from)).collect();
        let animations = animations.iter().map(|path| Animation::create(path, world, ticks));
        let animations = animations.collect::<Result<_, _>>()?;
        let trace = trace.map(|path| Trace::create(path, coordinates)).transpose()?;
        Ok(Self { trace: trace.map(|trace| trace.starting_at(first)), animations, paths })
    }

    pub fn record(&mut self, positions: &[Cell], goals: &[Option<Cell>]) -> Result<(), Error> {
        self.trace.iter_mut().try_for_each(|trace| trace.record(positions))?;
        self.animations.iter_mut().try_for_each(|gif| gif.record(positions, goals))
    }

    pub fn finish(self) -> Result<(), Error> {
        self.trace.into_iter().try_for_each(Trace::finish)?;
        self.animations.into_iter().try_for_each(Animation::finish)?;
        self.paths.iter().for_each(|path| note(format_args!("wrote {}", path.display())));
        Ok(())
    }
}
