//! Changes to a finder's map, gathered so that they take effect together or not at all.

use crate::{Cell, EditError, Grid, Rect, costs::is_cost};

/// Gathers the changes of one [`Finder::edit`](crate::Finder::edit). Later ones win.
#[derive(Debug)]
pub struct Editor<'a> {
    grid: &'a Grid,
    walls: Vec<(Rect, bool)>,
    costs: Vec<(Rect, f64)>,
    classes: Vec<(Rect, u8)>,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        Self { grid, walls: Vec::new(), costs: Vec::new(), classes: Vec::new() }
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
        self.walls.push((self.on_map(cells.into())?, walkable));
        Ok(())
    }

    /// Sets the cost of a cell or a rectangle: any finite number above 0. Walls stay walls.
    pub fn set_cost(&mut self, cells: impl Into<Rect>, cost: f64) -> Result<(), EditError> {
        let rect = self.on_map(cells.into())?;
        if !is_cost(cost) {
            return Err(EditError::Cost { cost, cell: Cell::new(rect.x, rect.y) });
        }
        self.costs.push((rect, cost));
        Ok(())
    }

    /// Sets the terrain class of a cell or a rectangle.
    pub fn set_class(&mut self, cells: impl Into<Rect>, class: u8) -> Result<(), EditError> {
        self.classes.push((self.on_map(cells.into())?, class));
        Ok(())
    }

    fn on_map(&self, rect: Rect) -> Result<Rect, EditError> {
        let (width, height) = (self.grid.width(), self.grid.height());
        let fits = |start: u16, size: u16, side: u16| {
            start.checked_add(size).is_some_and(|end| end <= side)
        };
        if fits(rect.x, rect.width, width) && fits(rect.y, rect.height, height) {
            Ok(rect)
        } else {
            Err(EditError::OffMap { rect, width, height })
        }
    }

    /// The cells that end up different from what they are now.
    pub(crate) fn into_changes(self) -> Changes {
        let painted = differences(&self.walls, |cell| self.grid.is_walkable(cell));
        let made =
            |floor: bool| painted.iter().filter(move |paint| paint.1 == floor).map(|paint| paint.0);
        Changes {
            flipped: made(true).chain(made(false)).collect(),
            cleared: made(true).count(),
            costs: differences(&self.costs, |cell| self.grid.cost(cell)),
            classes: differences(&self.classes, |cell| self.grid.class(cell)),
        }
    }
}

/// The last value painted on each cell, row by row, where it is not the `present` one.
fn differences<T: Copy + PartialEq>(
    strokes: &[(Rect, T)],
    present: impl Fn(Cell) -> T,
) -> Vec<(Cell, T)> {
    let cells_of = |&(rect, value): &(Rect, T)| rect.cells().map(move |cell| (cell, value));
    let mut painted: Vec<(Cell, T)> = strokes.iter().rev().flat_map(cells_of).collect();
    painted.sort_by_key(|(cell, _)| (cell.y, cell.x));
    painted.dedup_by_key(|(cell, _)| *cell);
    painted.retain(|&(cell, value)| present(cell) != value);
    painted
}

/// What an edit really changed. Blocking a wall, for one, changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// The cleared cells, then the blocked ones.
    pub(crate) flipped: Vec<Cell>,
    cleared: usize,
    costs: Vec<(Cell, f64)>,
    classes: Vec<(Cell, u8)>,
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

    /// The cells whose cost changed, row by row, each with its new cost.
    pub fn costs(&self) -> &[(Cell, f64)] {
        &self.costs
    }

    /// The cells whose terrain class changed, row by row, each with its new class.
    pub fn classes(&self) -> &[(Cell, u8)] {
        &self.classes
    }

    /// Every cell that changed in any way. One that changed in two ways comes twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let repriced = self.costs.iter().map(|change| change.0);
        let reclassed = self.classes.iter().map(|change| change.0);
        self.flipped.iter().copied().chain(repriced).chain(reclassed)
    }

    /// Whether the map is as it was.
    pub fn is_empty(&self) -> bool {
        self.costs.is_empty() && self.classes.is_empty() && self.flipped.is_empty()
    }
}
