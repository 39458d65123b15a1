//! The live tier beside the `pathfinding` crate and the peers: queries, set-up, edits and batches.

use anyhow::Result;
use peak_alloc::PeakAlloc;
use rand::Rng;
use wayfield::{Cell, Finder, Moves, Path, Query, Scratch};
use wayfield_bench::{Case, Peer, Selection, baseline, best_of_three, mean_us, query_us};
use wayfield_gen::random::stream;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

/// How many queries the slower measures take.
const FEW: usize = 400;

fn main() -> Result<()> {
    let cases = Selection::from_args().cases()?;
    println!(
        "| Map | Wayfield µs | `pathfinding` µs | Lead over live peer (target 2×) | Over JPS+ (1×) | Four-way µs | Over `pathfinding` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    cases.iter().try_for_each(print_queries)?;
    println!(
        "\n| Map | Set-up ms per million cells (30) | Bytes a cell (32) | New finder and one query, µs | Edit µs | Edit and query µs | `find_many` gain (1.8×) |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    cases.iter().for_each(print_upkeep);
    Ok(())
}

fn print_queries(case: &Case) -> Result<()> {
    let (finder, sample) = (Finder::new(case.grid.clone()), baseline::sample(&case.trips));
    case.check(&finder)?;
    let ours = query_us(&finder, &case.queries(Moves::Eight));
    let (theirs, peer) = (baseline::time(&case.grid, &sample, Moves::Eight), case.peer()?);
    let lead = |time: fn(Peer) -> f64| {
        peer.map_or(String::new(), |peer| format!("{:.1}×", time(peer) / ours))
    };
    let four_way: Vec<_> =
        sample.iter().map(|trip| Query::new(trip.start, trip.goal).moves(Moves::Four)).collect();
    let (ours_four, theirs_four) =
        (query_us(&finder, &four_way), baseline::time(&case.grid, &sample, Moves::Four));
    println!(
        "| {} | {ours:.1} | {theirs:.0} | {} | {} | {ours_four:.1} | {:.1}× |",
        case.name,
        lead(|peer| peer.live),
        lead(|peer| peer.jps_plus),
        theirs_four / ours_four
    );
    Ok(())
}

fn print_upkeep(case: &Case) {
    let (queries, cells) = (case.queries(Moves::Eight), case.grid.cell_count() as f64);
    let few = &queries[..FEW.min(queries.len())];
    let warm_finder = || {
        let finder = Finder::new(case.grid.clone());
        finder.warm_up(Moves::Eight);
        finder
    };
    let setup_ms = best_of_three(warm_finder) * 1e3;
    let once_us = mean_us(&few[..50], |query| Finder::new(case.grid.clone()).query(query));

    MEMORY.reset_peak_usage();
    let before = MEMORY.current_usage();
    let mut finder = warm_finder();
    few.iter().for_each(|query| drop(finder.query(query)));
    let bytes = (MEMORY.peak_usage() - before) as f64;

    let gain = gain_from_threads(&finder, &queries, 1e5 / query_us(&finder, few));
    let (edit_us, edit_and_query_us) =
        (time_edits(&mut finder, few, false), time_edits(&mut finder, few, true));
    println!(
        "| {} | {:.1} | {:.1} | {once_us:.0} | {edit_us:.1} | {edit_and_query_us:.1} | {gain:.2}× |",
        case.name,
        setup_ms * 1e6 / cells,
        bytes / cells
    );
}

/// How much faster a batch of `count` queries is on all threads than on one.
fn gain_from_threads(finder: &Finder, queries: &[Query], count: f64) -> f64 {
    let batch: Vec<Query> = queries.iter().cycle().take(count as usize).cloned().collect();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread");
    one_thread.install(|| best_of_three(|| finder.find_many(&batch)))
        / best_of_three(|| finder.find_many(&batch))
}

/// The mean time to toggle a random cell, or to toggle it back, and to ask a query after that.
fn time_edits(finder: &mut Finder, queries: &[Query], also_ask: bool) -> f64 {
    let (mut scratch, mut path, mut random) =
        (Scratch::default(), Path::default(), stream(1, "edits", 0));
    let (width, height) = (finder.grid().width(), finder.grid().height());
    let pairs: Vec<&[Query]> = queries.chunks_exact(2).collect();
    let pair_us = mean_us(&pairs, |pair| {
        let cell = Cell::new(random.random_range(0..width), random.random_range(0..height));
        for query in *pair {
            let toggled = !finder.grid().is_walkable(cell);
            finder.edit(|map| map.set_walkable(cell, toggled)).expect("the cell is on the map");
            if also_ask {
                // Walling one of its ends makes a query an error, which is as good an answer.
                let _ = finder.find_with(&mut scratch, query, &mut path);
            }
        }
    });
    pair_us / 2.0
}
