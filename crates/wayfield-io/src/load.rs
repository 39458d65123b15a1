//! The one way in for maps of every format.

use std::path::Path;

use wayfield_gen::{Metric, World};

use crate::{
    Error, Format, LoadOptions,
    fault::Reading,
    image,
    input::{Input, Shelf},
    movingai, ros, scene, table, tiled,
};

/// Reads a world in any [`Format`]. The extension of `path` names it; a file with none, such as a
/// pipe, is known by how it starts.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<World, Error> {
    let path = path.as_ref();
    let input = Input::open(path).map_err(|cause| Error::io(path, cause))?;
    load_input(path, input, Shelf::Folder(path.parent().unwrap_or(path)), options)
}

/// Reads a world as [`load`] would from a file `name` that holds `bytes`. It touches no disk.
pub fn load_bytes(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<World, Error> {
    load_files(&[(name, bytes)], options)
}

/// Reads a world from files in memory, each a name and its bytes: one map, with the image or the
/// tilesets that it names, in any order. It touches no disk.
///
/// ```
/// let yaml = b"image: room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0
/// occupied_thresh: 0.65\nfree_thresh: 0.196";
/// let files = [("room.pgm", &b"P2 3 1 255 254 205 254"[..]), ("room.yaml", yaml)];
/// let world = wayfield_io::load_files(&files, &Default::default())?;
/// assert_eq!(world.grid.walkable_count(), 2);
/// # Ok::<(), wayfield_io::Error>(())
/// ```
pub fn load_files(files: &[(&str, &[u8])], options: &LoadOptions) -> Result<World, Error> {
    let rank = |(name, bytes): &&(&str, &[u8])| match Format::of(name) {
        Some(Format::Ros | Format::Tiled) => 0,
        // A tileset may be a .json file too.
        Some(Format::Json) if bytes.windows(10).any(|word| word == b"\"tilesets\"") => 0,
        Some(Format::Image) => 2,
        Some(_) => 1,
        None => 3,
    };
    let &(name, bytes) = files.iter().min_by_key(rank).unwrap_or(&("no file", &[]));
    let path = Path::new(name);
    let input = Input::new(bytes).map_err(|cause| Error::io(path, cause))?;
    load_input(path, input, Shelf::Memory(files), options)
}

fn load_input(
    path: &Path,
    input: Input,
    shelf: Shelf,
    options: &LoadOptions,
) -> Result<World, Error> {
    let named = options.format.or_else(|| Format::of(path));
    let (format, input) = Format::settle(named, input).map_err(|fault| fault.in_file(path))?;
    if named.is_none() && path.extension().is_some() {
        return Err(Format::unknown_extension(path));
    }
    read(format, input, shelf, options).map_err(|fault| fault.in_file(path))
}

fn read(format: Format, input: Input, shelf: Shelf, options: &LoadOptions) -> Reading<World> {
    options.check(format)?;
    let mut world = match format {
        Format::Scene => scene::read(input.into_reader())?,
        Format::MovingAi => movingai::read(input)?.into(),
        Format::Tiled => tiled::read(input, shelf, options)?,
        Format::Ros => ros::read(input, shelf, options)?,
        Format::Image => image::read(input, options)?.into(),
        Format::Csv => table::csv::read(input, options)?.into(),
        Format::Npy => table::npy::read(input, options)?.into(),
        Format::Json => table::json::read(input, options)?.into(),
        Format::Text => table::text::read(input, options)?.into(),
    };
    if let Some(resolution) = options.resolution {
        world.frame.metric.get_or_insert(Metric::at_origin(resolution)).resolution = resolution;
    }
    Ok(world)
}
