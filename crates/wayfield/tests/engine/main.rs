//! The engine's tests. Every strategy answers the same suite, against a plain Dijkstra.

mod allocation;
mod edits;
mod maps;
mod options;
mod oracle;
mod paths;
mod rules;
mod sight;

fn prepare_for(finder: &mut wayfield::Finder, query: &wayfield::Query) {
    finder.place_landmarks(query);
}
