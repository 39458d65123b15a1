//! What the benchmarks in `src/bin` share: maps with queries, timing, and the baseline.
//!
//! Each prints Markdown tables. Run one with `cargo run --release -p wayfield-bench --bin NAME`.

pub mod baseline;
mod cases;
mod chart;
mod timing;

pub use cases::{Case, Peer, Selection};
pub use chart::bar_chart;
pub use timing::{best_of_three, mean_us, query_us};
