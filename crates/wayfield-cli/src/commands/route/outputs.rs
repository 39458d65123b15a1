//! Where routes, and pictures of them, go.

use std::path::PathBuf;

use wayfield::Query;
use wayfield_gen::World;
use wayfield_io::{Answer, Coordinates, Error, Overlay, RouteFile};

use crate::{
    args::{Outputs, has_extension},
    wrote,
};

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

    /// Refuses a format that holds no route, or a file that is one of `inputs`.
    pub fn check<'a>(&self, inputs: impl Iterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
        wayfield_io::check_files(&self.paths, inputs)?;
        for path in &self.paths {
            anyhow::ensure!(
                RouteFile::suits(path) || has_extension(path, &["png", "svg"]),
                "{}: a route is written as .json, .jsonl, .csv, .geojson, .png or .svg",
                path.display()
            );
        }
        Ok(())
    }

    pub fn open<'a>(
        &self,
        world: &'a World,
        coordinates: Coordinates,
        is_single: bool,
    ) -> Result<RouteWriter<'a>, Error> {
        let (lists, paths): (Vec<_>, _) =
            self.paths.iter().cloned().partition(|path| RouteFile::suits(path));
        let open = |path: PathBuf| {
            let file = RouteFile::create(&path, world, coordinates)?;
            Ok((if is_single { file.single() } else { file }, path))
        };
        let files = lists.into_iter().map(open).collect::<Result<_, Error>>()?;
        Ok(RouteWriter { world, files, pictures: Outputs { paths }, overlay: Overlay::default() })
    }
}

/// Takes each answer to the files and the pictures.
pub struct RouteWriter<'a> {
    world: &'a World,
    files: Vec<(RouteFile, PathBuf)>,
    pictures: Outputs,
    overlay: Overlay,
}

impl RouteWriter<'_> {
    pub fn add(&mut self, query: &Query, answer: &Answer) -> Result<(), Error> {
        // A long batch that goes only to lists must not pile up in memory.
        if !self.pictures.paths.is_empty() {
            self.overlay.routes.extend(answer.drawn(query));
        }
        self.files.iter_mut().try_for_each(|(file, _)| file.add(answer))
    }

    /// Puts the files in place.
    pub fn finish(self) -> anyhow::Result<()> {
        for (file, path) in self.files {
            file.finish()?;
            wrote(&path);
        }
        self.pictures.save(self.world, &self.overlay)
    }
}
