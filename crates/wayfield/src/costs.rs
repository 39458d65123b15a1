//! What it costs to enter a cell: its own cost, and a table for each kind of unit.

use std::{fmt, sync::Arc};

use crate::{Cell, Grid, GridError, Layer, Rect};

#[inline]
pub(crate) fn is_cost(cost: f64) -> bool {
    (cost > 0.0) & (cost < f64::INFINITY)
}

/// The costs of a map's cells. A map on which all are 1 need not store them.
#[derive(Clone, Default)]
pub(crate) struct Costs {
    layer: Option<Layer<f64>>,
    other_than_one: usize,
}

/// Counts of costs.
#[derive(Clone, Copy, Default)]
struct Tally {
    valid: usize,
    other_than_one: usize,
}

impl Tally {
    /// Has no branch, so that it runs on several costs at once.
    fn and(self, costs: &[f64]) -> Self {
        costs.iter().fold(self, |Self { valid, other_than_one }, &cost| Self {
            valid: valid + usize::from(is_cost(cost)),
            other_than_one: other_than_one + usize::from(cost != 1.0),
        })
    }
}

impl Costs {
    fn new(costs: Layer<f64>, Tally { valid, other_than_one }: Tally) -> Result<Self, GridError> {
        if valid < costs.values().len() {
            let cell =
                costs.cell_at(costs.values().iter().take_while(|&&cost| is_cost(cost)).count());
            return Err(GridError::Cost { cost: costs[cell], cell });
        }
        Ok(Self { layer: (other_than_one > 0).then_some(costs), other_than_one })
    }

    #[inline]
    fn layer(&self) -> Option<&Layer<f64>> {
        self.layer.as_ref().filter(|_| self.other_than_one > 0)
    }
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        self.layer() == other.layer()
    }
}

/// Costs and classes.
impl Grid {
    /// A map from the cost of each cell. A cost of 0 or of infinity makes a wall.
    ///
    /// ```
    /// use wayfield::{Grid, Layer};
    ///
    /// let grid = Grid::from_costs(Layer::from_values(3, 1, vec![1.0, 0.25, 0.0]).unwrap())?;
    /// assert_eq!((grid.cost((1, 0)), grid.is_walkable((2, 0))), (0.25, false));
    /// # Ok::<(), wayfield::GridError>(())
    /// ```
    pub fn from_costs(mut costs: Layer<f64>) -> Result<Self, GridError> {
        let (width, height) = (usize::from(costs.width()), usize::from(costs.height()));
        let (mut grid, mut walkable) = (Self::new(width, height)?, vec![false; width]);
        let is_wall = |cost: f64| (cost == 0.0) | (cost == f64::INFINITY);
        // A row at a time, so that each is fetched from memory once.
        let mut tally = Tally::default();
        for (row, y) in costs.values_mut().chunks_mut(width).zip(0..) {
            walkable.iter_mut().zip(&*row).for_each(|(walkable, &cost)| *walkable = !is_wall(cost));
            if walkable.contains(&false) {
                row.iter_mut().for_each(|cost| *cost = if is_wall(*cost) { 1.0 } else { *cost });
            }
            tally = tally.and(row);
            grid.set_row(y, &walkable);
        }
        grid.costs = Costs::new(costs, tally)?;
        Ok(grid)
    }

