//! Answers as text for people.

use std::io::{self, Write};

use wayfield::{Itinerary, Outcome, Path, Query, Spot};
use wayfield_io::{Answer, Coordinates};

/// Appends the one line that sums up an answer.
pub fn push_line(text: &mut Vec<u8>, query: &Query, answer: &Answer, coordinates: &Coordinates) {
    let [start, goal] = [query.start(), answer.goal(query)].map(|cell| coordinates.position(cell));
    let unit = if coordinates.is_metric() { " m" } else { "" };
    let cost = answer.cost() * coordinates.cell_size();
    let _ = write!(text, "{start} to {goal}: ");
    let _ = match (answer.outcome(), answer.end().map(|cell| coordinates.position(cell))) {
        (Outcome::Found, _) => {
            writeln!(text, "cost {cost:.3}{unit}, {} cells", answer.cell_count())
        }
        (Outcome::Partial, Some(closest)) => {
            writeln!(text, "no route; the closest is {closest}, at cost {cost:.3}{unit}")
        }
        _ => writeln!(text, "no route"),
    };
}

/// Writes the waypoints, and over floors the links between them.
pub fn write_way(
    out: &mut dyn Write,
    answer: &Answer,
    coordinates: &Coordinates,
) -> io::Result<()> {
    match answer {
        Answer::Flat(Outcome::Unreachable, _) | Answer::OverFloors(None) => Ok(()),
        Answer::Flat(_, path) => writeln!(out, "waypoints: {}", waypoints(path, coordinates)),
        Answer::OverFloors(Some(route)) => write_stretches(out, route, coordinates),
    }
}

fn waypoints(path: &Path, coordinates: &Coordinates) -> String {
    let name = |&cell| coordinates.position(cell).to_string();
    path.waypoints().iter().map(name).collect::<Vec<_>>().join(" ")
}

fn write_stretches(
    out: &mut dyn Write,
    route: &Itinerary,
    coordinates: &Coordinates,
) -> io::Result<()> {
    let (mut ride, stretches) = (0.0, route.stretches());
    let is_shown = |place: usize| {
        place == 0 || place + 1 >= stretches.len() || stretches[place].path.cost() > 0.0
    };
    for (place, stretch) in stretches.iter().enumerate() {
        if is_shown(place) {
            writeln!(out, "floor {}: {}", stretch.floor, waypoints(&stretch.path, coordinates))?;
        }
        // The storeys that a lift passes make one line.
        ride += stretch.link.map_or(0.0, |link| link.cost * coordinates.cell_size());
        let arrival = stretch.link.map(|link| link.to).filter(|_| is_shown(place + 1));
        if let Some(Spot { floor, cell }) = arrival {
            let (position, cost) = (coordinates.position(cell), std::mem::take(&mut ride));
            writeln!(out, "link to {position} on floor {floor}, cost {cost:.3}")?;
        }
    }
    Ok(())
}
