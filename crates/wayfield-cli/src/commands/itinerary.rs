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
    outputs: &Outputs,
    wants_json: bool,
    out: &mut dyn Write,
) -> anyhow::Result<bool> {
    let (mut json, mut text, mut overlay, mut has_routes) =
        (Vec::new(), Vec::new(), Overlay::default(), true);
    let (files, pictures) = outputs.split_off(if queries.len() == 1 { "json" } else { "jsonl" });
    let is_picture = |path: &&std::path::PathBuf| {
        ["png", "svg"]
            .iter()
            .any(|kind| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind)))
    };
    if let Some(path) = pictures.paths.iter().find(|path| !is_picture(path)) {
        anyhow::bail!(
            "{}: a route over floors and links is written as .json (several as .jsonl), .png or .svg",
            path.display()
        );
    }
    pictures.check()?;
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
    for path in files {
        write_atomically(&path, |file| file.write_all(&json))?;
        note(format_args!("wrote {}", path.display()));
    }
    pictures.save(world, &overlay)?;
    out.write_all(if wants_json { &json } else { &text })?;
    Ok(has_routes)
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
