//! Which neighbours of a cell a search looks at.

use crate::{
    Moves,
    moves::{Direction, is_wall_corner, turned},
};

/// The arrival of the start cell, from which every legal step is taken.
pub(crate) const NO_ARRIVAL: usize = 8;

/// A bit for each direction to take, by the 3×3 floor bits around a cell and the arrival at it.
pub(crate) type Successors = [[u8; 512]; 9];

/// The table for `moves`. Of the shortest paths that differ only in the order of their steps, a
/// `canonical` search follows the one that takes diagonals (four-way: horizontals) first.
pub(crate) fn table(moves: Moves, canonical: bool) -> &'static Successors {
    static TABLES: [[Successors; 2]; 2] = [
        [build(Moves::Eight, false), build(Moves::Eight, true)],
        [build(Moves::Four, false), build(Moves::Four, true)],
    ];
    &TABLES[moves as usize][usize::from(canonical)]
}

const fn build(moves: Moves, canonical: bool) -> Successors {
    let mut table = [[0; 512]; 9];
    let mut i = 0;
    while i < 9 * 512 * 8 {
        let (arrival, around, direction) = (i / (512 * 8), i / 8 % 512, i % 8);
        let wanted =
            !canonical || arrival == NO_ARRIVAL || is_canonical(moves, around, arrival, direction);
        table[arrival][around] |= ((wanted && moves.allows(around, direction)) as u8) << direction;
        i += 1;
    }
    table
}

const fn is_canonical(
    moves: Moves,
    around: usize,
    arrival: Direction,
    direction: Direction,
) -> bool {
    let turn = turned(direction, -(arrival as i32));
    if let Some([left, right]) = moves.ribs_of(arrival) {
        return turn == 0 || direction == left || direction == right;
    }
    match turn {
        0 => true,
        // A rib turns only round a wall that kept it from turning earlier.
        1 | 2 => is_wall_corner(around, turned(arrival, 3)),
        6 | 7 => is_wall_corner(around, turned(arrival, -3)),
        _ => false,
    }
}
