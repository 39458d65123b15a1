//! `wayfield route`, on a world with floors or links.

use std::io::Write;

use wayfield::{Floors, Itinerary, Query, Spot};
use wayfield_gen::World;
use wayfield_io::{Coordinates, Overlay, Route, push_itinerary_json, write_atomically};

use crate::{args::Outputs, note};

/// Writes the answers to `queries` and their files. Returns whether each has a route.
pub fn answer(
    (world, floors, coordinates): (&World, &Floors, &Coordinates),
    queries: &[Query],
    is_batch: bool,
    outputs: &Outputs,
    wants_json: bool,
    out: &mut dyn Write,
) -> anyhow::Result<bool> {
    let (mut json, mut text, mut overlay, mut has_routes) =
        (Vec::new(), Vec::new(), Overlay::default(), true);
    let (line_files, others) = outputs.split_off("jsonl");
    let (json_files, pictures) = others.split_off("json");
    if let Some(path) = pictures.find_non_picture() {
        anyhow::bail!(
            "{}: a route over floors and links is written as .json, .jsonl, .png or .svg",
            path.display()
        );
    }
    for query in queries {
        let route = floors.query(query)?;
        push_itinerary_json(&mut json, route.as_ref(), coordinates);
        describe(&mut text, route.as_ref(), coordinates)?;
        let walks =
            route.iter().flat_map(Itinerary::stretches).map(|stretch| stretch.path.waypoints());
        let walk = |points: &[_]| Route {
            start: points[0],
            goal: points[points.len() - 1],
            waypoints: points.to_vec(),
        };
        overlay.routes.extend(walks.filter(|points| points.len() > 1).map(walk));
        has_routes &= route.is_some();
    }
    let array = (is_batch && !json_files.is_empty()).then(|| array_of(&json));
    let files = line_files.iter().map(|path| (path, &json));
    let whole = array.as_ref().unwrap_or(&json);
    for (path, bytes) in files.chain(json_files.iter().map(|path| (path, whole))) {
        write_atomically(path, |file| file.write_all(bytes))?;
        note(format_args!("wrote {}", path.display()));
    }
    pictures.save(world, &overlay)?;
    out.write_all(if wants_json { &json } else { &text })?;
    Ok(has_routes)
}

/// The JSON array of `lines`, which hold a value each.
fn array_of(lines: &[u8]) -> Vec<u8> {
    let values: Vec<&[u8]> = lines.split_inclusive(|&byte| byte == b'\n').collect();
    [&b"[\n"[..], &values.join(&b','), b"]\n"].concat()
}

fn describe(
    text: &mut Vec<u8>,
    route: Option<&Itinerary>,
    coordinates: &Coordinates,
) -> std::io::Result<()> {
    let Some(route) = route else { return writeln!(text, "no route") };
    let status = if route.is_partial() { "no route; the closest is at " } else { "" };
    writeln!(text, "{status}cost {:.3}", route.cost() * coordinates.cell_size())?;
    let (mut rides, stretches) = (0.0, route.stretches());
    for (place, stretch) in stretches.iter().enumerate() {
        let walks = |place: usize| {
            place == 0 || place + 1 >= stretches.len() || stretches[place].path.cost() > 0.0
        };
        if walks(place) {
            let points: Vec<String> = stretch
                .path
                .waypoints()
                .iter()
                .map(|&cell| coordinates.position(cell).to_string())
                .collect();
            writeln!(text, "floor {}: {}", stretch.floor, points.join(" "))?;
        }
        // The storeys that a lift passes make one line.
        rides += stretch.link.map_or(0.0, |link| link.cost * coordinates.cell_size());
        if let Some(Spot { floor, cell }) =
            stretch.link.map(|link| link.to).filter(|_| walks(place + 1))
        {
            writeln!(
                text,
                "link to {} on floor {floor}, cost {:.3}",
                coordinates.position(cell),
                std::mem::take(&mut rides)
            )?;
        }
    }
    Ok(())
}
