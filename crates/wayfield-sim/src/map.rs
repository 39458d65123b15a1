//! The map of a run, kept so that a resumed run finds the very same paths.
//!
//! Which of several shortest paths a finder returns depends on its index, and on the edits that it
//! has been through. So a saved map is the grid that its finder was built on, and the edits since.
//! Now and then the finder is built anew, which keeps that list short.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Changes, EditError, Editor, Finder, Grid, Layer, Moves, Preparation, Query};
use wayfield_gen::Places;

/// The finder is built anew when edits have changed this many cells, and a part of the map.
const LOGGED_CELLS: usize = 4096;
const LOGGED_PART: usize = 64;
/// One path on a map of this many cells is worth a thread of its own.
const CELLS_A_TASK: usize = 1 << 16;

/// All that an edit can change in a cell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Paint {
    is_floor: bool,
    cost: f64,
    class: u8,
}

impl Paint {
    fn of(grid: &Grid, cell: Cell) -> Self {
        Self { is_floor: grid.is_walkable(cell), cost: grid.cost(cell), class: grid.class(cell) }
    }
}

type Edit = Vec<(Cell, Paint)>;

#[derive(Debug)]
pub struct Map {
    pub finder: Finder,
    moves: Moves,
    /// The grid that the finder was built on, once it has been edited.
    original: Option<Grid>,
    edits: Vec<Edit>,
    edited_cells: usize,
    /// Whether the finder was prepared before those edits.
    was_prepared: bool,
    places: OnceLock<Places>,
}

/// The saved form of a [`Map`].
#[derive(Serialize, Deserialize)]
pub struct SavedMap {
    width: u16,
    height: u16,
    /// A bit a cell, row by row.
    floor: Vec<u8>,
    costs: Option<Vec<f64>>,
    classes: Option<Vec<u8>>,
    was_prepared: bool,
    edits: Vec<Edit>,
}

impl Map {
    pub fn new(grid: Grid, moves: Moves) -> Self {
        let finder = Finder::new(grid);
        finder.warm_up(moves);
        let (edits, places) = (Vec::new(), OnceLock::new());
        Self { finder, moves, original: None, edits, edited_cells: 0, was_prepared: false, places }
    }

    /// Prepares the finder if that takes less time than it saves on `queries`.
    pub fn prepare_for(&mut self, queries: &[Query]) {
        let is_prepared = self.was_prepared && self.edits.is_empty();
        if !is_prepared && self.finder.repays_preparing(queries) {
            *self = Self::new(self.finder.grid().clone(), self.moves);
            self.prepare();
        }
    }

    fn prepare(&mut self) {
        self.finder.prepare_with(&Preparation::default().moves(self.moves));
        self.was_prepared = true;
    }

    /// How many paths take longer than waking a thread.
    pub fn paths_a_task(&self) -> usize {
        CELLS_A_TASK / self.finder.grid().cell_count() + 1
    }

    pub fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::new(&self.finder))
    }

    pub fn edit(
        &mut self,
        changes: impl FnOnce(&mut Editor) -> Result<(), EditError>,
    ) -> Result<Changes, EditError> {
        self.original.get_or_insert_with(|| self.finder.grid().clone());
        let changes = self.finder.edit(changes)?;
        if changes.is_empty() {
            return Ok(changes);
        }
        let grid = self.finder.grid();
        self.edited_cells += changes.cells().count();
        if self.edited_cells > LOGGED_CELLS + grid.cell_count() / LOGGED_PART {
            *self = Self::new(grid.clone(), self.moves);
        } else {
            self.edits.push(changes.cells().map(|cell| (cell, Paint::of(grid, cell))).collect());
            self.places.take();
            self.finder.warm_up(self.moves);
        }
        Ok(changes)
    }

    pub fn save(&self) -> SavedMap {
        let grid = self.original.as_ref().unwrap_or(self.finder.grid());
        let mut floor = vec![0; grid.cell_count().div_ceil(8)];
        for (index, cell) in grid.bounds().cells().enumerate() {
            floor[index / 8] |= u8::from(grid.is_walkable(cell)) << (index % 8);
        }
        SavedMap {
            width: grid.width(),
            height: grid.height(),
            floor,
            costs: grid.costs().map(|costs| costs.values().to_vec()),
            classes: grid.classes().map(|classes| classes.values().to_vec()),
            was_prepared: self.was_prepared,
            edits: self.edits.clone(),
        }
    }

    pub fn restore(saved: SavedMap, moves: Moves) -> Option<Self> {
        let SavedMap { width, height, floor, costs, classes, was_prepared, edits } = saved;
        let mut bits = floor.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
        let mut grid =
            Grid::from_fn(width.into(), height.into(), |_| bits.next() == Some(true)).ok()?;
        if let Some(costs) = costs {
            grid.set_costs(Layer::from_values(width, height, costs)?).ok()?;
        }
        if let Some(classes) = classes {
            grid.set_classes(Layer::from_values(width, height, classes)?).ok()?;
        }
        let mut map = Self::new(grid, moves);
        if was_prepared {
            map.prepare();
        }
        for edit in edits {
            map.edit(|editor| {
                edit.iter().try_for_each(|&(cell, paint)| {
                    editor.set_walkable(cell, paint.is_floor)?;
                    editor.set_cost(cell, paint.cost)?;
                    editor.set_class(cell, paint.class)
                })
            })
            .ok()?;
        }
        Some(map)
    }
}
