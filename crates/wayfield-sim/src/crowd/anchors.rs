//! Where in a block its beacons stand.

use wayfield::{Cell, Layer, Rect};

use super::ground::{Ground, STEP};
use crate::compass::{STRAIGHT_STEPS, after, steps_in};

/// A cell of `block` for each part of it that is connected within `surroundings`. A cell that is
/// walled in needs none.
pub fn anchors(ground: &Ground, block: Rect, surroundings: Rect) -> Vec<Cell> {
    let mut seen = Layer::filled(surroundings.width, surroundings.height, false);
    let mut is_new = |cell: Cell| {
        let local =
            Cell::new(cell.x.wrapping_sub(surroundings.x), cell.y.wrapping_sub(surroundings.y));
        surroundings.contains(cell) && !std::mem::replace(&mut seen[local], true)
    };
    let (mut anchors, mut part) = (Vec::new(), Vec::new());
    for seed in block.cells() {
        if !(ground.patches[seed].exits != 0 && is_new(seed)) {
            continue;
        }
        part.clear();
        part.push(seed);
        let mut done = 0;
        while let Some(&cell) = part.get(done) {
            let straight = steps_in(ground.patches[cell].exits & STRAIGHT_STEPS);
            part.extend(straight.map(|step| after(cell, step)).filter(|&next| is_new(next)));
            done += 1;
        }
        part.retain(|&cell| block.contains(cell));
        anchors.push(most_central(ground, &part));
    }
    anchors
}

/// Paths from beacon to beacon should be no dearer than need be, so a beacon stands in the middle
/// of its part, on cheap ground and clear of walls.
fn most_central(ground: &Ground, part: &[Cell]) -> Cell {
    let mean = |of: fn(&Cell) -> u16| {
        (part.iter().map(|cell| usize::from(of(cell))).sum::<usize>() / part.len()) as u16
    };
    let middle = Cell::new(mean(|cell| cell.x), mean(|cell| cell.y));
    let badness = |&cell: &Cell| {
        let patch = ground.patches[cell];
        ground.span(cell, middle)
            + 8 * u32::from(patch.weight)
            + 2 * STEP * patch.exits.count_zeros()
    };
    part.iter().copied().min_by_key(badness).expect("a part holds its seed")
}