    /// What a straight step into `cell` costs. A wall keeps its cost for when it is cleared.
    ///
    /// # Panics
    /// May panic if `cell` is off the map.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> f64 {
        self.costs().map_or(1.0, |costs| costs[cell.into()])
    }

    /// The cost of each cell, or `None` if all are 1.
    #[inline]
    pub fn costs(&self) -> Option<&Layer<f64>> {
        self.costs.layer()
    }

    /// Sets the cost of `cell`: any finite number above 0.
    ///
    /// # Panics
    /// If `cell` is off the map.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), GridError> {
        let (cell, width, height) = (cell.into(), self.width(), self.height());
        assert!(self.bounds().contains(cell), "{cell} is off the map");
        if !is_cost(cost) {
            return Err(GridError::Cost { cost, cell });
        }
        let old = self.cost(cell);
        if old != cost {
            let Costs { layer, other_than_one } = &mut self.costs;
            layer.get_or_insert_with(|| Layer::filled(width, height, 1.0))[cell] = cost;
            *other_than_one = *other_than_one + usize::from(old == 1.0) - usize::from(cost == 1.0);
        }
        Ok(())
    }

    /// Sets the cost of every cell, and leaves the walls as they are.
    pub fn set_costs(&mut self, costs: Layer<f64>) -> Result<(), GridError> {
        self.check_layer(&costs)?;
        let tally = Tally::default().and(costs.values());
        self.costs = Costs::new(costs, tally)?;
        Ok(())
    }

    /// The terrain class of `cell`, which a [`CostTable`] prices. It is 0 unless set.
    ///
    /// # Panics
    /// May panic if `cell` is off the map.
    #[inline]
    pub fn class(&self, cell: impl Into<Cell>) -> u8 {
        self.classes().map_or(0, |classes| classes[cell.into()])
    }

    /// The terrain class of each cell, if any was set.
    #[inline]
    pub fn classes(&self) -> Option<&Layer<u8>> {
        self.classes.as_ref()
    }

    /// Sets the terrain class of `cell`.
    ///
    /// # Panics
    /// If `cell` is off the map.
    pub fn set_class(&mut self, cell: impl Into<Cell>, class: u8) {
        let (cell, width, height) = (cell.into(), self.width(), self.height());
        assert!(self.bounds().contains(cell), "{cell} is off the map");
        self.classes.get_or_insert_with(|| Layer::filled(width, height, 0))[cell] = class;
    }

    /// Sets the terrain class of every cell.
    pub fn set_classes(&mut self, classes: Layer<u8>) -> Result<(), GridError> {
        self.check_layer(&classes)?;
        self.classes = Some(classes);
        Ok(())
    }

    /// The map as a unit with `table` finds it: closed classes are wall, and each cell's cost is
    /// multiplied by that of its class.
    pub fn priced_by(&self, table: &CostTable) -> Self {
        self.priced_within(table, self.bounds())
    }

    pub(crate) fn priced_within(&self, table: &CostTable, window: Rect) -> Self {
        let price = |cell: Cell| table.price(self, cell.offset(window.x.into(), window.y.into()));
        let costs = Layer::from_fn(window.width, window.height, |cell| price(cell).unwrap_or(0.0));
        Self::from_costs(costs).expect("the size and the costs are those of a map")
    }

    fn check_layer<T>(&self, layer: &Layer<T>) -> Result<(), GridError> {
        if layer.bounds() == self.bounds() {
            return Ok(());
        }
        Err(GridError::LayerSize { layer: layer.bounds(), map: self.bounds() })
    }
}

/// What each terrain class costs one kind of unit. Clones share their memory.
///
/// ```
/// const ROAD: u8 = 1;
/// const PARK: u8 = 2;
/// let car = wayfield::CostTable::closed().with(ROAD, 0.5)?;
/// let walker = wayfield::CostTable::open().with(ROAD, 3.0)?;
/// assert_eq!((car.cost(PARK), walker.cost(PARK)), (None, Some(1.0)));
/// # Ok::<(), wayfield::GridError>(())
/// ```
#[derive(Clone)]
pub struct CostTable(Arc<[f64; 256]>);

const CLOSED: f64 = 0.0;

impl CostTable {
    /// A table in which every class costs 1.
    pub fn open() -> Self {
        Self(Arc::new([1.0; 256]))
    }

    /// A table in which every class is closed.
    pub fn closed() -> Self {
        Self(Arc::new([CLOSED; 256]))
    }

    /// Sets the cost of `class`. A cost of 0 or of infinity closes it.
    pub fn with(mut self, class: u8, cost: f64) -> Result<Self, GridError> {
        if cost.is_nan() || cost < 0.0 {
            return Err(GridError::ClassCost { cost, class });
        }
        Arc::make_mut(&mut self.0)[usize::from(class)] = if is_cost(cost) { cost } else { CLOSED };
        Ok(self)
    }

    /// The cost of `class`, or `None` if it is closed.
    #[inline]
    pub fn cost(&self, class: u8) -> Option<f64> {
        Some(self.0[usize::from(class)]).filter(|&cost| cost != CLOSED)
    }

    /// The cost of `cell` to this unit, or `None` if it cannot go there.
    #[inline]
    fn price(&self, grid: &Grid, cell: Cell) -> Option<f64> {
        let factor = self.cost(grid.class(cell)).filter(|_| grid.is_walkable(cell))?;
        Some((factor * grid.cost(cell)).clamp(f64::MIN_POSITIVE, f64::MAX))
    }
}

impl PartialEq for CostTable {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// Lists the classes that differ from the last.
impl fmt::Debug for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = self.cost(u8::MAX);
        let listed = (0..u8::MAX).map(|class| (class, self.cost(class)));
        f.debug_map().entries(listed.filter(|row| row.1 != others)).entry(&(..), &others).finish()
    }
}
