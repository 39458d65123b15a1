//! Routes as JSON, CSV and GeoJSON files.

use std::{io::Write, path::Path};

use serde_json::json;
use wayfield::{Cell, Outcome};
use wayfield_gen::{Location, Point, World};

use crate::{Answer, AtomicFile, Coordinates, Error, error::extension_of};

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    JsonArray,
    JsonLines,
    Csv,
    GeoJson,
}

impl Notation {
    fn of(path: &Path) -> Option<Self> {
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
/// use wayfield_io::{Answer, Coordinates, RouteFile};
///
/// let world = wayfield_gen::World::from(wayfield::Grid::new(2, 1)?);
/// let path = Finder::new(world.grid.clone()).find((0, 0), (1, 0))?.unwrap();
/// let folder = tempfile::tempdir()?;
/// let name = folder.path().join("route.csv");
/// let mut file = RouteFile::create(&name, &world, Coordinates::cells(&world))?;
/// file.add(&Answer::of_path(Outcome::Found, &path))?;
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
    pub fn suits(path: impl AsRef<Path>) -> bool {
        Notation::of(path.as_ref()).is_some()
    }

    /// Starts a file of routes across `world`.
    pub fn create(
        path: impl AsRef<Path>,
        world: &World,
        coordinates: Coordinates,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let notation = Notation::of(path)
            .ok_or_else(|| Error::extension(path, ".json, .jsonl, .csv or .geojson"))?;
        // A city's own GeoJSON is always in degrees, and its routes must lie on it.
        let location = world.place_on_earth();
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
    pub fn add(&mut self, answer: &Answer) -> Result<(), Error> {
        let [before, between, _] = self.notation.framing();
        self.text.extend(if self.count == 0 { before } else { between }.bytes());
        if self.count == 0 && self.notation == Notation::Csv && answer.is_over_floors() {
            self.text.pop();
            self.text.extend_from_slice(b",floor\n");
        }
        match self.notation {
            Notation::JsonArray | Notation::JsonLines => {
                answer.push_json(&mut self.text, &self.coordinates)
            }
            Notation::Csv => self.push_rows(answer),
            Notation::GeoJson => self.push_feature(answer),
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

    fn push_rows(&mut self, answer: &Answer) {
        let (route, listing) = (format!("{},{}", self.count, answer.status()), answer.listing());
        if answer.outcome() == Outcome::Unreachable {
            let _ = writeln!(
                self.text,
                "{route},,,,,{}",
                if answer.is_over_floors() { "," } else { "" }
            );
        }
        let route = format!("{route},{:?}", answer.cost() * self.coordinates.cell_size());
        let mut waypoints = listing.waypoints.iter().peekable();
        for (step, cell) in listing.cells.iter().enumerate() {
            let _ = write!(self.text, "{route},{step},");
            self.coordinates.push(&mut self.text, *cell);
            let is_waypoint = waypoints.next_if_eq(&cell).is_some();
            self.text.extend_from_slice(if is_waypoint { b",1" } else { b",0" });
            if let Some(floor) = listing.floors.get(step) {
                let _ = write!(self.text, ",{floor}");
            }
            self.text.push(b'\n');
        }
    }

    fn push_feature(&mut self, answer: &Answer) {
        let points: Vec<_> =
            answer.listing().waypoints.iter().map(|&cell| self.point(cell)).collect();
        let geometry = match points[..] {
            [] => json!(null),
            [point] => json!({"type": "Point", "coordinates": point}),
            _ => json!({"type": "LineString", "coordinates": points}),
        };
        let _ = write!(self.text, r#"{{"type":"Feature","geometry":{geometry},"#);
        let _ = write!(self.text, r#""properties":{{"kind":"route","route":{},"#, self.count);
        answer.push_summary(&mut self.text, &self.coordinates);
        self.text.extend_from_slice(b"}}\n");
    }

    fn point(&self, cell: Cell) -> [f64; 2] {
        let centre = Point::centre_of(cell);
        let position = self.coordinates.position(cell);
        self.location.map_or([position.x, position.y], |location| location.to_degrees(centre))
    }
}
