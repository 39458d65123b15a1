//! `wayfield sweep`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use wayfield_io::Overlay;
use wayfield_sweep::{Results, Sweep, check_contact_sheet, save_contact_sheet, write_rows};

use super::Status;
use crate::{args::Outputs, note, wrote};

const EXAMPLES: &str = r#"A specification lists values for the options of [city], [paths] or [blocks], and of [route] and
[simulate] if those should run:

  # styles.toml
  seeds = { from = 1, to = 2 }
  [city]
  size = "200x200"
  style = ["grid", "organic", "suburb"]
  [route]
  moves = [8, 4]
  [simulate]
  bots = [20, 100]

Examples:
  wayfield sweep styles.toml -o results.csv -o sheet.png
  wayfield sweep styles.toml --row 7 -o seventh.map"#;

/// Run every combination of some options, a CSV row each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The specification, in TOML
    spec: PathBuf,
    /// The .csv of results, which is resumed if it exists, or a .png contact sheet; may repeat.
    /// With --row, a file for that row's world
    #[arg(short = 'o', long = "output", value_name = "FILE", required_unless_present = "row")]
    outputs: Vec<PathBuf>,
    /// Run only the row with this number or id, and print it
    #[arg(long, value_name = "ROW")]
    row: Option<String>,
    /// Discard the rows that the .csv already has
    #[arg(long, conflicts_with = "row")]
    restart: bool,
    /// Print the summary, or the one row, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        let sweep = Sweep::load(&self.spec)?;
        let outputs = Outputs { paths: self.outputs.clone() };
        match &self.row {
            Some(row) => self.run_one(&sweep, row, &outputs, out)?,
            None => self.run_all(&sweep, &outputs, out)?,
        }
        Ok(Status::Done)
    }

    fn run_one(
        &self,
        sweep: &Sweep,
        row: &str,
        outputs: &Outputs,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        // The map as a table would overwrite the results of the whole sweep.
        if let Some(table) = outputs.split_off("csv").0.first() {
            bail!(
                "{}: with --row, the row is printed and -o saves its world; use .map or a picture",
                table.display()
            );
        }
        outputs.check(Some(&self.spec))?;
        let index = row.parse::<usize>().map_or_else(
            |_| sweep.jobs().position(|job| job.id() == row),
            |number| number.checked_sub(1),
        );
        let found = index.and_then(|index| Some((index, sweep.job(index)?)));
        let (index, job) = found.with_context(|| {
            format!("this sweep has rows 1 to {}, and none is {row}", sweep.len())
        })?;
        if self.json {
            writeln!(out, "{}", json!(job.run()))?;
        } else {
            write_rows(sweep, &[(index, job.run())], &mut *out)?;
        }
        if !outputs.paths.is_empty() {
            outputs.save(&job.world().map_err(anyhow::Error::from_boxed)?, &Overlay::default())?;
        }
        Ok(())
    }

    fn run_all(&self, sweep: &Sweep, outputs: &Outputs, out: &mut dyn Write) -> anyhow::Result<()> {
        let (tables, others) = outputs.split_off("csv");
        let (sheets, unknown) = others.split_off("png");
        if let Some(path) = unknown.paths.first() {
            bail!("{}: the extension chooses the format, and must be .csv or .png", path.display());
        }
        if tables.is_empty() && (self.restart || self.json) {
            bail!("--restart and --json are about the results; add -o results.csv");
        }
        if tables.len() > 1 {
            bail!("a sweep has one .csv of results, not {}", tables.len());
        }
        wayfield_io::check_files(&outputs.paths, [&self.spec])?;
        sheets.iter().try_for_each(|sheet| check_contact_sheet(sweep, sheet))?;
        if let Some(table) = tables.first() {
            self.complete(sweep, Results::open(sweep, table, self.restart)?, out)?;
            wrote(table);
        }
        for sheet in &sheets {
            save_contact_sheet(sweep, sheet)?;
            wrote(sheet);
        }
        Ok(())
    }

    fn complete(
        &self,
        sweep: &Sweep,
        mut results: Results,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let (rows, resumed) = (sweep.len(), results.finished());
        if resumed > 0 {
            note(format_args!("resuming: {resumed} of {rows} rows are done"));
        }
        if results.others() > 0 {
            note(format_args!(
                "keeping {} rows of other combinations at the end",
                results.others()
            ));
        }
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rows, {eta} left")?;
        let bar = ProgressBar::new((rows - resumed) as u64).with_style(style);
        results.complete(|_| bar.inc(1))?;
        bar.finish_and_clear();
        let failed = results.failed();
        if self.json {
            writeln!(out, "{}", json!({"rows": rows, "resumed": resumed, "failed": failed}))?;
        } else {
            writeln!(out, "{rows} rows, {failed} with an error")?;
        }
        Ok(())
    }
}
