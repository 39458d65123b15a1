//! Indexes and saved runs, which the engine and the simulation take as bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::Error;

const SIGNATURE: &[u8] = b"wayfield ";

/// The bytes of an index or a saved run. Of any other file, which may be huge or endless, it reads
/// only enough for its reader to refuse it.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let (path, mut finder) = (folder.path().join("a.index"), wayfield::Finder::new("...".parse()?));
/// std::fs::write(&path, finder.prepare().to_bytes())?;
/// finder.load_index(&wayfield_io::read_saved(&path)?, &Default::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_saved(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let read = || -> io::Result<_> {
        let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
        (&mut file).take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SIGNATURE {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|cause| Error::io(path.as_ref(), cause))
}
