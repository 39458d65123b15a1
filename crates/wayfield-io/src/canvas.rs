//! A map in the making. Its memory grows with what a file holds, not with what it claims.

use wayfield::{Grid, Layer};

use crate::{fault::Reading, memory::reserve};

/// The cost that stands for a wall. So does infinity.
pub(crate) const WALL: f64 = 0.0;

#[inline]
fn is_floor(cost: f64) -> bool {
    (cost > WALL) & (cost < f64::INFINITY)
}

pub(crate) struct Canvas {
    width: usize,
    height: usize,
    /// A bit a cell, lowest first. Each row starts a new byte.
    floor: Vec<u8>,
    /// Empty until a cost other than 1 is met. The cells past its end cost 1.
    costs: Vec<f64>,
}

impl Canvas {
    /// A canvas that is all wall.
    pub fn new(width: usize, height: usize) -> Reading<Self> {
        Grid::check_size(width, height)?;
        Ok(Self { width, height, floor: vec![0; width.div_ceil(8) * height], costs: Vec::new() })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(8)
    }

    pub fn open_all(&mut self) {
        self.floor.fill(u8::MAX);
    }

    /// Sets row `y` from its costs, none of them negative or NaN. The canvas grows to hold it.
    pub fn put_row(&mut self, y: usize, costs: &[f64]) -> Reading<()> {
        let stride = self.stride();
        if y >= self.height {
            Grid::check_size(self.width, y + 1)?;
            self.height = y + 1;
            self.floor.resize(stride * self.height, 0);
        }
        pack(costs, is_floor, &mut self.floor[y * stride..][..stride]);
        let stored = |&cost: &f64| if is_floor(cost) { cost } else { 1.0 };
        let is_priced =
            || costs.iter().fold(false, |is_priced, cost| is_priced | (stored(cost) != 1.0));
        if !self.costs.is_empty() || is_priced() {
            self.reserve_costs()?;
            self.costs.resize(y * self.width, 1.0);
            self.costs.extend(costs.iter().map(stored));
        }
        Ok(())
    }

    #[inline]
    pub fn set_floor(&mut self, [x, y]: [usize; 2], is_floor: bool) {
        let place = y * self.stride() + x / 8;
        self.floor[place] = self.floor[place] & !(1 << (x % 8)) | u8::from(is_floor) << (x % 8);
    }

    /// Sets the cost of a cell. A wall's cost makes it a wall, but no cost makes it floor.
    #[inline]
    pub fn charge(&mut self, [x, y]: [usize; 2], cost: f64) -> Reading<()> {
        let place = y * self.width + x;
        if !is_floor(cost) {
            self.set_floor([x, y], false);
        } else if let Some(stored) = self.costs.get_mut(place) {
            *stored = cost;
        } else if cost != 1.0 {
            self.reserve_costs()?;
            self.costs.resize((y + 1) * self.width, 1.0);
            self.costs[place] = cost;
        }
        Ok(())
    }

    fn reserve_costs(&mut self) -> Reading<()> {
        let more = self.width * self.height - self.costs.len();
        reserve(&mut self.costs, more)
    }

    pub fn finish(mut self) -> Reading<Grid> {
        self.floor.shrink_to_fit();
        let mut grid = Grid::new(self.width, self.height)?;
        for (y, bits) in self.floor.chunks(self.stride()).enumerate() {
            set_packed_row(&mut grid, y as u16, bits);
        }
        if !self.costs.is_empty() {
            self.costs.resize(self.width * self.height, 1.0);
            self.costs.shrink_to_fit();
            set_costs(&mut grid, self.costs)?;
        }
        Ok(grid)
    }

