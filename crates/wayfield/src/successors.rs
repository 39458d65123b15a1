//! Which neighbours of a cell a search looks at.

use std::sync::LazyLock;

use wide::{CmpEq, CmpLt, f64x2};

use crate::{
    Moves,
    moves::{Direction, Rule, is_floor, is_wall_corner, turned},
    weights::ROUNDER,
};

/// The arrival of the start cell, from which every legal step is taken.
pub(crate) const NO_ARRIVAL: usize = 8;

/// The cost of a wall.
pub(crate) const WALL: f64 = f64::INFINITY;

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

#[inline(always)]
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
    let mut table = build(rule, Pruning::None);
    for around in 0..512 {
        let cost = |direction| if is_floor(around, direction) { 1.0 } else { WALL };
        let costs =
            Surroundings { own: 1.0, near: std::array::from_fn(cost), per_step: [5.0, 7.0] };
        for (arrival, row) in table[..NO_ARRIVAL].iter_mut().enumerate() {
            row[around] &= !costs.dominated(rule, arrival, false);
        }
    }
    table
}

/// The costs of a cell and, by direction, of its neighbours.
pub(crate) struct Surroundings {
    pub own: f64,
    pub near: [f64; 8],
    /// The units in a straight and a diagonal step of cost 1.
    pub per_step: [f64; 2],
}

impl Surroundings {
    /// The steps from the cell that, after `arrival`, a way round the cell beats.
    ///
    /// A way round that is just as long counts only if it ends in the preferred kind of step: straight
    /// (four-way: vertical). So each cell keeps the best of its shortest ways in, whatever came before.
    #[inline(always)]
    pub fn dominated(&self, rule: Rule, arrival: Direction, backward: bool) -> u8 {
        // The two lanes go round clockwise and anticlockwise. All sums are whole, and so exact.
        let (parent, own, wall) = (turned(arrival, 4), f64x2::splat(self.own), f64x2::splat(WALL));
        let ring = |eighths: i32| {
            f64x2::new([self.near[turned(parent, eighths)], self.near[turned(parent, -eighths)]])
        };
        let paid = |from: f64x2, to: f64x2, direction: Direction| {
            (if backward { from } else { to }) * self.per_step[direction % 2] + ROUNDER - ROUNDER
        };
        let may_cut =
            [1, 2].map(|sides| f64x2::splat(if rule.allows_diagonal(sides) { 0.0 } else { WALL }));
        let (entry, mut beaten) = (paid(ring(0), own, arrival), 1u8);
        // The last two neighbours, each with the shortest way round to it.
        let [mut second, mut before] = [(wall, wall), (ring(0), f64x2::ZERO)];
        for eighths in 1..5 {
            let (to, direction) = (ring(eighths), turned(parent, eighths));
            let cut =
                before.0.cmp_eq(wall).blend(may_cut[0], may_cut[1]) + [0.0, WALL][direction % 2];
            let straight = before.1 + paid(before.0, to, 0);
            let diagonal = second.1 + paid(second.0, to, 1) + cut;
            let round = to.cmp_eq(wall).blend(wall, straight.fast_min(diagonal));
            let loses_ties =
                if rule == Rule::Four { direction % 4 == 0 } else { direction % 2 == 1 };
            let through = entry + paid(own, to, direction) + f64::from(u8::from(loses_ties));
            let lanes = round.cmp_lt(through).move_mask() as u8;
            beaten |= (lanes & 1) << eighths | (lanes >> 1) << (8 - eighths);
            [second, before] = [before, (to, round)];
        }
        beaten.rotate_left(parent as u32)
    }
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
