//! Crowds against their targets: one-off plans beside lacam0's figures, and endless runs beside
//! free flow and unguided PIBT.
//!
//! `crowds [WORD...]` runs the rows whose name holds one of the words: `plan`, `improve`, `paris`,
//! `city-2048-time`, `city-4096-time`, `city-2048-free`, `steady`. Memory is the peak of the heap, the map included.

mod unguided;

use std::time::{Duration, Instant};

use anyhow::Result;
use peak_alloc::PeakAlloc;
use wayfield::{Cell, Finder, Grid, Moves};
use wayfield_bench::Selection;
use wayfield_gen::City;
use wayfield_sim::{Collisions, Plan, Planner, Settings, Simulation};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const PARIS: &str = "Paris_1_256";
const TICKS: u64 = 2000;

/// The map, the bots, and lacam0's milliseconds, megabytes and sum of costs.
const LACAM: [(&str, usize, f64, f64, f64); 4] = [
    ("random-32-32-10", 400, 8.0, 6.0, 16_993.0),
    (PARIS, 1000, 740.0, 212.0, 241_249.0),
    (PARIS, 10_000, 9000.0, 2067.0, 5_423_337.0),
    ("warehouse-20-40-10-2-2", 10_000, 5500.0, 1639.0, 3_730_055.0),
];

fn main() -> Result<()> {
    let selection = Selection::from_args();
    if selection.wants("plan") {
        plans(&selection)?;
    }
    if selection.wants("improve") {
        improvement(&selection)?;
    }
    if selection.wants("paris") {
        paris(&instance(&selection, PARIS, 0)?.0)?;
    }
    for (side, bots) in [(2048, 100_000), (4096, 1_000_000)] {
        if selection.wants(&format!("city-{side}-time")) {
            city_time(side, bots)?;
        }
    }
    if selection.wants("city-2048-free") {
        let (free, _) =
            run(&city(2048)?, 100_000, Settings::seeded(1).collisions(Collisions::Off))?;
        println!("city-2048 with collisions off: {} goals\n", free.goals_reached());
    }
    if selection.wants("steady") {
        steady()?;
    }
    Ok(())
}

fn instance(selection: &Selection, name: &str, bots: usize) -> Result<(Grid, Vec<(Cell, Cell)>)> {
    let case = selection.reference("crowds", name)?;
    Ok((case.grid, case.trips[..bots].iter().map(|trip| (trip.start, trip.goal)).collect()))
}

fn city(side: usize) -> Result<Grid> {
    Ok(City { width: side, height: side, ..City::default() }.generate(1)?.grid)
}

fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}

fn first_plan(grid: &Grid, trips: &[(Cell, Cell)], seed: u64) -> Result<(Plan, f64)> {
    let began = Instant::now();
    let finder = Finder::new(grid.clone());
    let plan = Planner::new(&finder).moves(Moves::Four).seed(seed).solve(trips, || true)??;
    Ok((plan, began.elapsed().as_secs_f64() * 1e3))
}

fn plans(selection: &Selection) -> Result<()> {
    println!(
        "| Map | Bots | ms | Lead | MB | Share of lacam0's | Sum of costs | Share of lacam0's |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, bots, peer_ms, peer_mb, peer_cost) in LACAM {
        let (grid, trips) = instance(selection, name, bots)?;
        MEMORY.reset_peak_usage();
        let (plan, mut ms) = first_plan(&grid, &trips, 0)?;
        let (mb, cost) = (megabytes(MEMORY.peak_usage()), plan.sum_of_costs());
        for _ in 0..2 {
            ms = ms.min(first_plan(&grid, &trips, 0)?.1);
        }
        let (lead, memory, share) = (peer_ms / ms, mb / peer_mb, cost / peer_cost);
        println!(
            "| {name} | {bots} | {ms:.1} | {lead:.1}× | {mb:.1} | {memory:.3} | {cost} | {share:.2} |"
        );
    }
    println!();
    Ok(())
}

