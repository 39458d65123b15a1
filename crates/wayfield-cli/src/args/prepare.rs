//! Whether and how a map is prepared.

use std::{
    io::Write,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use wayfield::{Finder, Index, IndexError, Preparation, Query};
use wayfield_io::{read_saved, write_atomically};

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
    pub index: Option<PathBuf>,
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

    /// Refuses a limit on an index that nothing would build.
    pub fn check_is_used(&self) -> anyhow::Result<()> {
        let is_used = self.memory_limit.is_none() || self.is_asked_for();
        ensure!(is_used, "--memory-limit needs --prepare or --index");
        Ok(())
    }

    /// Prepares each of `floors` for queries like `query`, and says what they got. They share the
    /// memory limit, and the file keeps the index of the first.
    pub fn apply(&self, floors: &mut [Finder], query: &Query) -> anyhow::Result<()> {
        if !query.uses_an_index() {
            note("not prepared: no index serves a named strategy, cut corners or options on turns");
            return Ok(());
        }
        let (mut limit, is_flat) = (self.memory_limit, floors.len() == 1);
        for (floor, finder) in floors.iter_mut().enumerate() {
            let preparation =
                limit.into_iter().fold(Preparation::like(query), Preparation::memory_limit);
            let file = self.index.as_deref().filter(|_| floor == 0);
            let loaded = file.map(|file| self.load(finder, file, &preparation)).transpose()?;
            let (index, how) = match loaded.flatten() {
                Some(index) => (index, "loaded"),
                None => (build(finder, &preparation, file)?, "prepared"),
            };
            limit = limit.map(|limit| limit.saturating_sub(index.bytes()));
            let place = if is_flat { String::new() } else { format!(" of floor {floor}") };
            let megabytes = index.bytes() as f64 / MEGABYTE;
            note(format_args!("{how} index{place}: {}, {megabytes:.1} MB", index.kind()));
        }
        Ok(())
    }

    fn load(
        &self,
        finder: &mut Finder,
        file: &Path,
        preparation: &Preparation,
    ) -> anyhow::Result<Option<Index>> {
        if !file.exists() {
            return Ok(None);
        }
        let bytes = read_saved(file)?;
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
}

fn build(
    finder: &mut Finder,
    preparation: &Preparation,
    file: Option<&Path>,
) -> anyhow::Result<Index> {
    wayfield_io::check_files(file, None::<&Path>)?;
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
    if let Some(file) = file {
        write_atomically(file, |out| out.write_all(&index.to_bytes()))?;
    }
    Ok(index)
}
