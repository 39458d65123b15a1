//! The files that the ticks of bots go to.

use std::path::PathBuf;

use wayfield_gen::World;
use wayfield_io::{Coordinates, Error, Recording};

use crate::wrote;

#[derive(clap::Args)]
pub struct RecordingArgs {
    /// Write where every bot stands, a line a tick, as mapf-visualizer reads
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// An animation to write, as .gif; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub animations: Vec<PathBuf>,
}

impl RecordingArgs {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.animations.iter().chain(&self.trace)
    }

    /// Adds the files to `recording`.
    pub fn start(
        &self,
        mut recording: Recording,
        world: &World,
        coordinates: Coordinates,
    ) -> Result<Recording, Error> {
        self.animations.iter().try_for_each(|path| recording.add_animation(path, world))?;
        self.trace.iter().try_for_each(|path| recording.add_trace(path, coordinates))?;
        Ok(recording)
    }

    pub fn finish(&self, recording: Recording) -> Result<(), Error> {
        recording.finish().map(|()| self.paths().for_each(|path| wrote(path)))
    }
}
