//! Prepares a finder, and remembers its indexes for files and pickles.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use pyo3::{prelude::*, types::PyDict};
use wayfield::{Index, IndexError, Preparation};

use super::Finder;
use crate::{
    convert::{
        grids::Given,
        in_range, invalid, mistyped,
        options::{Keywords, unit},
    },
    files,
    threads::{Stop, pooled, watched},
};

pub struct Kept {
    pub options: Option<Py<PyDict>>,
    pub preparation: Preparation,
    pub index: Index,
    pub revision: u64,
}

fn preparation(options: Option<&Keywords<'_>>) -> PyResult<Preparation> {
    Ok(Preparation::like(&unit(options)?))
}

pub fn overtaken(_: IndexError) -> PyErr {
    invalid("the map was edited while it was being prepared")
}

/// Builds an index on a copy of a finder, so that queries and edits go on meanwhile.
pub fn build(
    py: Python<'_>,
    copy: wayfield::Finder,
    (options, memory_limit): (Option<&Keywords<'_>>, Option<usize>),
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Index> {
    if progress.is_some_and(|progress| !progress.is_callable()) {
        return Err(mistyped("progress must be a function, which takes the share that is done"));
    }
    let preparation =
        memory_limit.into_iter().fold(preparation(options)?, Preparation::memory_limit);
    let share = Arc::new(AtomicU64::new(0));
    let written = share.clone();
    let work = move |stop: &Stop| {
        let report = |share: f64| {
            written.store(share.to_bits(), Ordering::Relaxed);
            if stop.is_asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        pooled(|| copy.build_index(&preparation, report))
    };
    let tell = || {
        let share = f64::from_bits(share.load(Ordering::Relaxed));
        progress.map_or(Ok(()), |progress| progress.call1((share,)).map(drop))
    };
    let index = watched(py, work, tell)?.map_err(invalid)?;
    tell().map(|()| index)
}

#[pymethods]
impl Finder {
    /// Builds an index for queries with `options`, which lasts until the next edit, and returns
    /// its kind. `memory_limit` is in bytes, and `progress` is told the share that is done.
    #[pyo3(signature = (*, memory_limit = None, progress = None, **options))]
    fn prepare(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = in_range)] memory_limit: Option<usize>,
        progress: Given<'_, '_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<String> {
        let copy = self.engine.read(py, Clone::clone);
        let index = build(py, copy, (options, memory_limit), progress)?;
        let kind = self.adopt(py, options, |finder, _| finder.install(&index).map(|()| index))?;
        kind.map_err(overtaken)
    }

    /// Whether an index serves queries with `options`.
    #[pyo3(signature = (**options))]
    fn is_prepared(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<bool> {
        let preparation = preparation(options)?;
        Ok(self.engine.read(py, |finder| finder.is_prepared(&preparation)))
    }

    /// Writes the index that was prepared with `options` to a file.
    #[pyo3(signature = (path, **options))]
    fn save_index(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<()> {
        let index = self.index_for(py, options)?;
        files::write(py, &path, &py.detach(|| index.to_bytes()))
    }

    /// Reads an index from a file, and returns its kind. One for another map raises `ValueError`.
    #[pyo3(signature = (path, **options))]
    fn load_index(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<String> {
        let bytes = files::read_saved(py, &path)?;
        self.adopt(py, options, |finder, wanted| finder.load_index(&bytes, wanted))?
            .map_err(|error| invalid(format!("{}: {error}", path.display())))
    }
}

impl Finder {
    /// Installs the index that `install` gives for `options`, and tells its kind.
    pub(super) fn adopt(
        &self,
        py: Python<'_>,
        options: Option<&Keywords<'_>>,
        install: impl FnOnce(&mut wayfield::Finder, &Preparation) -> Result<Index, IndexError> + Send,
    ) -> PyResult<Result<String, IndexError>> {
        let preparation = preparation(options)?;
        let options = options.map(|options| options.copy().map(Bound::unbind)).transpose()?;
        let (index, revision) =
            self.engine.write(py, |finder| (install(finder, &preparation), finder.revision()));
        Ok(index.map(|index| {
            let (kind, mut kept) = (index.kind().to_string(), self.kept(py));
            kept.retain(|old| old.preparation != preparation);
            kept.push(Kept { options, preparation, index, revision });
            kind
        }))
    }

    /// The indexes of the map as it is now.
    pub(super) fn kept(&self, py: Python<'_>) -> MutexGuard<'_, Vec<Kept>> {
        let revision = self.engine.peek(py, wayfield::Finder::revision);
        let mut kept = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|kept| kept.revision == revision);
        kept
    }

    fn index_for(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<Index> {
        let (wanted, kept) = (preparation(options)?, self.kept(py));
        let found = kept.iter().find(|kept| kept.preparation == wanted);
        let index = found.map(|kept| kept.index.clone());
        index.ok_or_else(|| invalid("the map is not prepared with these options"))
    }

    /// The options and the bytes of each index.
    pub(super) fn saved_indexes(&self, py: Python<'_>) -> Vec<(Option<Py<PyDict>>, Vec<u8>)> {
        let options = |kept: &Kept| kept.options.as_ref().map(|options| options.clone_ref(py));
        self.kept(py).iter().map(|kept| (options(kept), kept.index.to_bytes())).collect()
    }
}
