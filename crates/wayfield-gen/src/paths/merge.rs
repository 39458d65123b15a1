//! Makes a new path join the roads cleanly. Two staircases that part at a shallow angle cross
//! again and again, which would leave a knot of tiny loops at the junction.

use std::collections::{HashMap, VecDeque};

use wayfield::{Cell, Grid};

use super::STEPS;

/// A path that is back on a road within this many cells has not really left it.
const SHORT_ABSENCE: usize = 32;

/// `path`, kept to `roads` wherever it would only stray from them briefly.
pub fn along_roads(path: &[Cell], roads: &Grid) -> Vec<Cell> {
    let mut merged = Vec::with_capacity(path.len());
    let mut last_contact = None;
    for (index, &cell) in path.iter().enumerate() {
        merged.push(cell);
        if !roads.is_walkable(cell) {
            continue;
        }
        let left_at = last_contact
            .replace(index)
            .filter(|left| (2..=SHORT_ABSENCE).contains(&(index - left)));
        if let Some(left_at) = left_at
            && let Some(road) = road_between(path[left_at], cell, roads)
        {
            merged.truncate(merged.len() - (index - left_at) - 1);
            merged.extend(road);
        }
    }
    without_loops(merged)
}

/// The shortest way along `roads`, if there is a short one.
fn road_between(from: Cell, to: Cell, roads: &Grid) -> Option<Vec<Cell>> {
    let mut onward = HashMap::from([(to, None)]);
    let mut open = VecDeque::from([(to, 0)]);
    while !onward.contains_key(&from) {
        let (cell, steps) = open.pop_front().filter(|&(_, steps)| steps < 3 * SHORT_ABSENCE / 2)?;
        for next in STEPS.map(|(dx, dy)| cell.offset(dx, dy)) {
            if roads.is_walkable(next) && !onward.contains_key(&next) {
                onward.insert(next, Some(cell));
                open.push_back((next, steps + 1));
            }
        }
    }
    Some(std::iter::successors(Some(from), |cell| onward[cell]).collect())
}

/// From each cell, carries on from the last time that the path is there.
fn without_loops(path: Vec<Cell>) -> Vec<Cell> {
    let last_visits: HashMap<Cell, usize> = path.iter().copied().zip(0..).collect();
    std::iter::successors(path.first(), |cell| path.get(last_visits[cell] + 1)).copied().collect()
}
