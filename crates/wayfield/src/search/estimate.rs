//! Lower bounds on what is left of a way.

use crate::{
    Cell, Moves,
    moves::{DIAGONAL, Length, STRAIGHT},
};

/// A length that the way from a cell to the search's target cannot be below.
pub(crate) trait Estimate: Copy {
    /// Whether many steps hardly raise it, so that the queue has to sort more finely.
    const IS_TIGHT: bool = false;

    /// Hints that `node` will soon be asked about.
    #[inline(always)]
    fn prefetch(&self, _node: usize) {}

    fn left_from(&self, cell: Cell) -> Length;
}

/// The estimate of a flood, which has no target.
impl Estimate for () {
    #[inline(always)]
    fn left_from(&self, _: Cell) -> Length {
        0
    }
}

/// The way over open ground, where every cell is as cheap as the cheapest.
#[derive(Clone, Copy)]
pub(crate) struct Beeline {
    target: Cell,
    straight: Length,
    saved_by_diagonal: Length,
}

impl Beeline {
    /// With steps that are at least `[straight, diagonal]` long.
    #[inline]
    pub fn new(target: Cell, moves: Moves, [straight, diagonal]: [Length; 2]) -> Self {
        let saved_by_diagonal = if moves == Moves::Four { 0 } else { 2 * straight - diagonal };
        Self { target, straight, saved_by_diagonal }
    }

    /// On a map with no costs.
    #[inline]
    pub fn level(target: Cell, moves: Moves) -> Self {
        Self::new(target, moves, [STRAIGHT, DIAGONAL])
    }
}

impl Estimate for Beeline {
    #[inline(always)]
    fn left_from(&self, cell: Cell) -> Length {
        let (dx, dy) = cell.delta_to(self.target);
        let (dx, dy) = (Length::from(dx.unsigned_abs()), Length::from(dy.unsigned_abs()));
        (dx + dy) * self.straight - dx.min(dy) * self.saved_by_diagonal
    }
}

/// The better of two.
impl<A: Estimate, B: Estimate> Estimate for (A, B) {
    const IS_TIGHT: bool = A::IS_TIGHT || B::IS_TIGHT;

    #[inline(always)]
    fn prefetch(&self, node: usize) {
        self.0.prefetch(node);
        self.1.prefetch(node);
    }

    #[inline(always)]
    fn left_from(&self, cell: Cell) -> Length {
        self.0.left_from(cell).max(self.1.left_from(cell))
    }
}
