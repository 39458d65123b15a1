//! Streets for other programs: lists of cells, GeoJSON and GraphML.

pub(crate) mod geojson;
pub(crate) mod graphml;

use std::io::{self, Write};

use wayfield::Cell;
use wayfield_gen::{Location, Plan, Point, World};

/// Writes `{"paths": [[[x, y], …], …]}`.
///
/// ```
/// let mut json = Vec::new();
/// wayfield_io::write_paths_json(&[vec![(0, 1).into(), (1, 1).into()]], &mut json)?;
/// assert_eq!(json, b"{\"paths\":[[[0,1],[1,1]]]}\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_paths_json(paths: &[Vec<Cell>], out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    out.write_all(br#"{"paths":["#)?;
    for (number, path) in paths.iter().enumerate() {
        out.write_all(if number == 0 { b"" } else { b"," })?;
        serde_json::to_writer(
            &mut out,
            &path.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        )?;
    }
    out.write_all(b"]}\n")?;
    out.flush()
}

/// A plan and its place on the Earth.
struct Placed<'a> {
    plan: &'a Plan,
    location: Location,
}

impl<'a> Placed<'a> {
    fn of(world: &'a World) -> io::Result<Self> {
        let no_streets = || {
            io::Error::other(
                "this format holds streets, which only cities and wandering paths have",
            )
        };
        let location = world.location.unwrap_or_default();
        location
            .check(world.grid.width().into(), world.grid.height().into())
            .map_err(io::Error::other)?;
        Ok(Self { plan: world.plan.as_ref().ok_or_else(no_streets)?, location })
    }

    /// Longitude and latitude, to about a millimetre.
    fn degrees(&self, point: Point) -> [f64; 2] {
        self.location.to_degrees(point).map(|degrees| (degrees * 1e8).round() / 1e8)
    }

    fn metres(&self, cells: f64) -> f64 {
        (cells * self.location.metres_per_cell * 1e3).round() / 1e3
    }
}
