//! The answer to a query as a line of JSON.

use std::io::Write;

use wayfield::{Cell, Outcome, Path};

use crate::trace::push_cell;

/// Appends `{"status", "cost", "cells", "waypoints"}` and a line end to `text`.
///
/// With no route the cost is `null` and the lists are empty.
pub fn push_answer_json(text: &mut Vec<u8>, outcome: Outcome, path: &Path) {
    // Written by hand, since a serializer would take longer than the search.
    let _ = match outcome {
        Outcome::Found => write!(text, r#"{{"status":"found","cost":{:?}"#, path.cost()),
        Outcome::Partial => write!(text, r#"{{"status":"partial","cost":{:?}"#, path.cost()),
        Outcome::Unreachable => write!(text, r#"{{"status":"unreachable","cost":null"#),
    };
    text.extend_from_slice(br#","cells":"#);
    push_cells(text, path.cells());
    text.extend_from_slice(br#","waypoints":"#);
    push_cells(text, path.waypoints());
    text.extend_from_slice(b"}\n");
}

fn push_cells(text: &mut Vec<u8>, cells: &[Cell]) {
    text.push(b'[');
    for &cell in cells {
        push_cell(text, cell, *b"[]");
    }
    text.pop_if(|last| *last == b',');
    text.push(b']');
}
