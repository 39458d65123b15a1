//! Sweeps, through the public interface.

mod results;
mod specs;

use wayfield_sweep::Sweep;

/// Eight rows, of which the last four fail: no share of walls is 2.
const SPEC: &str = r#"
    seeds = [1, 2]
    [blocks]
    size = "24x16"
    walls = [0.25, 2]
    [route]
    queries = 10
    moves = [8, 4]
    [simulate]
    bots = 5
    ticks = 40
"#;

fn sweep(spec: &str) -> Sweep {
    spec.parse().unwrap()
}
