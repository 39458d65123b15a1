//! Refuses, before any long work, files that could not be written or would lose another.

use std::path::{Path, PathBuf};

use crate::{AtomicFile, Error, Format, ros, save::image_of_output};

/// Refuses `outputs` that cannot be written, or that would replace each other or one of `inputs`.
/// The image that goes with a ROS or Tiled map counts too.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let [yaml, image, other] = ["a.yaml", "a.pgm", "b.pgm"].map(|name| folder.path().join(name));
/// assert!(wayfield_io::check_files([&yaml], [&other]).is_ok());
/// assert!(wayfield_io::check_files([&yaml], [&image]).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn check_files(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let (mut read, mut written) = (Vec::new(), Vec::new());
    for input in inputs {
        let input = input.as_ref();
        let is_ros = Format::of(input) == Some(Format::Ros) && input.is_file();
        let image = is_ros.then(|| ros::image_of(input)).flatten();
        read.extend(image.as_deref().into_iter().chain([input]).map(resolved));
    }
    for output in outputs {
        let output = output.as_ref();
        // Opening a named pipe to try it would give its reader an empty file.
        if output.exists() && !output.is_file() && !output.is_dir() {
            continue;
        }
        for path in [output].into_iter().chain(image_of_output(output).as_deref()) {
            let (file, refuse) = (resolved(path), |why| Err(Error::content(path, None, why)));
            if read.contains(&file) {
                return refuse("this file is read, so write to another");
            }
            if written.contains(&file) {
                return refuse("two outputs would go to this file, and they need a file each");
            }
            written.push(file);
        }
        AtomicFile::create(output)?;
    }
    Ok(())
}

/// One name for a file however it is spelt, whether it exists yet or not.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
}