    /// Finishes a canvas whose rows are the columns of the map.
    pub fn finish_transposed(mut self) -> Reading<Grid> {
        let [height, width] = self.size();
        let (mut grid, mut row) = (Grid::new(width, height)?, vec![false; width]);
        let mut eight_rows = Vec::new();
        for y in 0..height {
            if y % 8 == 0 {
                eight_rows.clear();
                eight_rows.extend(self.floor[y / 8..].iter().step_by(self.stride()));
            }
            let bit = 1u8 << (y % 8);
            row.iter_mut().zip(&eight_rows).for_each(|(cell, bits)| *cell = bit & bits != 0u8);
            grid.set_row(y as u16, &row);
        }
        if !self.costs.is_empty() {
            self.reserve_costs()?;
            self.costs.resize(width * height, 1.0);
            set_costs(&mut grid, transposed(&self.costs, width, height)?)?;
        }
        Ok(grid)
    }
}

/// The rows of a map that is given as `columns`.
fn transposed(columns: &[f64], width: usize, height: usize) -> Reading<Vec<f64>> {
    // A band of rows at a time, so that each line of the cache is used whole.
    const BAND: usize = 16;
    let mut rows = Vec::new();
    reserve(&mut rows, columns.len())?;
    for top in (0..height).step_by(BAND) {
        let bottom = height.min(top + BAND);
        rows.resize(bottom * width, 1.0);
        for (x, column) in columns.chunks(height).enumerate() {
            (top..bottom).for_each(|y| rows[y * width + x] = column[y]);
        }
    }
    Ok(rows)
}

fn set_costs(grid: &mut Grid, costs: Vec<f64>) -> Reading<()> {
    Ok(grid.set_costs(layer_of(grid, costs))?)
}

/// A layer of `values`, which are one for each cell of `grid`.
pub(crate) fn layer_of<T>(grid: &Grid, values: Vec<T>) -> Layer<T> {
    Layer::from_values(grid.width(), grid.height(), values).expect("there is a value a cell")
}

/// Writes a bit for each of `cells`, lowest first.
#[inline]
fn pack<T: Copy>(cells: &[T], is_set: impl Fn(T) -> bool, bits: &mut [u8]) {
    let byte = |cells: &[T]| cells.iter().rev().fold(0, |byte, &c| byte << 1 | u8::from(is_set(c)));
    let (eights, rest) = cells.as_chunks::<8>();
    bits.iter_mut().zip(eights).for_each(|(bits, eight)| *bits = byte(eight));
    if let Some(last) = bits.get_mut(eights.len()) {
        *last = byte(rest);
    }
}

/// Row `y` of `grid` with a bit a cell, lowest first, set for floor.
pub(crate) fn pack_row(grid: &Grid, y: u16) -> Vec<u8> {
    let cells: Vec<bool> = (0..grid.width()).map(|x| grid.is_walkable((x, y))).collect();
    let mut bits = vec![0; cells.len().div_ceil(8)];
    pack(&cells, |is_floor| is_floor, &mut bits);
    bits
}

/// Sets row `y` of `grid` from bits as [`pack_row`] writes them.
pub(crate) fn set_packed_row(grid: &mut Grid, y: u16, bits: &[u8]) {
    // The multiplication copies a byte eight times, and each copy keeps one bit.
    let spread = |&byte: &u8| {
        let kept = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        kept.to_le_bytes().map(|bit| bit != 0)
    };
    let cells: Vec<[bool; 8]> = bits.iter().map(spread).collect();
    grid.set_row(y, &cells.as_flattened()[..grid.width().into()]);
}

/// Each cost of `grid` once, in rising order, unless there are more than `most`.
pub(crate) fn distinct_costs(grid: &Grid, most: usize) -> Option<Vec<f64>> {
    let mut distinct = Vec::new();
    for run in grid.costs().map_or(&[1.0][..], Layer::values).chunk_by(f64::eq) {
        if let Err(place) = distinct.binary_search_by(|known: &f64| known.total_cmp(&run[0])) {
            (distinct.len() < most).then(|| distinct.insert(place, run[0]))?;
        }
    }
    Some(distinct)
}
