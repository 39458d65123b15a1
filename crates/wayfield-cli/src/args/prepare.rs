//! Whether and how a map is prepared.

use std::{
    fs,
    io::{ErrorKind, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use wayfield::{Finder, Index, IndexError, Preparation, Query};
use wayfield_io::write_atomically;

use crate::note;

const MEGABYTE: f64 = 1e6;

#[derive(clap::Args)]
#[command(next_help_heading = "Preparing")]
pub struct PrepareArgs {
    /// Build an index first: a second or so now, microseconds a query
    #[arg(long)]
    prepare: bool,
    /// Prepare, and keep the index in this file: it is read if it fits the map, else made anew
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// The most megabytes that the index may take [default: 60 bytes a cell]
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    memory_limit: Option<usize>,
}

fn parse_megabytes(text: &str) -> Result<usize, &'static str> {
    let megabytes = text.parse().ok().filter(|&megabytes: &f64| megabytes >= 0.0);
    megabytes
        .map(|megabytes| (megabytes * MEGABYTE) as usize)
        .ok_or("expected a number of megabytes, 0 or more")
}

impl PrepareArgs {
    pub fn is_asked_for(&self) -> bool {
        self.prepare || self.index.is_some()
    }

    /// Prepares `finder` for queries like `query`, and says what it got.
    pub fn apply(&self, finder: &mut Finder, query: &Query) -> anyhow::Result<()> {
        let preparation = Preparation::like(query);
        let preparation =
            self.memory_limit.into_iter().fold(preparation, Preparation::memory_limit);
        let loaded =
            self.index.as_deref().map(|file| self.load(finder, file, &preparation)).transpose()?;
        let (index, how) = match loaded.flatten() {
            Some(index) => (index, "loaded"),
            None => (self.build(finder, &preparation)?, "prepared"),
        };
        let megabytes = index.bytes() as f64 / MEGABYTE;
        note(format_args!("{how} index: {}, {megabytes:.1} MB", index.kind()));
        Ok(())
    }

    fn load(
        &self,
        finder: &mut Finder,
        file: &Path,
        preparation: &Preparation,
    ) -> anyhow::Result<Option<Index>> {
        let bytes = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| file.display().to_string())?,
        };
        let refusal = match finder.load_index(&bytes, preparation) {
            Ok(index) if self.memory_limit.is_none_or(|limit| index.bytes() <= limit) => {
                return Ok(Some(index));
            }
            Ok(_) => "the index is past the memory limit".into(),
            Err(error @ IndexError::NotAnIndex) if !bytes.is_empty() => {
                anyhow::bail!("{}: {error}, so it is left as it is", file.display())
            }
            Err(error) => error.to_string(),
        };
        note(format_args!("{}: {refusal}; making a new one", file.display()));
        Ok(None)
    }

    fn build(&self, finder: &mut Finder, preparation: &Preparation) -> anyhow::Result<Index> {
        let bar = ProgressBar::new(100)
            .with_style(ProgressStyle::with_template("preparing {wide_bar} {percent}%")?);
        let index = finder.build_index(preparation, |share| {
            let percent = (share * 100.0) as u64;
            if percent > bar.position() {
                bar.set_position(percent);
            }
            ControlFlow::Continue(())
        })?;
        bar.finish_and_clear();
        finder.install(&index)?;
        if let Some(file) = &self.index {
            write_atomically(file, |out| out.write_all(&index.to_bytes()))?;
        }
        Ok(index)
    }
}
