//! The street graph as GraphML, in the form that OSMnx saves and loads.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

use wayfield_gen::{Point, Street, World};

use super::Placed;

const GRAPH_KEYS: [&str; 3] = ["crs", "simplified", "created_with"];
const NODE_KEYS: [&str; 3] = ["x", "y", "street_count"];
const EDGE_KEYS: [&str; 8] =
    ["osmid", "highway", "oneway", "reversed", "length", "width", "bridge", "geometry"];

pub(crate) fn write(world: &World, out: &mut impl Write) -> io::Result<()> {
    let placed = Placed::of(world)?;
    writeln!(out, r#"<?xml version="1.0" encoding="utf-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (owner, keys) in [("graph", &GRAPH_KEYS[..]), ("node", &NODE_KEYS), ("edge", &EDGE_KEYS)] {
        for key in keys {
            writeln!(
                out,
                r#"<key id="{key}" for="{owner}" attr.name="{key}" attr.type="string"/>"#
            )?;
        }
    }
    write!(out, r#"<graph edgedefault="directed">"#)?;
    write_data(out, GRAPH_KEYS, [&"epsg:4326", &"True", &"Wayfield"])?;
    for (id, (&junction, degree)) in
        placed.plan.junctions.iter().zip(placed.plan.degrees()).enumerate()
    {
        let [x, y] = placed.degrees(junction);
        write!(out, "\n<node id=\"{id}\">")?;
        write_data(out, NODE_KEYS, [&x, &y, &degree])?;
        write!(out, "</node>")?;
    }
    write_edges(&placed, out)?;
    writeln!(out, "\n</graph>\n</graphml>")
}

/// A street is an edge each way. Edges with the same ends are told apart by their `id`.
fn write_edges(placed: &Placed, out: &mut impl Write) -> io::Result<()> {
    let mut parallels = BTreeMap::<(u32, u32), u32>::new();
    for (number, street) in placed.plan.streets.iter().enumerate() {
        let Street { from, to, class, .. } = *street;
        let position =
            |&point: &Point| placed.degrees(point).map(|degrees| degrees.to_string()).join(" ");
        let mut positions: Vec<String> = street.points.iter().map(position).collect();
        let (length, width) = (placed.metres(street.length()), placed.metres(street.width));
        let bridge = if street.bridge { "yes" } else { "no" };
        for (source, target, reversed) in [(from, to, "False"), (to, from, "True")] {
            let id = parallels.entry((source, target)).and_modify(|id| *id += 1).or_default();
            let geometry = format!("LINESTRING ({})", positions.join(", "));
            write!(out, "\n<edge source=\"{source}\" target=\"{target}\" id=\"{id}\">")?;
            write_data(
                out,
                EDGE_KEYS,
                [&number, &class.name(), &"False", &reversed, &length, &width, &bridge, &geometry],
            )?;
            write!(out, "</edge>")?;
            positions.reverse();
        }
    }
    Ok(())
}

/// The values are numbers and fixed words, so none needs escaping.
fn write_data<const N: usize>(
    out: &mut impl Write,
    keys: [&str; N],
    values: [&dyn Display; N],
) -> io::Result<()> {
    keys.iter()
        .zip(values)
        .try_for_each(|(key, value)| write!(out, r#"<data key="{key}">{value}</data>"#))
}
