//! Where a map or its picture goes.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use wayfield_gen::World;
use wayfield_io::{Dropped, Overlay, Terminal};

use crate::{note, wrote};

#[derive(Default, clap::Args)]
pub struct Outputs {
    /// A file to write, in the format of its extension, such as .map, .png or .svg; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

impl Outputs {
    /// Refuses a bad name before any work is done or any file is written.
    pub fn check(&self, input: Option<&Path>) -> Result<(), wayfield_io::Error> {
        wayfield_io::check_files(&self.paths, input)?;
        self.paths.iter().try_for_each(wayfield_io::check_format)
    }

    /// The paths with `extension`, which the command writes itself, and the rest.
    pub fn split_off(&self, extension: &str) -> (Vec<PathBuf>, Self) {
        let has_it = |path: &PathBuf| has_extension(path, &[extension]);
        let (chosen, paths) = self.paths.iter().cloned().partition(has_it);
        (chosen, Self { paths })
    }

    pub fn save(&self, world: &World, overlay: &Overlay) -> anyhow::Result<()> {
        self.write_each(|path| wayfield_io::save(path, world, overlay))
    }

    /// Writes each file with `write`, and tells what it could not hold.
    pub fn write_each(
        &self,
        write: impl Fn(&Path) -> Result<Dropped, wayfield_io::Error>,
    ) -> anyhow::Result<()> {
        for path in &self.paths {
            let dropped = write(path)?;
            if dropped.is_empty() {
                wrote(path);
            } else {
                let path = path.display();
                note(format_args!("wrote {path}, without: {dropped} (a .wayfield file holds all)"));
            }
        }
        Ok(())
    }

    /// With no file to write, draws the map as text if it is small.
    pub fn preview(&self, world: &World, overlay: &Overlay, out: &mut dyn Write) -> io::Result<()> {
        if !self.paths.is_empty() {
            return Ok(());
        }
        let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let has_color = wants_color && io::stdout().is_terminal();
        let style = if has_color { Terminal::Color } else { Terminal::Plain };
        match style.draw(world, overlay) {
            Some(text) => out.write_all(text.as_bytes())?,
            None => note("the map is too large to draw here; add -o picture.png to see it"),
        }
        Ok(())
    }
}
