//! The one way out for maps and their pictures.

use std::{
    io,
    path::{Path, PathBuf},
};

use wayfield_gen::World;

use crate::{
    AtomicFile, Dropped, Error, Overlay,
    error::extension_of,
    format::dotted,
    writers::{Job, PNG_MAP, WRITERS, WriteFn, Writer},
};

fn writer_for(path: &Path) -> Result<Writer, Error> {
    let extension = extension_of(path);
    let writer = WRITERS.iter().find(|writer| writer.extension == extension);
    writer
        .copied()
        .ok_or_else(|| Error::extension(path, dotted(WRITERS.iter().map(|known| known.extension))))
}

/// Writes `world` in the format that the extension of `path` names. Pictures show `overlay` too.
///
/// An older file of that name stays whole until the new one is. A ROS or Tiled map has an image,
/// which is written beside it.
pub fn save(path: impl AsRef<Path>, world: &World, overlay: &Overlay) -> Result<Dropped, Error> {
    write(writer_for(path.as_ref())?, path.as_ref(), world, overlay)
}

/// Writes `world` as [`save`] does, but a PNG has a pixel a cell, so that it can be read back.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let world = wayfield_gen::World::from(".5#".parse::<wayfield::Grid>()?);
/// let dropped = wayfield_io::save_map(folder.path().join("row.png"), &world)?;
/// assert_eq!(dropped.to_string(), "costs");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_map(path: impl AsRef<Path>, world: &World) -> Result<Dropped, Error> {
    let writer = writer_for(path.as_ref())?;
    let writer = if writer.extension == PNG_MAP.extension { PNG_MAP } else { writer };
    write(writer, path.as_ref(), world, &Overlay::default())
}

/// The bytes that [`save`] would write to a file `name`. It touches no disk, and so refuses the
/// formats that are two files.
///
/// ```
/// let world = wayfield_gen::World::from(".#".parse::<wayfield::Grid>()?);
/// assert_eq!(wayfield_io::save_bytes("a.csv", &world, &Default::default())?, b"1,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_bytes(name: &str, world: &World, overlay: &Overlay) -> Result<Vec<u8>, Error> {
    let (path, mut bytes) = (Path::new(name), Vec::new());
    let writer = writer_for(path)?;
    if writer.image.is_some() {
        return Err(Error::content(path, None, "this format is two files, and needs a folder"));
    }
    let written = (writer.write)(&Job { world, overlay, image: "" }, &mut bytes);
    written.map(|()| bytes).map_err(|cause| Error::io(path, cause))
}

fn write(writer: Writer, path: &Path, world: &World, overlay: &Overlay) -> Result<Dropped, Error> {
    let image = image_beside(&writer, path)?;
    let name = image.as_ref().and_then(|(image, _)| image.file_name()).unwrap_or_default();
    let job = Job { world, overlay, image: &name.to_string_lossy() };
    let draft = |path: &Path, write: WriteFn| {
        let mut file = AtomicFile::create(path)?;
        let written = write(&job, &mut file).and_then(|()| io::Write::flush(&mut file));
        written.map(|()| file).map_err(|cause| Error::io(path, cause))
    };
    // Both are written in full before either takes its name.
    let file = draft(path, writer.write)?;
    image.iter().try_for_each(|(path, write)| draft(path, *write)?.finish())?;
    file.finish()?;
    Ok(Dropped::of(world, writer.holds))
}

/// Where the image of `path` goes. Nobody named that file, so it may replace only the image of
/// an older `path`.
fn image_beside(writer: &Writer, path: &Path) -> Result<Option<(PathBuf, WriteFn)>, Error> {
    let Some((ending, write)) = writer.image else { return Ok(None) };
    let image = path.with_extension(ending);
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    if image.exists() && !std::fs::read_to_string(path).is_ok_and(|old| old.contains(&*name)) {
        let problem =
            format!("its image would replace {name}; choose another name, or remove that");
        return Err(Error::content(path, None, problem));
    }
    Ok(Some((image, write)))
}

/// The image that [`save`] writes beside `path`, in a format that has one.
pub(crate) fn image_of_output(path: &Path) -> Option<PathBuf> {
    writer_for(path).ok()?.image.map(|(ending, _)| path.with_extension(ending))
}

/// Tells, before any long work, whether [`save`] knows the format of `path`, and may write the
/// image that goes with it. [`check_files`](crate::check_files) tries the place.
///
/// ```
/// assert!(wayfield_io::check_format("town.map").is_ok());
/// assert!(wayfield_io::check_format("town.doc").is_err());
/// ```
pub fn check_format(path: impl AsRef<Path>) -> Result<(), Error> {
    image_beside(&writer_for(path.as_ref())?, path.as_ref()).map(drop)
}
