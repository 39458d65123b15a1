//! The file that is written before it takes its name.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

pub(crate) struct Draft {
    /// The file that it replaces, with links followed.
    target: PathBuf,
    /// On Linux it has no name until it is whole, so a process that is killed leaves nothing.
    name: Option<TempPath>,
}

impl Draft {
    pub fn create(target: PathBuf) -> io::Result<(File, Self)> {
        if let Some(file) = nameless::create(folder_of(&target)) {
            return Ok((file, Self { target, name: None }));
        }
        // Made by hand, since a temporary file would be readable by its owner alone.
        let (file, name) = beside(&target, |name| File::create_new(name))?.into_parts();
        Ok((file, Self { target, name: Some(name) }))
    }

    pub fn put_in_place(self, file: File) -> io::Result<()> {
        if self.target.exists() {
            // A full disk may show only now, and must show before the old file is given up.
            file.sync_data()?;
        }
        let name = match self.name {
            Some(name) => name,
            None => beside(&self.target, |name| nameless::link(&file, name))?.into_temp_path(),
        };
        // Windows cannot rename a file that is open.
        #[cfg(windows)]
        drop(file);
        name.persist(self.target).map_err(|refusal| refusal.error)
    }
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Lets `make` take a hidden name that is free in the folder of `target`.
fn beside<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".wayfield-").make_in(folder_of(target), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// A file in no folder, if this file system has such and /proc is there to name it by.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
