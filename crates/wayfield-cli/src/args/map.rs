//! How a map is read.

use std::path::Path;

use wayfield_gen::World;
use wayfield_io::LoadOptions;

/// The options of every command that reads a map.
#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub options: LoadOptions,
}

impl ReadArgs {
    pub fn load(&self, path: &Path) -> anyhow::Result<World> {
        Ok(wayfield_io::load(path, &self.options)?)
    }
}
