//! The generators: wandering paths beside a naive version, and cities against their targets.
//!
//! `generators [paths|cities|seeds]` runs one part.

use std::{hint::black_box, time::Instant};

use pathfinding::prelude::astar;
use peak_alloc::PeakAlloc;
use rand::Rng;
use wayfield::Cell;
use wayfield_bench::best_of_three;
use wayfield_gen::{
    City, Measures, Noise, Paths, Style,
    random::{Stream, stream},
};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

fn main() -> anyhow::Result<()> {
    let wants = |part: &str| std::env::args().nth(1).is_none_or(|chosen| chosen == part);
    if wants("paths") {
        rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(paths)?;
    }
    if wants("cities") {
        cities()?;
    }
    if wants("seeds") {
        seeds()?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (black_box(work()), began.elapsed().as_secs_f64() * 1e3)
}

fn paths() -> anyhow::Result<()> {
    println!(
        "| Size | Method | ms a path | Lead (target 8×) | Length ÷ distance | Turns per 100 cells |"
    );
    println!("|---|---|---|---|---|---|");
    for (side, count) in [(100, 1000), (512, 50), (1024, 16)] {
        let random = &mut stream(1, "naive", 0);
        let (naive, naive_ms) = timed(|| {
            std::iter::repeat_with(|| naive_path(side, random))
                .flatten()
                .take(count)
                .collect::<Vec<_>>()
        });
        let naive_ms = naive_ms / count as f64;
        println!("| {side}² | naive | {naive_ms:.3} | | {} |", shape(&naive));
        for noise in Noise::ALL {
            // Paths vary widely in cost, so ours, being quick, are drawn more often.
            let count = if noise == Noise::Smooth { 5 } else { count as u32 / 2 };
            let settings =
                Paths { width: side.into(), height: side.into(), count, noise, ..Paths::default() };
            let (paths, ms) =
                timed(|| (0..10).map(|seed| settings.trace(seed)).collect::<Result<Vec<_>, _>>());
            let (paths, ms) = (paths?.concat(), ms / f64::from(10 * count));
            println!(
                "| {side}² | {} | {ms:.3} | {:.1}× | {} |",
                noise.name(),
                naive_ms / ms,
                shape(&paths)
            );
        }
    }
    Ok(())
}

fn shape(paths: &[Vec<Cell>]) -> String {
    let stretch = |path: &Vec<Cell>| {
        let (dx, dy) = path[0].delta_to(path[path.len() - 1]);
        (path.len() - 1) as f64 / f64::from(dx.abs() + dy.abs())
    };
    let turns = |path: &Vec<Cell>| {
        let turns = path
            .windows(3)
            .filter(|three| three[0].delta_to(three[1]) != three[1].delta_to(three[2]));
        100.0 * turns.count() as f64 / path.len() as f64
    };
    let mean = |measure: &dyn Fn(&Vec<Cell>) -> f64| {
        paths.iter().map(measure).sum::<f64>() / paths.len() as f64
    };
    format!("{:.2} | {:.1}", mean(&stretch), mean(&turns))
}

/// The method as one would first write it.
fn naive_path(side: u16, random: &mut Stream) -> Option<Vec<Cell>> {
    let first = random.random_range(0..4);
    let [start, goal] = [first, (first + random.random_range(1..4)) % 4].map(|edge| {
        let along = random.random_range(0..side);
        Cell::from([(along, 0), (side - 1, along), (along, side - 1), (0, along)][edge])
    });
    let blocked: Vec<bool> =
        (0..usize::from(side).pow(2)).map(|_| random.random_bool(0.2)).collect();
    let is_open = |cell: &Cell| {
        cell.x < side
            && cell.y < side
            && (*cell == goal
                || !blocked[usize::from(cell.y) * usize::from(side) + usize::from(cell.x)])
    };
    let successors = |cell: &Cell| {
        let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
        around.into_iter().filter(is_open).map(|next| (next, 1))
    };
    let estimate = |cell: &Cell| {
        let noise = 1000.0 + 500.0 * random.sample::<f64, _>(rand_distr::StandardNormal);
        u32::from(cell.x.abs_diff(goal.x) + cell.y.abs_diff(goal.y)) + noise as u32
    };
    astar(&start, successors, estimate, |&cell| cell == goal)
        .map(|found| found.0)
        .filter(|_| start != goal)
}

fn cities() -> anyhow::Result<()> {
    println!(
        "\n| Style | 256² ms | 1024² ms (target 200) | 4096² ms | Times 1024² (target 20) | 4096² peak MB (target 1,000) |"
    );
    println!("|---|---|---|---|---|---|");
    for style in Style::ALL {
        let mean_ms = |side: usize, seeds: u32| {
            let city = City { width: side, height: side, style, ..City::default() };
            let generate_all =
                || (0..seeds).try_for_each(|seed| city.generate(seed.into()).map(drop));
            generate_all().map(|()| best_of_three(generate_all) * 1e3 / f64::from(seeds))
        };
        let (small, medium) = (mean_ms(256, 20)?, mean_ms(1024, 16)?);
        MEMORY.reset_peak_usage();
        let large = mean_ms(4096, 2)?;
        let (growth, peak) = (large / medium, MEMORY.peak_usage_as_mb());
        println!(
            "| {} | {small:.1} | {medium:.0} | {large:.0} | {growth:.1} | {peak:.0} |",
            style.name()
        );
    }
    Ok(())
}

/// The least and greatest of each measure over many seeds.
fn seeds() -> anyhow::Result<()> {
    const SEEDS: u64 = 200;
    println!(
        "\n| Style | Orientation order | Mean degree | Dead ends | Four-way | Circuity | Walkable | Seeds out of range |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for style in Style::ALL {
        let (mut ranges, mut misfits) = ([(f64::MAX, f64::MIN); 6], 0);
        for seed in 0..SEEDS {
            let world = City { style, ..City::default() }.generate(seed)?;
            let m = world.plan.as_ref().map(Measures::of).unwrap_or_default();
            let walkable = world.grid.walkable_count() as f64 / world.grid.cell_count() as f64;
            let values =
                [m.orientation_order, m.mean_degree, m.dead_ends, m.four_way, m.circuity, walkable];
            ranges =
                std::array::from_fn(|i| (ranges[i].0.min(values[i]), ranges[i].1.max(values[i])));
            misfits += u32::from(m.misfit(style) > 0.0);
        }
        let ranges = ranges.map(|(least, most)| format!("{least:.3}–{most:.3}")).join(" | ");
        println!("| {} | {ranges} | {misfits} of {SEEDS} |", style.name());
    }
    Ok(())
}
