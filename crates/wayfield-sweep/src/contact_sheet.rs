//! A contact sheet of the worlds of a sweep.

use std::path::Path;

use serde_json::Value;
use wayfield_io::ContactSheet;

use crate::{Job, Sweep, SweepError, section::Settings};

/// Tells, before any long work, whether [`save_contact_sheet`] can draw `sweep` to `path`.
pub fn check_contact_sheet(sweep: &Sweep, path: impl AsRef<Path>) -> Result<(), SweepError> {
    ContactSheet::create(path, sweep.world_count()).map(drop).map_err(Into::into)
}

/// Draws each world of `sweep` into one PNG, above its row and the settings that set it apart.
///
/// ```
/// let sweep = "[blocks]\nwalls = [0.1, 0.3]".parse()?;
/// let folder = tempfile::tempdir()?;
/// wayfield_sweep::save_contact_sheet(&sweep, folder.path().join("sheet.png"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_contact_sheet(sweep: &Sweep, path: impl AsRef<Path>) -> Result<(), SweepError> {
    let sheet = ContactSheet::create(path, sweep.world_count())?;
    let rows = sweep.rows_per_world();
    Ok(sheet.draw(|tile| {
        let job = sweep.job(tile * rows).expect("each world has a row");
        let (first, last) = (tile * rows + 1, (tile + 1) * rows);
        let numbers =
            if rows == 1 { format!("row {first}") } else { format!("rows {first}-{last}") };
        let mut caption = format!(
            "{numbers}: {}, seed {}{}",
            job.generator.name(),
            job.seed,
            varied(sweep, &job)
        );
        let world = job.world().inspect_err(|error| caption += &format!(": {error}")).ok();
        (world, caption)
    })?)
}

fn varied(sweep: &Sweep, job: &Job) -> String {
    let axes = sweep.sections[&job.generator].iter().filter(|axis| axis.len() > 1);
    let describe = |key: &String| match &job.world[key] {
        Value::String(text) => format!(", {text}"),
        value => format!(", {key} {value}"),
    };
    let size = format!(", {}x{}", job.world["width"], job.world["height"]);
    let keys = |axis: &Vec<Settings>| {
        if axis[0].len() == 2 { size.clone() } else { axis[0].keys().map(describe).collect() }
    };
    axes.map(keys).collect()
}
