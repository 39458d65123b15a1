//! The nine things that a bot can do in a tick.

pub use wayfield::support::exits;
use wayfield::{Cell, Moves, support::STEPS};

/// A step, numbered clockwise from east so that the even ones are straight, or [`STAY`].
pub type Move = usize;

/// The move of a bot that waits.
pub const STAY: Move = 8;

/// The bits of the straight steps.
pub const STRAIGHT_STEPS: u8 = 0b0101_0101;

/// How far each move goes to the right and down.
pub const DELTAS: [(i32, i32); 9] = {
    let [a, b, c, d, e, f, g, h] = STEPS;
    [a, b, c, d, e, f, g, h, (0, 0)]
};

/// The step that undoes `step`.
#[inline]
pub const fn opposite(step: Move) -> Move {
    turned(step, 4)
}

/// `step` turned clockwise by `eighths` of a circle.
#[inline]
pub const fn turned(step: Move, eighths: usize) -> Move {
    (step + eighths) & 7
}

/// Where `step` leads from `cell`.
#[inline]
pub const fn after(cell: Cell, step: Move) -> Cell {
    cell.offset(DELTAS[step].0, DELTAS[step].1)
}

/// What each move adds to the index of a cell in rows of `width`, with wrapping.
pub fn offsets(width: u16) -> [u32; 9] {
    DELTAS.map(|(dx, dy)| (dx + dy * i32::from(width)) as u32)
}

/// The steps whose bits are set.
#[inline]
pub fn steps_in(mut bits: u8) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let step = (bits != 0).then(|| bits.trailing_zeros() as Move);
        bits &= bits.wrapping_sub(1);
        step
    })
}

/// The straight and the diagonal steps of a shortest path over open ground.
#[inline]
pub fn span(moves: Moves, from: Cell, to: Cell) -> (u32, u32) {
    let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    match moves {
        Moves::Eight => (dx.abs_diff(dy), dx.min(dy)),
        Moves::Four => (dx + dy, 0),
    }
}
