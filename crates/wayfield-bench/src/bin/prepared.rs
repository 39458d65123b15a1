//! The prepared tier beside the live tier and the record holders. Name `4096` for the large worlds,
//! and set `CHART` to a file for a chart.

use std::{env, fs, time::Instant};

use anyhow::Result;
use peak_alloc::PeakAlloc;
use wayfield::{Cell, Finder, Moves, Preparation, Query, Scratch};
use wayfield_bench::{Case, Selection, bar_chart, best_of_three, mean_us, query_us};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

/// How many queries the live tier takes, and the side of the distance table.
const FEW: usize = 200;

fn main() -> Result<()> {
    let selection = Selection::from_args();
    let mut cases = selection.cases()?;
    if env::args().any(|word| word.contains("4096")) {
        cases.extend(selection.generated_cases(4096, 60)?);
    }
    println!(
        "| Map | Index | Query µs | Lead over peer (target 2×) | Over live | Waypoints µs | Distance µs | In a table µs | Four-way µs | Prepare s | Load ms | Bytes a cell (64) | Peak MB |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut bars = Vec::new();
    for case in &cases {
        bars.extend(print_row(case)?.map(|times| (case.name.as_str(), times)));
    }
    if let Some(file) = env::var_os("CHART") {
        fs::write(file, bar_chart("One path on a prepared map (shorter is faster)", &bars))?;
    }
    Ok(())
}

/// Returns the peer's time and ours, if the peer's is known.
fn print_row(case: &Case) -> Result<Option<[f64; 2]>> {
    let (queries, mut finder) = (case.queries(Moves::Eight), Finder::new(case.grid.clone()));
    let few = &queries[..FEW.min(queries.len())];
    let live_us = query_us(&finder, few);

    MEMORY.reset_peak_usage();
    let before_mb = MEMORY.current_usage_as_mb();
    let began = Instant::now();
    let index = finder.prepare();
    let (seconds, peak_mb) = (began.elapsed().as_secs_f64(), MEMORY.peak_usage_as_mb() - before_mb);
    let (kind, saved) = (index.kind(), index.to_bytes());
    let load_ms = best_of_three(|| finder.load_index(&saved, &Preparation::default())) * 1e3;
    case.check(&finder)?;

    let ours = query_us(&finder, &queries);
    let peer_us = case.peer()?.map(|peer| peer.prepared);
    let lead = peer_us.map_or(String::new(), |peer_us| format!("{:.1}×", peer_us / ours));
    let over_live = live_us / query_us(&finder, few);
    let waypoints_us =
        query_us(&finder, &queries.iter().cloned().map(Query::waypoints_only).collect::<Vec<_>>());
    let mut scratch = Scratch::default();
    let distance_us = mean_us(&queries, |query| finder.distance_with(&mut scratch, query));
    let table_us = time_table(&finder, few, distance_us)?;
    let bytes = finder.index_bytes() as f64 / case.grid.cell_count() as f64;

    let mut finder = Finder::new(case.grid.clone());
    finder.prepare_with(&Preparation::default().moves(Moves::Four));
    let four_way_us = query_us(&finder, &case.queries(Moves::Four));
    println!(
        "| {} | {kind} | {ours:.2} | {lead} | {over_live:.1}× | {waypoints_us:.2} | {distance_us:.2} | {table_us:.2} | {four_way_us:.2} | {seconds:.2} | {load_ms:.1} | {bytes:.0} | {peak_mb:.0} |",
        case.name
    );
    Ok(peer_us.map(|peer_us| [peer_us, ours]))
}

/// The time for each pair in a table of distances, on one thread, in at most about a second.
fn time_table(finder: &Finder, queries: &[Query], distance_us: f64) -> Result<f64> {
    let side = ((3e5 / distance_us).sqrt() as usize).clamp(2, queries.len());
    let (starts, goals): (Vec<Cell>, Vec<Cell>) =
        queries[..side].iter().map(|query| (query.start(), query.goal())).unzip();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let seconds = one_thread
        .install(|| best_of_three(|| finder.distance_table(&starts, &goals, &queries[0])));
    Ok(seconds * 1e6 / (side * side) as f64)
}
