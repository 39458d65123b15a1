//! The map as bits, laid out once for each straight direction so that every scan runs forwards.

use crate::{
    Cell,
    bits::{Bits, Patch},
    moves::{Direction, STEPS},
};

/// The map, turned so that one straight direction runs along the bits.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub floor: Bits,
    /// The floor without the jump points of this direction.
    open: Bits,
    /// The cells from which a rib meets a jump point before it meets a wall.
    pub fruitful: Bits,
    /// The cells from which a diagonal step is legal: into the lane before, and the lane after.
    slants: [Bits; 2],
    origin: usize,
    per_x: isize,
    per_y: isize,
}

impl Lanes {
    /// For east, south, west and north.
    pub fn of(floor: &Bits) -> [Self; 4] {
        let (rows, columns) = (floor.clone(), floor.transposed());
        let east = Self::new(rows.index(Cell::default()), (1, rows.stride() as isize), rows);
        let south =
            Self::new(columns.index(Cell::default()), (columns.stride() as isize, 1), columns);
        let (west, north) = (east.reversed(), south.reversed());
        [east, south, west, north]
    }

    fn new(origin: usize, (per_x, per_y): (isize, isize), floor: Bits) -> Self {
        let open = floor.select(|patch| !is_jump_point(patch, 0));
        let fruitful = floor.select(|patch| is_jump_point(patch, 1)).spread_back(&open);
        let slants =
            [floor.select(|patch| may_slant(patch, -1)), floor.select(|patch| may_slant(patch, 1))];
        Self { floor, open, fruitful, slants, origin, per_x, per_y }
    }

    fn reversed(&self) -> Self {
        Self::new(
            self.floor.last_index() - self.origin,
            (-self.per_x, -self.per_y),
            self.floor.reversed(),
        )
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        self.origin.wrapping_add_signed(cell.x as isize * self.per_x + cell.y as isize * self.per_y)
    }

    /// What a step in `direction` adds to an index.
    #[inline]
    pub fn step(&self, direction: Direction) -> isize {
        let (dx, dy) = STEPS[direction];
        dx as isize * self.per_x + dy as isize * self.per_y
    }

    /// The cells from which a step in `direction`, one of the two diagonals ahead, is legal.
    #[inline]
    pub fn slants(&self, direction: Direction) -> &Bits {
        &self.slants[usize::from(self.step(direction) > 0)]
    }

    pub fn is_open(&self, index: usize) -> bool {
        self.open.get(index)
    }

    /// How many steps lead from the `fruitful` cell at `index` to its jump point.
    #[inline]
    pub fn jump(&self, index: usize) -> u32 {
        self.open.ones_from(index + 1, u32::MAX) + 1
    }

    /// How many cells there are from which a rib runs up to `index`.
    pub fn run_up(&self, index: usize) -> u32 {
        let open = self.open.ones_before(index);
        open + u32::from(self.floor.get(index - 1 - open as usize))
    }

    /// Follows a change of the floor near `cell`. Returns whether ribs now see it otherwise.
    pub fn refresh(&mut self, cell: Cell) -> bool {
        let index = self.index(cell);
        let was_open = self.open.get(index);
        self.open.set(index, self.floor.selects(index, |patch| !is_jump_point(patch, 0)));
        for (slants, side) in self.slants.iter_mut().zip([-1, 1]) {
            slants.set(index, self.floor.selects(index, |patch| may_slant(patch, side)));
        }
        was_open != self.open.get(index)
    }

    /// Follows a change in what the ribs that run up to `cell` meet, after every `refresh`.
    pub fn refresh_ribs(&mut self, cell: Cell) {
        let index = self.index(cell);
        let is_fruitful =
            |from: usize| self.floor.get(from) && self.floor.get(from + self.jump(from) as usize);
        let (before, here) = (is_fruitful(index - 1), is_fruitful(index));
        self.fruitful.fill(index - self.run_up(index) as usize..index, before);
        self.fruitful.set(index, here);
    }

    pub fn bytes(&self) -> usize {
        [&self.floor, &self.open, &self.fruitful]
            .into_iter()
            .chain(&self.slants)
            .map(Bits::bytes)
            .sum()
    }
}

/// Whether a wall that ran alongside has just ended at the cell itself (`ahead` 0) or the next (1).
#[inline]
fn is_jump_point(floor: Patch, ahead: isize) -> u64 {
    let wall_ends = |side| floor.at(ahead, side) & !floor.at(ahead - 1, side);
    floor.at(ahead - 1, 0) & floor.at(ahead, 0) & (wall_ends(-1) | wall_ends(1))
}

#[inline]
fn may_slant(floor: Patch, side: isize) -> u64 {
    floor.at(1, 0) & floor.at(0, side) & floor.at(1, side)
}

/// A bit for each floor cell that lies diagonally off the convex corner of a wall.
pub(crate) fn corner_bits(floor: &Bits) -> Bits {
    floor.select(|floor| {
        let towards = |dx, dy| floor.at(dx, 0) & floor.at(0, dy) & !floor.at(dx, dy);
        towards(-1, -1) | towards(1, -1) | towards(-1, 1) | towards(1, 1)
    })
}
