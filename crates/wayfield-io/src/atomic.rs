//! Writing that leaves the old file whole until the new one is.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::Error;

/// A buffered file that takes its name only on [`finish`](Self::finish).
///
/// Dropping it earlier leaves whatever had that name untouched. A device or a pipe, which cannot
/// be replaced, is written directly.
pub struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft, and the file that it replaces once links are followed.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a draft beside `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path).map_err(|cause| Error::io(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        let (file, rename) = if old.as_ref().is_some_and(|old| !old.is_file()) {
            (File::create(path)?, None)
        } else {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            // Made by hand, since a temporary file would be readable by its owner alone.
            let (file, draft) = tempfile::Builder::new()
                .prefix(".wayfield-")
                .make_in(target.parent().unwrap_or(&target), |draft| File::create_new(draft))?
                .into_parts();
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            (file, Some((draft, target)))
        };
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, file), rename })
    }

    /// The name that the file will have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        let failed = |cause| Error::io(&self.path, cause);
        self.writer.flush().map_err(failed)?;
        drop(self.writer);
        let Some((draft, target)) = self.rename else { return Ok(()) };
        draft.persist(target).map_err(|refusal| failed(refusal.error))
    }
}

impl Write for AtomicFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Makes `path` hold all that `write` writes, or leaves it as it was.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<(), Error> {
    let mut file = AtomicFile::create(path)?;
    write(&mut file).map_err(|cause| Error::io(file.path(), cause))?;
    file.finish()
}
