//! Changes to a finder's map, gathered so that they take effect together or not at all.

use crate::{Cell, EditError, Grid, Rect};

/// Gathers the changes of one [`Finder::edit`](crate::Finder::edit). Later ones win.
#[derive(Debug)]
pub struct Editor<'a> {
    grid: &'a Grid,
    strokes: Vec<(Rect, bool)>,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        Self { grid, strokes: Vec::new() }
    }

    /// The map as it was before this edit.
    pub fn grid(&self) -> &Grid {
        self.grid
    }

    /// Makes a cell or a rectangle wall.
    pub fn block(&mut self, cells: impl Into<Rect>) -> Result<(), EditError> {
        self.set_walkable(cells, false)
    }

    /// Makes a cell or a rectangle floor.
    pub fn clear(&mut self, cells: impl Into<Rect>) -> Result<(), EditError> {
        self.set_walkable(cells, true)
    }

    /// Makes a cell or a rectangle floor or wall.
    pub fn set_walkable(
        &mut self,
        cells: impl Into<Rect>,
        walkable: bool,
    ) -> Result<(), EditError> {
        let (rect, width, height) = (cells.into(), self.grid.width(), self.grid.height());
        let fits = |start: u16, size: u16, side: u16| {
            start.checked_add(size).is_some_and(|end| end <= side)
        };
        if !(fits(rect.x, rect.width, width) && fits(rect.y, rect.height, height)) {
            return Err(EditError::OffMap { rect, width, height });
        }
        self.strokes.push((rect, walkable));
        Ok(())
    }

    /// The cells that end up different from what they are now.
    pub(crate) fn into_changes(self) -> Changes {
        let cells_of =
            |&(rect, walkable): &(Rect, bool)| rect.cells().map(move |cell| (cell, walkable));
        let mut painted: Vec<(Cell, bool)> = self.strokes.iter().rev().flat_map(cells_of).collect();
        painted.sort_by_key(|(cell, _)| (cell.y, cell.x));
        painted.dedup_by_key(|(cell, _)| *cell);
        painted.retain(|&(cell, walkable)| self.grid.is_walkable(cell) != walkable);
        let made =
            |floor: bool| painted.iter().filter(move |paint| paint.1 == floor).map(|paint| paint.0);
        Changes { flipped: made(true).chain(made(false)).collect(), cleared: made(true).count() }
    }
}

/// What an edit really changed. Blocking a wall, for one, changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The cleared cells, then the blocked ones.
    pub(crate) flipped: Vec<Cell>,
    cleared: usize,
}

impl Changes {
    /// The cells that became floor, row by row.
    pub fn cleared(&self) -> &[Cell] {
        &self.flipped[..self.cleared]
    }

    /// The cells that became wall, row by row.
    pub fn blocked(&self) -> &[Cell] {
        &self.flipped[self.cleared..]
    }

    /// Whether the map is as it was.
    pub fn is_empty(&self) -> bool {
        self.flipped.is_empty()
    }
}
