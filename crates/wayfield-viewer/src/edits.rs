//! Brush strokes, and taking them back.

use glam::Vec2;
use wayfield::{Cell, EditError, Editor, Grid};

use crate::scene::centre;

/// What becomes of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Walkable(bool),
    Cost(f64),
}

/// Changes that are made in their order.
#[derive(Clone, Debug, Default)]
pub struct Patch(Vec<(Cell, Change)>);

impl Patch {
    /// Makes `change` to those of `cells` to which it makes a difference. Walls have no cost.
    pub fn of(grid: &Grid, cells: &[Cell], change: Change) -> Self {
        let differs = |&&cell: &&Cell| match change {
            Change::Walkable(walkable) => grid.is_walkable(cell) != walkable,
            Change::Cost(cost) => grid.is_walkable(cell) && grid.cost(cell) != cost,
        };
        Self(cells.iter().filter(differs).map(|&cell| (cell, change)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|&(cell, _)| cell)
    }

    /// Changes `grid`, and returns the patch that changes it back.
    pub fn apply(&self, grid: &mut Grid) -> Self {
        let mut swap = |&(cell, change): &(Cell, Change)| match change {
            Change::Walkable(walkable) => {
                let old = grid.is_walkable(cell);
                grid.set_walkable(cell, walkable);
                (cell, Change::Walkable(old))
            }
            Change::Cost(cost) => {
                let old = grid.cost(cell);
                grid.set_cost(cell, cost).expect("the brush and the map hold only valid costs");
                (cell, Change::Cost(old))
            }
        };
        let mut inverse: Vec<_> = self.0.iter().map(&mut swap).collect();
        inverse.reverse();
        Self(inverse)
    }

    /// Makes the same changes to the map of a finder.
    pub fn edit(&self, map: &mut Editor) -> Result<(), EditError> {
        self.0.iter().try_for_each(|&(cell, change)| match change {
            Change::Walkable(walkable) => map.set_walkable(cell, walkable),
            Change::Cost(cost) => map.set_cost(cell, cost),
        })
    }
}

/// The cells that a round brush, `width` cells wide, covers on its way between two points.
pub fn swept(grid: &Grid, from: Vec2, to: Vec2, width: u16) -> Vec<Cell> {
    let [from, to] = [from, to].map(|point| brush_centre(point, width));
    let radius = f32::from(width) / 2.0 + 0.01;
    let last = Vec2::new(grid.width().into(), grid.height().into()) - 1.0;
    let low = (from.min(to) - radius).max(Vec2::ZERO).to_array().map(|at| at as u16);
    let high = (from.max(to) + radius).min(last).to_array().map(|at| at as u16);
    let is_covered = |&cell: &Cell| {
        let (offset, way) = (centre(cell) - from, to - from);
        let share = (offset.dot(way) / way.length_squared().max(1e-6)).clamp(0.0, 1.0);
        offset.distance(way * share) <= radius
    };
    // Only the part of the way that is within reach of a row can cover any of it.
    let columns = |y: u16| {
        let way = to - from;
        let share = |edge: f32| ((f32::from(y) + 0.5 + edge - from.y) / way.y).clamp(0.0, 1.0);
        let [a, b] = [-radius, radius].map(|edge| from.x + way.x * share(edge));
        low[0].max((a.min(b) - radius) as u16)..=high[0].min((a.max(b) + radius) as u16)
    };
    let cells = (low[1]..=high[1]).flat_map(|y| columns(y).map(move |x| Cell::new(x, y)));
    cells.filter(is_covered).collect()
}

/// A brush of odd width sits on the middle of a cell, and one of even width on a corner.
pub fn brush_centre(point: Vec2, width: u16) -> Vec2 {
    if width % 2 == 1 { point.floor() + 0.5 } else { point.round() }
}

/// A stroke, as the patches that reverse it, the last first.
struct Stroke {
    patches: Vec<Patch>,
    /// Names the state of the map after the stroke.
    version: u64,
}

/// The strokes that can be undone and redone.
#[derive(Default)]
pub struct History {
    done: Vec<Stroke>,
    undone: Vec<Stroke>,
    is_stroke_open: bool,
    versions: u64,
}

impl History {
    /// Adds the reverse of a patch to the present stroke.
    pub fn record(&mut self, inverse: Patch) {
        self.undone.clear();
        self.versions += 1;
        let open = self.done.pop_if(|_| self.is_stroke_open);
        let mut patches = open.map_or_else(Vec::new, |stroke| stroke.patches);
        patches.push(inverse);
        self.done.push(Stroke { patches, version: self.versions });
        self.is_stroke_open = true;
    }

    pub fn end_stroke(&mut self) {
        self.is_stroke_open = false;
    }

    /// Undoes a stroke, or with `redo` repeats one, through `apply`, which reverses a patch.
    pub fn travel(&mut self, redo: bool, apply: impl FnMut(Patch) -> Patch) {
        self.end_stroke();
        let Self { done, undone, .. } = self;
        let (from, to) = if redo { (undone, done) } else { (done, undone) };
        if let Some(Stroke { patches, version }) = from.pop() {
            to.push(Stroke { patches: patches.into_iter().rev().map(apply).collect(), version });
        }
    }

    /// How many strokes can be undone, and how many redone.
    pub fn depths(&self) -> [usize; 2] {
        [self.done.len(), self.undone.len()]
    }

    /// Names the state of the map: 0 as it was made, and the same again after undoing.
    pub fn version(&self) -> u64 {
        self.done.last().map_or(0, |stroke| stroke.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_covers_the_cells_near_its_line() {
        let grid = Grid::new(30, 20).unwrap();
        let points =
            [(-9.0, 4.0), (3.0, 4.0), (25.0, 5.0), (3.0, 40.0), (28.0, 17.0)].map(Vec2::from);
        for (from, to) in points.into_iter().flat_map(|from| points.map(|to| (from, to))) {
            let line = || (0..=200_u16).map(|step| from.lerp(to, f32::from(step) / 200.0));
            let is_within = |cell, reach| line().any(|point| point.distance(centre(cell)) < reach);
            let cells = swept(&grid, from, to, 4);
            for cell in grid.bounds().cells() {
                let is_covered = cells.contains(&cell);
                assert_eq!(is_within(cell, if is_covered { 2.02 } else { 2.0 }), is_covered);
            }
        }
    }
}
