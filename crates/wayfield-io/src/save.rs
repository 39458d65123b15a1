//! The one way out for maps and their pictures.

use std::{io, path::Path};

use wayfield_gen::World;

use crate::{
    AtomicFile, Error, Overlay,
    error::extension_of,
    model::gltf,
    movingai,
    picture::{Drawing, png, svg},
    streets::{geojson, graphml},
    write_atomically,
};

type Writer = fn(&World, &Overlay, &mut AtomicFile) -> io::Result<()>;

fn writer_for(path: &Path) -> Result<Writer, Error> {
    Ok(match extension_of(path).as_str() {
        "map" => |world, _, out| movingai::write(&world.grid, out),
        "png" => |world, overlay, out| png::write(&Drawing::still(world, overlay), out),
        "svg" => |world, overlay, out| svg::write(&Drawing::still(world, overlay), out),
        "geojson" => |world, _, out| geojson::write(world, out),
        "graphml" => |world, _, out| graphml::write(world, out),
        "glb" => |world, _, out| gltf::write_binary(world, out),
        "gltf" => |world, _, out| gltf::write_json(world, out),
        _ => {
            return Err(Error::extension(
                path,
                ".map, .png, .svg, .geojson, .graphml, .glb or .gltf",
            ));
        }
    })
}

/// Writes `world` in the format that the extension of `path` names. Pictures show `overlay` too.
///
/// An older file of that name stays whole until the new one is.
pub fn save(path: impl AsRef<Path>, world: &World, overlay: &Overlay) -> Result<(), Error> {
    let write = writer_for(path.as_ref())?;
    write_atomically(path, |out| write(world, overlay, out))
}

/// Tells, before any long work, whether [`save`] knows the format and can write in that place.
pub fn check_output(path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    writer_for(path)?;
    // Opening a named pipe to try it would give its reader an empty file.
    let is_stream = path.exists() && !path.is_file() && !path.is_dir();
    if is_stream { Ok(()) } else { AtomicFile::create(path).map(drop) }
}
