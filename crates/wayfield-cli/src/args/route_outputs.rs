//! Where routes, and pictures of them, go.

use std::path::PathBuf;

use wayfield::{Outcome, Path, Query};
use wayfield_gen::World;
use wayfield_io::{Coordinates, Error, Overlay, Route, RouteFile};

use super::Outputs;
use crate::note;

#[derive(clap::Args)]
pub struct RouteOutputs {
    /// A file to write: routes as .json, .jsonl, .csv or .geojson, or a picture as .png or .svg;
    /// may repeat
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl RouteOutputs {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    pub fn plain(&self) -> Outputs {
        Outputs { paths: self.paths.clone() }
    }

    /// The files that list routes, and the rest.
    fn split(&self) -> (Vec<PathBuf>, Outputs) {
        let (lists, paths) = self.paths.iter().cloned().partition(|path| RouteFile::suits(path));
        (lists, Outputs { paths })
    }

    /// Refuses a format that holds no route, before any work is done.
    pub fn check(&self) -> anyhow::Result<()> {
        let pictures = self.split().1;
        if let Some(path) = pictures.find_non_picture() {
            anyhow::bail!(
                "{}: a route is written as .json, .jsonl, .csv, .geojson, .png or .svg",
                path.display()
            );
        }
        pictures.check()
    }

    /// Opens the files, so that a bad name is refused before any search.
    pub fn open<'a>(
        &self,
        world: &'a World,
        coordinates: Coordinates,
        is_single: bool,
    ) -> anyhow::Result<Recorder<'a>> {
        let (lists, pictures) = self.split();
        let open = |path: PathBuf| {
            let file = RouteFile::create(&path, world, coordinates)?;
            Ok((if is_single { file.single() } else { file }, path))
        };
        let files = lists.into_iter().map(open).collect::<Result<_, Error>>()?;
        Ok(Recorder { world, files, pictures, overlay: Overlay::default() })
    }
}

/// Takes each answer to the files and the pictures.
pub struct Recorder<'a> {
    world: &'a World,
    files: Vec<(RouteFile, PathBuf)>,
    pictures: Outputs,
    overlay: Overlay,
}

impl Recorder<'_> {
    pub fn add(&mut self, query: &Query, outcome: Outcome, path: &Path) -> Result<(), Error> {
        // A long batch that goes only to lists must not pile up in memory.
        if self.files.is_empty() || !self.pictures.paths.is_empty() {
            self.draw(query, outcome, path);
        }
        self.files.iter_mut().try_for_each(|(file, _)| file.add(outcome, path))
    }

    fn draw(&mut self, query: &Query, outcome: Outcome, path: &Path) {
        let waypoints = path.waypoints().to_vec();
        // Of several goals, the one that was reached.
        let goal =
            waypoints.last().copied().filter(|_| outcome == Outcome::Found).unwrap_or(query.goal());
        self.overlay.routes.push(Route { start: query.start(), goal, waypoints });
        let others = query.places().map(|place| place.cell).filter(|&cell| cell != goal);
        self.overlay.routes.extend(others.map(|cell| Route {
            start: cell,
            goal: cell,
            waypoints: Vec::new(),
        }));
    }

    /// Puts the files in place, and gives what a picture shows.
    pub fn finish(self) -> anyhow::Result<Overlay> {
        for (file, path) in self.files {
            file.finish()?;
            note(format_args!("wrote {}", path.display()));
        }
        self.pictures.save(self.world, &self.overlay)?;
        Ok(self.overlay)
    }
}
