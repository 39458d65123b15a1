//! The map as each kind of unit finds it.
//!
//! A unit with a size or a cost table gets a finder of its own, on a map where all that is closed
//! to it is wall. So every search and every other option serves it unchanged, and as fast.

use std::sync::{Arc, PoisonError, RwLock};

use crate::{
    Cell, Changes, CostTable, EditError, Editor, Finder, Grid, Rect, Size, clearance::Footprint,
    options::Options,
};

/// With more kinds of unit than this, the oldest is forgotten.
const MOST_KINDS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
struct Kind {
    table: Option<CostTable>,
    footprint: Option<Footprint>,
}

#[derive(Debug, Default)]
pub(crate) struct Units(RwLock<Vec<(Kind, Arc<Finder>)>>);

impl Units {
    /// The finder for the unit of `options`, unless that is the one of `grid` itself.
    pub fn finder(&self, grid: &Grid, options: &Options) -> Option<Arc<Finder>> {
        let kind = Kind::of(options)?;
        let known = |units: &[(Kind, Arc<Finder>)]| {
            units.iter().find(|unit| unit.0 == kind).map(|unit| Arc::clone(&unit.1))
        };
        let found = known(&self.0.read().unwrap_or_else(PoisonError::into_inner));
        found.or_else(|| {
            let mut units = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if known(&units).is_none() {
                let excess = (units.len() + 1).saturating_sub(MOST_KINDS);
                units.drain(..excess);
                units.push((kind.clone(), Arc::new(Finder::new(kind.view(grid, grid.bounds())))));
            }
            known(&units)
        })
    }

    fn each_mut(&mut self) -> impl Iterator<Item = (&Kind, &mut Finder)> {
        let units = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).iter_mut();
        units.map(|(kind, finder)| (&*kind, Arc::get_mut(finder).expect("no query is running")))
    }

    /// As [`finder`](Self::finder), to be changed.
    pub fn finder_mut(&mut self, grid: &Grid, options: &Options) -> Option<&mut Finder> {
        self.finder(grid, options)?;
        let wanted = Kind::of(options)?;
        self.each_mut().find_map(|(kind, finder)| (*kind == wanted).then_some(finder))
    }

    /// `grid` is the map after `changes`.
    pub fn repair(&mut self, grid: &Grid, changes: &Changes) {
        for (kind, finder) in self.each_mut() {
            let Some(all) = Rect::around(changes.cells()) else { return };
            let side = 4 * usize::from(kind.reach()) + 8;
            let is_scattered = changes.cells().count().saturating_mul(side * side) < all.area();
            let follow = |map: &mut Editor| {
                if is_scattered {
                    changes.cells().try_for_each(|cell| kind.repaint(grid, cell.into(), map))
                } else {
                    kind.repaint(grid, all, map)
                }
            };
            finder.edit(follow).expect("the cells and costs are those of a map");
        }
    }

    pub fn bytes(&self) -> usize {
        let units = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let bytes = |finder: &Finder| {
            let costs = finder.grid().costs().map_or(0, |costs| size_of_val(costs.values()));
            finder.index_bytes() + finder.grid().floor().bytes() + costs
        };
        units.iter().map(|unit| bytes(&unit.1)).sum()
    }
}

impl Kind {
    fn of(options: &Options) -> Option<Self> {
        let (table, footprint) = (options.table.clone(), options.size.and_then(Size::footprint));
        (table.is_some() || footprint.is_some()).then_some(Self { table, footprint })
    }

    fn reach(&self) -> u16 {
        self.footprint.map_or(0, Footprint::reach)
    }

    /// The part `window` of the unit's map, as if all beyond it were wall.
    fn view(&self, grid: &Grid, window: Rect) -> Grid {
        let mut view = if self.table.is_none() && grid.costs().is_none() {
            let is_walkable =
                |cell: Cell| grid.is_walkable(cell.offset(window.x.into(), window.y.into()));
            Grid::from_fn(window.width.into(), window.height.into(), is_walkable)
                .expect("the size is that of a map")
        } else {
            grid.priced_within(&self.table.clone().unwrap_or_else(CostTable::open), window)
        };
        self.footprint.inspect(|footprint| footprint.fit(&mut view));
        view
    }

    /// Brings the unit's `map` up to date with the cells `changed` of `grid`.
    fn repaint(&self, grid: &Grid, changed: Rect, map: &mut Editor) -> Result<(), EditError> {
        let affected = changed.grown(self.reach(), grid.bounds());
        let window = affected.grown(self.reach(), grid.bounds());
        let view = self.view(grid, window);
        for cell in affected.cells() {
            let seen = Cell::new(cell.x - window.x, cell.y - window.y);
            if view.is_walkable(seen) != map.grid().is_walkable(cell) {
                map.set_walkable(cell, view.is_walkable(seen))?;
            }
            if view.cost(seen) != map.grid().cost(cell) {
                map.set_cost(cell, view.cost(seen))?;
            }
        }
        Ok(())
    }
}
