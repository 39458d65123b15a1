//! Whole jobs through each interface, from the map's file to the output, on small, large and hard maps.
//!
//! `interfaces [SHAPE...]` prints a table a shape. It runs the `wayfield` command that was built
//! beside it and, if `$PYTHON` names an interpreter with the package, `python/benches/jobs.py`.

mod jobs;
mod shapes;

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use wayfield_bench::Selection;

use jobs::{JOBS, Job};
use shapes::{Input, SHAPES, sides};

/// The best of three runs counts, but a job that takes longer than this runs once.
const LONG_MS: f64 = 200.0;
const PYTHON_JOBS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../python/benches/jobs.py");

fn main() -> Result<()> {
    // The maps are kept, since the viewer's benchmark opens them too.
    let (selection, folder) =
        (Selection::from_args(), env::current_exe()?.with_file_name("shapes"));
    fs::create_dir_all(&folder)?;
    if selection.wants("512") {
        print_single_routes(&folder)?;
    }
    for shape in SHAPES.into_iter().filter(|shape| selection.wants(shape)) {
        let inputs = sides(shape).iter().map(|&side| Input::save(shape, side, &folder));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let titles = sides(shape).iter().map(|side| format!(" {side}: Rust | command | Python |"));
        println!("| `{shape}`, ms |{}", String::from_iter(titles));
        println!("|---|{}", "--:|".repeat(3 * inputs.len()));
        for job in &JOBS {
            let times = inputs.iter().map(|input| times(job, input)).collect::<Result<String>>()?;
            println!("| {} |{times}", job.name);
        }
        println!();
    }
    Ok(())
}

fn print_single_routes(folder: &Path) -> Result<()> {
    let route = JOBS.iter().find(|job| job.name == "route").context("no such job")?;
    println!("| One `route` on 512² | ms from start to exit (15) |\n|---|--:|");
    for shape in SHAPES.into_iter().filter(|shape| sides(shape).len() > 1) {
        let input = Input::save(shape, 512, folder)?;
        println!("| {shape} | {:.1} |", best_ms(|| run_command(route, &input))?);
    }
    println!();
    Ok(())
}

/// Three cells of a row. A job that the map does not allow has dashes.
fn times(job: &Job, input: &Input) -> Result<String> {
    let Ok(rust) = best_ms(|| (job.run)(input)) else { return Ok(" – |".repeat(3)) };
    let times = [Some(rust), Some(best_ms(|| run_command(job, input))?), python_ms(job, input)?];
    let cell = |ms: Option<f64>| match ms {
        Some(ms) => format!(" {ms:.*} |", usize::from(ms < 10.0) + usize::from(ms < 1.0)),
        None => " |".into(),
    };
    Ok(times.map(cell).concat())
}

fn best_ms(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let began = Instant::now();
        work()?;
        best = best.min(began.elapsed().as_secs_f64() * 1e3);
        if best > LONG_MS {
            break;
        }
    }
    Ok(best)
}

fn run_command(job: &Job, input: &Input) -> Result<()> {
    let word = |word: &str| match word {
        "MAP" => input.map.display().to_string(),
        "QUERIES" => input.queries.display().to_string(),
        "START" => format!("{},{}", input.start.x, input.start.y),
        "GOAL" => format!("{},{}", input.goal.x, input.goal.y),
        _ => word.into(),
    };
    let program = env::current_exe()?.with_file_name("wayfield");
    let ran = Command::new(&program)
        .args(job.command.split(' ').map(word))
        .current_dir(input.map.with_file_name(""))
        .stdout(Stdio::null())
        .output()
        .with_context(|| format!("{}: build it with `cargo build --release`", program.display()))?;
    let message = String::from_utf8_lossy(&ran.stderr);
    ensure!(matches!(ran.status.code(), Some(0 | 1)), "{}: {message}", job.command);
    Ok(())
}

fn python_ms(job: &Job, input: &Input) -> Result<Option<f64>> {
    let Some(python) = env::var_os("PYTHON") else { return Ok(None) };
    let ran = Command::new(python).args([PYTHON_JOBS, job.name]).arg(&input.map).output()?;
    ensure!(ran.status.success(), "{}: {}", job.name, String::from_utf8_lossy(&ran.stderr));
    Ok(Some(String::from_utf8(ran.stdout)?.trim().parse()?))
}
