//! The sixteen headings of a link, and which may follow which on a shortest path.
//!
//! Heading `2d` runs exactly along direction `d`. Eight-way, an odd heading mixes steps of the two
//! directions beside it. Four-way, the diagonal headings mix the two straight ones.

use crate::{
    Moves,
    moves::{Direction, turned},
};

pub(crate) type Heading = usize;

/// A bit for each heading.
pub(crate) type Headings = u16;

pub(crate) const ALL_HEADINGS: Headings = Headings::MAX;

/// A bit for each diagonal `2i + 1` in which a cell touches the convex corner of a wall.
pub(crate) type Walls = u8;

#[inline]
pub(crate) const fn opposite(heading: Heading) -> Heading {
    heading ^ 8
}

/// The headings in which a shortest path can leave a corner that it reached in `arrival`.
#[inline]
pub(crate) fn onward_headings(moves: Moves, walls: Walls, arrival: Heading) -> Headings {
    static TABLES: [[[Headings; 16]; 16]; 2] = [build(Moves::Eight), build(Moves::Four)];
    TABLES[moves as usize][usize::from(walls % 16)][arrival % 16]
}

/// The steps of a link can come in any order, so each must suit each step of the next link.
const fn build(moves: Moves) -> [[Headings; 16]; 16] {
    let mut table = [[0; 16]; 16];
    let mut i = 0;
    while i < 16 * 16 * 16 {
        let (walls, arrival, onward) = (i / 256, i / 16 % 16, i % 16);
        let ([a, b], [c, d], w) =
            (steps_of(moves, arrival), steps_of(moves, onward), walls as Walls);
        let taut = is_taut(moves, w, a, c)
            && is_taut(moves, w, a, d)
            && is_taut(moves, w, b, c)
            && is_taut(moves, w, b, d);
        table[walls][arrival] |= (taut as Headings) << onward;
        i += 1;
    }
    table
}

const fn steps_of(moves: Moves, heading: Heading) -> [Direction; 2] {
    match moves {
        Moves::Eight => [heading / 2, heading.div_ceil(2) % 8],
        Moves::Four => [heading / 4 * 2, heading.div_ceil(4) * 2 % 8],
    }
}

/// Whether the steps `last` and `next`, which meet at a corner, have no shortcut.
const fn is_taut(moves: Moves, walls: Walls, last: Direction, next: Direction) -> bool {
    let inside = match (moves, turned(next, -(last as i32))) {
        (Moves::Four, turn) => return turn != 4,
        (_, 0 | 1 | 7) => return true,
        (_, 2) => turned(last, 3),
        (_, 6) => turned(last, -3),
        _ => return false,
    };
    inside % 2 == 1 && walls >> (inside / 2) & 1 != 0
}
