//! Where a map or its picture goes.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use wayfield_gen::World;
use wayfield_io::{Overlay, Terminal};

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

    pub fn save(&self, world: &World, overlay: &Overlay) -> anyhow::Result<()> {
        for path in &self.paths {
            wayfield_io::save(path, world, overlay)?;
            note(format_args!("wrote {}", path.display()));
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
