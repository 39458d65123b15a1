//! The answer to a query as JSON.

use std::io::Write;

use wayfield::{Cell, Outcome, Path};

use crate::Coordinates;

/// Appends `{"status", "cost", "cells", "waypoints"}` and a line end to `text`.
///
/// With no route the cost is `null` and the lists are empty. In metres, the cost is in metres
/// too, and `"units"` says so.
pub fn push_answer_json(
    text: &mut Vec<u8>,
    outcome: Outcome,
    path: &Path,
    coordinates: &Coordinates,
) {
    // Written by hand, since a serializer would take longer than the search.
    text.push(b'{');
    push_summary(text, outcome, path, coordinates);
    text.extend_from_slice(br#","cells":"#);
    push_cells(text, path.cells(), coordinates);
    text.extend_from_slice(br#","waypoints":"#);
    push_cells(text, path.waypoints(), coordinates);
    text.extend_from_slice(b"}\n");
}

pub(crate) fn status(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Found => "found",
        Outcome::Partial => "partial",
        Outcome::Unreachable => "unreachable",
    }
}

/// Appends the members `"status"` and `"cost"`.
pub(crate) fn push_summary(
    text: &mut Vec<u8>,
    outcome: Outcome,
    path: &Path,
    coordinates: &Coordinates,
) {
    let _ = write!(text, r#""status":"{}","cost":"#, status(outcome));
    let _ = match outcome {
        Outcome::Unreachable => write!(text, "null"),
        _ => write!(text, "{:?}", path.cost() * coordinates.cell_size()),
    };
    if coordinates.is_metric() {
        text.extend_from_slice(br#","units":"metres""#);
    }
}

fn push_cells(text: &mut Vec<u8>, cells: &[Cell], coordinates: &Coordinates) {
    text.push(b'[');
    for &cell in cells {
        coordinates.push_item(text, cell, *b"[]");
    }
    text.pop_if(|last| *last == b',');
    text.push(b']');
}
