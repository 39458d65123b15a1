//! The one way in for maps of every format.

use std::path::Path;

use wayfield_gen::World;

use crate::{Error, error::extension_of, movingai};

/// How to read a map whose format leaves a choice.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {}

/// Reads a world, in the format that the extension of `path` names: `.map`.
pub fn load(path: impl AsRef<Path>, _options: &LoadOptions) -> Result<World, Error> {
    let path = path.as_ref();
    match extension_of(path).as_str() {
        // A pipe such as /dev/stdin has no extension.
        "map" | "" => movingai::read(path).map(World::from),
        _ => Err(Error::extension(path, ".map")),
    }
}
