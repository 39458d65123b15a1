//! The engine's tests. Every strategy answers the same suite, against a plain Dijkstra.

mod allocation;
mod edits;
mod floors;
mod maps;
mod options;
mod oracle;
mod paths;
mod prepared;
mod requests;
mod rules;
mod sight;

fn prepare_for(finder: &mut wayfield::Finder, query: &wayfield::Query) {
    finder.prepare_with(&wayfield::Preparation::like(query).memory_limit(1 << 24));
}
