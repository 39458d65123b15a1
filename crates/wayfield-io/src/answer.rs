//! The answer to a query as JSON.

use std::io::Write;

use wayfield::{Cell, Itinerary, Outcome, Path, Stretch};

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
    push_summary(text, outcome, path.cost(), coordinates);
    push_lists(text, path.cells(), path.waypoints(), coordinates);
    text.extend_from_slice(b"}\n");
}

/// As [`push_answer_json`], for a route over floors. `"floors"` has the floor of each cell, and
/// `"links"` the place in `"cells"` from which each link is taken.
pub fn push_itinerary_json(
    text: &mut Vec<u8>,
    route: Option<&Itinerary>,
    coordinates: &Coordinates,
) {
    let (mut cells, mut waypoints, mut floors, mut links) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut is_at_stop = false;
    for Stretch { floor, path, link } in route.iter().flat_map(|route| route.stretches()) {
        cells.extend(path.cells().iter().skip(is_at_stop.into()));
        waypoints.extend(path.waypoints().iter().skip(is_at_stop.into()));
        floors.resize(cells.len(), *floor);
        links.extend(link.map(|_| cells.len().saturating_sub(1)));
        is_at_stop = link.is_none();
    }
    let outcome = route.map_or(Outcome::Unreachable, |route| {
        if route.is_partial() { Outcome::Partial } else { Outcome::Found }
    });
    text.push(b'{');
    push_summary(text, outcome, route.map_or(0.0, Itinerary::cost), coordinates);
    push_lists(text, &cells, &waypoints, coordinates);
    let _ = writeln!(text, r#","floors":{floors:?},"links":{links:?}}}"#);
}

fn push_lists(text: &mut Vec<u8>, cells: &[Cell], waypoints: &[Cell], coordinates: &Coordinates) {
    text.extend_from_slice(br#","cells":"#);
    push_cells(text, cells, coordinates);
    text.extend_from_slice(br#","waypoints":"#);
    push_cells(text, waypoints, coordinates);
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
    cost: f64,
    coordinates: &Coordinates,
) {
    let _ = write!(text, r#""status":"{}","cost":"#, status(outcome));
    let _ = match outcome {
        Outcome::Unreachable => write!(text, "null"),
        _ => write!(text, "{:?}", cost * coordinates.cell_size()),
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
