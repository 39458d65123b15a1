//! The map that a path or a field is drawn on.

use std::sync::{Arc, OnceLock, Weak};

use pyo3::prelude::*;
use wayfield::{Cell, Grid};
use wayfield_gen::World;

use crate::{convert::invalid, threads::Shared};

/// The costs of a larger map are too much for every kept path to hold on to.
const MOST_COSTS_KEPT: usize = 1 << 14;

/// Leads to a finder's map without keeping the finder, whose tables are large, alive.
#[derive(Default)]
pub struct Backdrop {
    finder: Weak<Shared<wayfield::Finder>>,
    source: Option<Arc<World>>,
    last_seen: OnceLock<Arc<World>>,
}

impl Backdrop {
    pub fn new(finder: &Arc<Shared<wayfield::Finder>>, source: Option<Arc<World>>) -> Self {
        Self { finder: Arc::downgrade(finder), source, last_seen: OnceLock::new() }
    }

    /// The world of `finder` as it is now.
    pub fn world_of(&self, finder: &wayfield::Finder) -> Arc<World> {
        as_edited(self.source.as_ref(), finder)
    }

    /// Keeps the map of a finder that is about to go.
    pub fn keep(&self, finder: &wayfield::Finder) {
        let grid = finder.grid();
        let is_copy = self.source.is_none() || finder.revision() > 0;
        let is_heavy = grid.costs().is_some() && grid.cell_count() > MOST_COSTS_KEPT;
        let _ = self.last_seen.set(if is_copy && is_heavy {
            Arc::new(grid.walls_only().into())
        } else {
            self.world_of(finder)
        });
    }

    /// The map, or open ground that takes in `cells` where it is unknown, as after pickling.
    pub fn world(&self, py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Arc<World>> {
        if let Some(finder) = self.finder.upgrade() {
            return Ok(finder.read(py, |finder| self.world_of(finder)));
        }
        self.last_seen.get().cloned().map(Ok).unwrap_or_else(|| {
            let (x, y) = cells.fold((0, 0), |(x, y), cell| (cell.x.max(x), cell.y.max(y)));
            let ground = Grid::new(usize::from(x) + 1, usize::from(y) + 1).map_err(invalid)?;
            Ok(Arc::new(ground.into()))
        })
    }
}

/// `source` while `finder` has its map. After an edit, its streets and buildings no longer hold.
pub fn as_edited(source: Option<&Arc<World>>, finder: &wayfield::Finder) -> Arc<World> {
    match source {
        Some(world) if finder.revision() == 0 => world.clone(),
        _ => {
            let (frame, location) =
                source.map(|world| (world.frame, world.location)).unwrap_or_default();
            Arc::new(World { frame, location, ..finder.grid().clone().into() })
        }
    }
}
