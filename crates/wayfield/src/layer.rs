//! A value for every cell of a map.

use std::ops::{Index, IndexMut};

use crate::{Cell, Rect, memory};

/// A value for every cell of a map, stored row by row and indexed by [`Cell`].
///
/// ```
/// use wayfield::{Cell, Layer};
///
/// let slope = Layer::from_fn(3, 2, |cell| cell.x + 10 * cell.y);
/// assert_eq!((slope[Cell::new(2, 1)], slope.values()[1]), (12, 1));
/// ```
#[derive(Debug, PartialEq)]
pub struct Layer<T> {
    width: u16,
    height: u16,
    values: Vec<T>,
}

impl<T> Layer<T> {
    /// A layer with `value` in every cell.
    pub fn filled(width: u16, height: u16, value: T) -> Self
    where
        T: Clone,
    {
        let count = usize::from(width) * usize::from(height);
        let mut values = memory::with_room(count);
        values.resize(count, value);
        Self { width, height, values }
    }

    /// A layer with the `value` of each cell, which is asked row by row.
    pub fn from_fn(width: u16, height: u16, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = memory::with_room(usize::from(width) * usize::from(height));
        (0..height).for_each(|y| values.extend((0..width).map(|x| value(Cell::new(x, y)))));
        Self { width, height, values }
    }

    /// A layer of `values`, row by row, or `None` if they are not `width × height` in number.
    pub fn from_values(width: u16, height: u16, values: Vec<T>) -> Option<Self> {
        let fits = values.len() == usize::from(width) * usize::from(height);
        fits.then_some(Self { width, height, values })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The whole layer as a rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The values, row by row.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The values, row by row.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The values, row by row.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Where the value of `cell` stands in [`values`](Self::values).
    #[inline]
    pub fn index_of(&self, cell: Cell) -> usize {
        debug_assert!(self.bounds().contains(cell), "{cell} is off the layer");
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// The cell whose value stands at `index` in [`values`](Self::values).
    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index % width) as u16, (index / width) as u16)
    }
}

impl<T: Clone> Clone for Layer<T> {
    fn clone(&self) -> Self {
        let mut values = memory::with_room(self.values.len());
        values.extend_from_slice(&self.values);
        Self { values, ..*self }
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}
