//! The map as bits, laid out once for each straight direction so that every scan runs forwards.

use crate::{
    Cell,
    bits::Bits,
    moves::{Direction, STEPS},
};

/// The map, turned so that one straight direction runs along the bits.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub floor: Bits,
    pub corners: Bits,
    /// The floor without the jump points of this direction.
    pub open: Bits,
    origin: usize,
    per_x: isize,
    per_y: isize,
}

impl Lanes {
    /// For east, south, west and north.
    pub fn of(floor: &Bits, corners: Bits) -> [Self; 4] {
        let (columns, origin) = (floor.transposed(), |bits: &Bits| bits.index(Cell::default()));
        let south = Self::new(
            origin(&columns),
            (columns.stride() as isize, 1),
            columns,
            corners.transposed(),
        );
        let east = Self::new(origin(floor), (1, floor.stride() as isize), floor.clone(), corners);
        let (west, north) = (east.reversed(), south.reversed());
        [east, south, west, north]
    }

    fn new(origin: usize, (per_x, per_y): (isize, isize), floor: Bits, corners: Bits) -> Self {
        let open = floor.select(|index| !jump_points(&floor, index));
        Self { floor, corners, open, origin, per_x, per_y }
    }

    fn reversed(&self) -> Self {
        let origin = self.floor.last_index() - self.origin;
        Self::new(
            origin,
            (-self.per_x, -self.per_y),
            self.floor.reversed(),
            self.corners.reversed(),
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

    /// How many steps ahead of `index` the next jump point is, unless a wall comes first.
    #[inline]
    pub fn jump(&self, index: usize) -> Option<u32> {
        let steps = self.open.ones_from(index + 1, u32::MAX) + 1;
        self.floor.get(index + steps as usize).then_some(steps)
    }

    /// Follows a change of the floor near `cell`. Returns whether scans now see it otherwise.
    pub fn refresh(&mut self, cell: Cell, is_corner: bool) -> bool {
        let index = self.index(cell);
        let is_open = self.floor.get(index) && jump_points(&self.floor, index) & 1 == 0;
        let changed = is_open != self.open.get(index);
        self.open.set(index, is_open);
        self.corners.set(index, is_corner);
        changed
    }

    pub fn bytes(&self) -> usize {
        self.floor.bytes() + self.corners.bytes() + self.open.bytes()
    }
}

/// Of the 64 cells from `index` on, those at which a wall that ran alongside has just ended.
#[inline]
fn jump_points(floor: &Bits, index: usize) -> u64 {
    let wall_ends = |side: usize| floor.window(side) & !floor.window(side - 1);
    floor.window(index - 1)
        & (wall_ends(index - floor.stride()) | wall_ends(index + floor.stride()))
}

/// A bit for each floor cell that lies diagonally off the convex corner of a wall.
pub(crate) fn corner_bits(floor: &Bits) -> Bits {
    floor.select(|index| {
        let towards = |beside: usize, row: usize| {
            floor.window(beside) & floor.window(row) & !floor.window(row + beside - index)
        };
        let (above, below) = (index - floor.stride(), index + floor.stride());
        towards(index - 1, above)
            | towards(index + 1, above)
            | towards(index - 1, below)
            | towards(index + 1, below)
    })
}