fn improvement(selection: &Selection) -> Result<()> {
    let (grid, trips) = instance(selection, PARIS, 1000)?;
    let (mut plan, _) = first_plan(&grid, &trips, 0)?;
    let finder = Finder::new(grid);
    let (planner, began) = (Planner::new(&finder).moves(Moves::Four), Instant::now());
    planner.improve(&mut plan, || began.elapsed() < Duration::from_secs(10));
    let ratio = plan.sum_of_costs() / planner.lower_bound(&plan);
    println!(
        "{PARIS}, 1000 bots, improved for 10 s: {ratio:.4} of the lower bound (target 1.08)\n"
    );
    Ok(())
}

fn populated(grid: &Grid, bots: usize, settings: Settings) -> Result<Simulation> {
    let mut sim = Simulation::new(grid.clone(), settings);
    (0..bots).try_for_each(|_| sim.spawn_anywhere().map(drop))?;
    Ok(sim)
}

/// The milliseconds of each of the next `ticks` ticks.
fn tick_times(sim: &mut Simulation, ticks: u64) -> Vec<f64> {
    let time = |_| {
        let began = Instant::now();
        sim.step();
        began.elapsed().as_secs_f64() * 1e3
    };
    (0..ticks).map(time).collect()
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn run(grid: &Grid, bots: usize, settings: Settings) -> Result<(Simulation, Vec<f64>)> {
    let mut sim = populated(grid, bots, settings)?;
    let times = tick_times(&mut sim, TICKS);
    Ok((sim, times))
}

fn paris(grid: &Grid) -> Result<()> {
    println!("| Bots | Goals | ms a tick | Collisions off | Share | Unguided PIBT | Lead |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    let settings = Settings::seeded(1).moves(Moves::Four);
    for bots in [1000, 10_000] {
        let (crowd, times) = run(grid, bots, settings.clone())?;
        let free = run(grid, bots, settings.clone().collisions(Collisions::Off))?.0.goals_reached();
        let starts = populated(grid, bots, settings.clone())?;
        let unguided = unguided::goals_reached(grid, starts.positions(), TICKS);
        let (goals, ms) = (crowd.goals_reached(), mean(&times));
        let (share, lead) = (100.0 * goals as f64 / free as f64, goals as f64 / unguided as f64);
        println!("| {bots} | {goals} | {ms:.2} | {free} | {share:.1}% | {unguided} | {lead:.2}× |");
    }
    println!();
    Ok(())
}

fn city_time(side: usize, bots: usize) -> Result<()> {
    let grid = city(side)?;
    MEMORY.reset_peak_usage();
    let began = Instant::now();
    let mut sim = populated(&grid, bots, Settings::seeded(1))?;
    println!("city-{side}, {bots} bots, set up in {:.1} s\n", began.elapsed().as_secs_f64());
    println!("| Ticks | Mean ms | Median ms | 99th percentile | First tick | Peak MB | Goals |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    let mut times = Vec::new();
    while sim.ticks() < TICKS {
        times.extend(tick_times(&mut sim, TICKS / 8));
        let mut sorted = times.clone();
        sorted.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|percent| sorted[sorted.len() * percent / 100]);
        let (mean, first, mb) = (mean(&times), times[0], megabytes(MEMORY.peak_usage()));
        let (ticks, goals) = (sim.ticks(), sim.goals_reached());
        println!(
            "| {ticks} | {mean:.1} | {median:.1} | {slow:.1} | {first:.0} | {mb:.0} | {goals} |"
        );
    }
    println!();
    Ok(())
}

/// A long run, whose memory and throughput should not drift.
fn steady() -> Result<()> {
    println!("| Ticks | Goals in the last 10,000 | ms a tick | MB | Longest trip |");
    println!("|--:|--:|--:|--:|--:|");
    let mut sim = populated(&city(256)?, 2000, Settings::seeded(1))?;
    while sim.ticks() < 100_000 {
        sim.reset_statistics();
        let ms = mean(&tick_times(&mut sim, 10_000));
        let (mb, longest) = (megabytes(MEMORY.current_usage()), sim.statistics().longest_trip());
        println!("| {} | {} | {ms:.3} | {mb:.2} | {longest} |", sim.ticks(), sim.goals_reached());
    }
    Ok(())
}
