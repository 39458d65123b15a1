//! Which neighbours of a cell a search looks at.

use std::{hint::select_unpredictable, sync::LazyLock};

use crate::{
    Moves,
    moves::{Direction, Length, Rule, is_floor, is_wall_corner, turned},
};

/// The arrival of the start cell, from which every legal step is taken.
pub(crate) const NO_ARRIVAL: usize = 8;

/// A bit for each direction to take, by the 3×3 floor bits around a cell and the arrival at it.
pub(crate) type Successors = [[u8; 512]; 9];

/// Which of the legal steps a table leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    None,
    /// Where cells cost the same: of the shortest paths that differ only in the order of their
    /// steps, all but the one that takes diagonals (four-way: horizontals) first.
    Canonical,
}

#[inline]
pub(crate) fn table(rule: Rule, pruning: Pruning) -> &'static Successors {
    static COMMON: [[Successors; 2]; 2] = [
        [build(Rule::Eight, Pruning::None), build(Rule::Eight, Pruning::Canonical)],
        [build(Rule::Four, Pruning::None), build(Rule::Four, Pruning::Canonical)],
    ];
    static CUTTING: LazyLock<[[Successors; 2]; 2]> = LazyLock::new(|| {
        [Rule::OneSideFree, Rule::Always].map(|rule| [build(rule, Pruning::None), derive(rule)])
    });
    let tables = if rule.cuts_corners() {
        &CUTTING[usize::from(rule == Rule::Always)]
    } else {
        &COMMON[rule as usize]
    };
    &tables[pruning as usize]
}

const fn build(rule: Rule, pruning: Pruning) -> Successors {
    let mut table = [[0; 512]; 9];
    let mut i = 0;
    while i < 9 * 512 * 8 {
        let (arrival, around, direction) = (i / (512 * 8), i / 8 % 512, i % 8);
        let wanted = arrival == NO_ARRIVAL
            || match pruning {
                Pruning::None => true,
                Pruning::Canonical => is_canonical(rule.moves(), around, arrival, direction),
            };
        table[arrival][around] |= ((wanted && rule.allows(around, direction)) as u8) << direction;
        i += 1;
    }
    table
}

/// The canonical table of a rule that [`is_canonical`] does not cover.
fn derive(rule: Rule) -> Successors {
    const STEPS: [Length; 2] = [5, 7];
    let mut table = build(rule, Pruning::None);
    for around in 0..512 {
        for (arrival, row) in table[..NO_ARRIVAL].iter_mut().enumerate() {
            row[around] &= !dominated(rule, (around, arrival), STEPS, &[STEPS; 8], false);
        }
    }
    table
}

/// The steps from a cell that, after `arrival`, a way round the cell beats. `own` and
/// `neighbours` are what a straight and a diagonal step pay for each of the nine cells.
///
/// A way round that is just as long counts only if it ends in the preferred kind of step: straight
/// (four-way: vertical). So each cell keeps the best of its shortest ways in, whatever came before.
#[inline(always)]
pub(crate) fn dominated(
    rule: Rule,
    (around, arrival): (usize, Direction),
    own: [Length; 2],
    neighbours: &[[Length; 2]; 8],
    backward: bool,
) -> u8 {
    const NO_WAY: Length = 1 << 60;
    let paid = |from: &[Length; 2], to: &[Length; 2], is_diagonal: usize| {
        if backward { from[is_diagonal] } else { to[is_diagonal] }
    };
    let parent = turned(arrival, 4);
    let (entry, mut beaten) = (paid(&neighbours[parent], &own, arrival % 2), 1 << parent);
    for way in [1, -1] {
        // The shortest ways round to the last two neighbours.
        let (mut to_second, mut to_before) = (NO_WAY, 0);
        for to in [1, 2, 3, 4].map(|eighths| turned(parent, eighths * way)) {
            let (before, second) = (turned(to, -way), turned(to, -2 * way));
            let may_cut =
                (to % 2 == 0) & rule.allows_diagonal(1 + u8::from(is_floor(around, before)));
            let straight = to_before + paid(&neighbours[before], &neighbours[to], 0);
            let diagonal = to_second + paid(&neighbours[second], &neighbours[to], 1);
            let round = straight.min(select_unpredictable(may_cut, diagonal, NO_WAY));
            (to_second, to_before) =
                (to_before, select_unpredictable(is_floor(around, to), round, NO_WAY));
            let loses_ties = if rule == Rule::Four { to % 4 == 0 } else { to % 2 == 1 };
            let through = entry + paid(&own, &neighbours[to], to % 2) + Length::from(loses_ties);
            beaten |= u8::from(to_before < through) << to;
        }
    }
    beaten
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

/// The table that jump points follow.
#[inline]
pub(crate) fn canonical(moves: crate::Moves) -> &'static Successors {
    table(moves.into(), Pruning::Canonical)
}
