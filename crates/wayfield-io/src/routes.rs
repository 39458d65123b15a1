//! Routes as JSON, CSV and GeoJSON files.

use std::io::Write;

use serde_json::json;
use wayfield::{Cell, Outcome, Path};
use wayfield_gen::{Location, Point, World};

use crate::{
    AtomicFile, Coordinates, Error,
    answer::{push_answer_json, push_summary, status},
    error::extension_of,
};

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    JsonArray,
    JsonLines,
    Csv,
    GeoJson,
}

impl Notation {
    fn of(path: &std::path::Path) -> Option<Self> {
        match extension_of(path).as_str() {
            "json" => Some(Self::JsonArray),
            "jsonl" => Some(Self::JsonLines),
            "csv" => Some(Self::Csv),
            "geojson" => Some(Self::GeoJson),
            _ => None,
        }
    }

    /// What comes before, between and after the routes.
    fn framing(self) -> [&'static str; 3] {
        match self {
            Self::JsonArray => ["[\n", ",", "]\n"],
            Self::JsonLines => ["", "", ""],
            Self::Csv => ["route,status,cost,step,x,y,waypoint\n", "", ""],
            Self::GeoJson => ["{\"type\":\"FeatureCollection\",\"features\":[\n", ",", "]}\n"],
        }
    }
}

/// Routes that stream to a `.json`, `.jsonl`, `.csv` or `.geojson` file.
///
/// ```
/// use wayfield::{Finder, Outcome};
/// use wayfield_io::{Coordinates, RouteFile};
///
/// let world = wayfield_gen::World::from(wayfield::Grid::new(2, 1)?);
/// let path = Finder::new(world.grid.clone()).find((0, 0), (1, 0))?.unwrap();
/// let folder = tempfile::tempdir()?;
/// let name = folder.path().join("route.csv");
/// let mut file = RouteFile::create(&name, &world, Coordinates::cells(&world))?;
/// file.add(Outcome::Found, &path)?;
/// file.finish()?;
/// assert!(std::fs::read_to_string(name)?.ends_with("0,found,1.0,1,1,0,1\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RouteFile {
    file: AtomicFile,
    notation: Notation,
    coordinates: Coordinates,
    location: Option<Location>,
    count: usize,
    text: Vec<u8>,
}

impl RouteFile {
    /// Whether the extension of `path` names a format for routes.
    pub fn suits(path: impl AsRef<std::path::Path>) -> bool {
        Notation::of(path.as_ref()).is_some()
    }

    /// Starts a file of routes across `world`.
    pub fn create(
        path: impl AsRef<std::path::Path>,
        world: &World,
        coordinates: Coordinates,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let notation = Notation::of(path)
            .ok_or_else(|| Error::extension(path, ".json, .jsonl, .csv or .geojson"))?;
        // A city's own GeoJSON is always in degrees, and its routes must lie on it.
        let location = world.location.or(world.plan.as_ref().map(|_| Location::default()));
        let file = AtomicFile::create(path)?;
        Ok(Self { file, notation, coordinates, location, count: 0, text: Vec::new() })
    }

    /// Makes a `.json` file hold one answer, and not a list of them.
    pub fn single(mut self) -> Self {
        if self.notation == Notation::JsonArray {
            self.notation = Notation::JsonLines;
        }
        self
    }

    /// Adds the answer to the next query.
    pub fn add(&mut self, outcome: Outcome, path: &Path) -> Result<(), Error> {
        let [before, between, _] = self.notation.framing();
        self.text.extend(if self.count == 0 { before } else { between }.bytes());
        match self.notation {
            Notation::JsonArray | Notation::JsonLines => {
                push_answer_json(&mut self.text, outcome, path, &self.coordinates);
            }
            Notation::Csv => self.push_rows(outcome, path),
            Notation::GeoJson => self.push_feature(outcome, path),
        }
        self.count += 1;
        self.write_text()
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        let [before, _, after] = self.notation.framing();
        self.text.extend(if self.count == 0 { before } else { "" }.bytes().chain(after.bytes()));
        self.write_text()?;
        self.file.finish()
    }

    fn write_text(&mut self) -> Result<(), Error> {
        let written = self.file.write_all(&self.text);
        self.text.clear();
        written.map_err(|cause| Error::io(self.file.path(), cause))
    }

    fn push_rows(&mut self, outcome: Outcome, path: &Path) {
        let route = format!("{},{}", self.count, status(outcome));
        if outcome == Outcome::Unreachable {
            let _ = writeln!(self.text, "{route},,,,,");
        }
        let route = format!("{route},{:?}", path.cost() * self.coordinates.cell_size());
        let mut waypoints = path.waypoints().iter().peekable();
        for (step, cell) in path.cells().iter().enumerate() {
            let _ = write!(self.text, "{route},{step},");
            self.coordinates.push(&mut self.text, *cell);
            let is_waypoint = waypoints.next_if_eq(&cell).is_some();
            self.text.extend_from_slice(if is_waypoint { b",1\n" } else { b",0\n" });
        }
    }

    fn push_feature(&mut self, outcome: Outcome, path: &Path) {
        let points: Vec<_> = path.waypoints().iter().map(|&cell| self.point(cell)).collect();
        let geometry = match points[..] {
            [] => json!(null),
            [point] => json!({"type": "Point", "coordinates": point}),
            _ => json!({"type": "LineString", "coordinates": points}),
        };
        let _ = write!(self.text, r#"{{"type":"Feature","geometry":{geometry},"#);
        let _ = write!(self.text, r#""properties":{{"kind":"route","route":{},"#, self.count);
        push_summary(&mut self.text, outcome, path.cost(), &self.coordinates);
        self.text.extend_from_slice(b"}}\n");
    }

    fn point(&self, cell: Cell) -> [f64; 2] {
        let centre = Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        let position = self.coordinates.position(cell);
        self.location.map_or([position.x, position.y], |location| location.to_degrees(centre))
    }
}
