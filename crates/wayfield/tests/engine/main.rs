//! The engine's tests. Every strategy answers the same suite, against a plain Dijkstra.

mod allocation;
mod edits;
mod maps;
mod oracle;
mod paths;
