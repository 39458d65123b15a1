//! Writing that leaves the old file whole until the new one is.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{Error, draft::Draft};

/// A buffered file that takes its name only once it is whole, as [`write_atomically`] hands out.
///
/// Dropping it earlier leaves whatever had that name untouched. A device, a pipe or standard
/// output, which cannot be replaced, is written directly.
pub struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<File>,
    draft: Option<Draft>,
}

impl AtomicFile {
    /// Starts a draft beside `path`.
    pub(crate) fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path).map_err(|cause| Error::io(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, draft) = match fs::metadata(path).ok() {
            Some(old) if !old.is_file() => (File::create(path)?, None),
            Some(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            old => match old.as_ref().and_then(|old| open_descriptor(path, old)) {
                Some(file) => (file?, None),
                None => {
                    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
                    let (file, draft) = Draft::create(target)?;
                    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
                    (file, Some(draft))
                }
            },
        };
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, file), draft })
    }

    /// The name that the file will have.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in its place.
    pub(crate) fn finish(self) -> Result<(), Error> {
        let failed = |cause| Error::io(&self.path, cause);
        let file = self.writer.into_inner().map_err(|refusal| failed(refusal.into_error()))?;
        self.draft.map_or(Ok(()), |draft| draft.put_in_place(file)).map_err(failed)
    }
}

/// The file that this process already has open, if `path` stands for one, as `/dev/stdout` does.
/// Replacing it would lose what else is written there.
#[cfg(unix)]
fn open_descriptor(path: &Path, old: &fs::Metadata) -> Option<io::Result<File>> {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let is_old = |file: &File| {
        file.metadata().is_ok_and(|new| (new.dev(), new.ino()) == (old.dev(), old.ino()))
    };
    let standard =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let standard = standard.into_iter().flatten().map(File::from).find(is_old);
    let is_descriptor = ["/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder));
    standard.map(Ok).or_else(|| is_descriptor.then(|| File::options().append(true).open(path)))
}

#[cfg(not(unix))]
fn open_descriptor(_path: &Path, _old: &fs::Metadata) -> Option<io::Result<File>> {
    None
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
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// wayfield_io::write_atomically(folder.path().join("a.txt"), |out| out.write_all(b"whole"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<(), Error> {
    let mut file = AtomicFile::create(path)?;
    write(&mut file).map_err(|cause| Error::io(file.path(), cause))?;
    file.finish()
}
