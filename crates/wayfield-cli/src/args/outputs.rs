//! Where a map or its picture goes.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use wayfield_gen::World;
use wayfield_io::{Dropped, Overlay, Terminal};

use crate::note;

#[derive(Default, clap::Args)]
pub struct Outputs {
    /// A file to write, in the format of its extension, such as .map, .png or .svg; may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl Outputs {
    /// Refuses a bad name before any work is done or any file is written.
    pub fn check(&self) -> anyhow::Result<()> {
        Ok(self.paths.iter().try_for_each(wayfield_io::check_output)?)
    }

    /// The paths with `extension`, which the command writes itself, and the rest.
    pub fn split_off(&self, extension: &str) -> (Vec<PathBuf>, Self) {
        let has_it = |path: &PathBuf| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        let (chosen, paths) = self.paths.iter().cloned().partition(has_it);
        (chosen, Self { paths })
    }

    /// The first path that is no picture, and so would hold the map but no route.
    pub fn find_non_picture(&self) -> Option<PathBuf> {
        self.split_off("png").1.split_off("svg").1.paths.into_iter().next()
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
            let (dropped, path) = (write(path)?, path.display());
            if dropped.is_empty() {
                note(format_args!("wrote {path}"));
            } else {
                note(format_args!("wrote {path}, without: {dropped} (a .wayfield file holds all)"));
            }
        }
        Ok(())
    }

    /// Refuses to write over `input`, which may hold more than was read from it.
    pub fn spare(&self, input: &Path) -> anyhow::Result<()> {
        Ok(self.paths.iter().try_for_each(|path| wayfield_io::check_spares(path, input))?)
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
