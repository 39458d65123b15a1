//! Scans run backwards: finds the kept jump points from which a spine and a rib lead to a cell.

use super::{Jumps, Link, Links, key};
use crate::{
    Cell,
    bits::ones_of,
    moves::{Direction, ahead, turned},
    successors,
};

/// Up to 64 floor cells in a line: a bit for each from `first` on, in the direction `along`.
#[derive(Clone, Copy)]
struct Line {
    first: Cell,
    along: Direction,
    cells: u64,
}

impl Jumps {
    /// Adds the jump points that have a rib in the direction `rib` running up to `end`.
    pub fn points_with_rib_to(
        &self,
        links: &Links,
        end: Cell,
        rib: Direction,
        points: &mut Vec<Link>,
    ) {
        let lanes = &self.lanes[rib / 2];
        let count = lanes.run_up(lanes.index(end));
        for offset in (0..count).step_by(64) {
            let cells = u64::MAX >> 64u32.saturating_sub(count - offset);
            let line =
                Line { first: ahead(end, turned(rib, 4), count - offset), along: rib, cells };
            let sources = cells & links.sources(rib, rib).window(lanes.index(line.first));
            self.points_on(links, Line { cells: sources, ..line }, rib, points);
            for spine in links.moves().spines_of(rib) {
                self.trace_spines_back(links, line, spine, points);
            }
        }
    }

    /// Adds the jump points whose spine in the direction `spine` passes the floor cell `cell`.
    pub fn points_with_spine_to(
        &self,
        links: &Links,
        cell: Cell,
        spine: Direction,
        points: &mut Vec<Link>,
    ) {
        if let Some([along, _]) = links.moves().ribs_of(spine) {
            self.trace_spines_back(links, Line { first: cell, along, cells: 1 }, spine, points);
        }
    }

    /// Adds the jump points from which a spine in the direction `spine` leads onto `line`.
    fn trace_spines_back(
        &self,
        links: &Links,
        line: Line,
        spine: Direction,
        points: &mut Vec<Link>,
    ) {
        let (lanes, sources) = (&self.lanes[line.along / 2], links.sources(line.along, spine));
        let (mut index, step, mut cells) = (lanes.index(line.first), lanes.step(spine), line.cells);
        let legal = if spine % 2 == 1 { lanes.slants(spine) } else { &lanes.floor };
        for steps in 1.. {
            index = index.wrapping_add_signed(-step);
            cells &= legal.window(index);
            if cells == 0 {
                break;
            }
            if cells & sources.window(index) != 0 {
                let (first, cells) =
                    (ahead(line.first, turned(spine, 4), steps), cells & sources.window(index));
                self.points_on(links, Line { first, cells, ..line }, spine, points);
            }
        }
    }

    /// Of the kept jump points at the corners on `line`, adds those that paths leave in `leaving`.
    fn points_on(&self, links: &Links, line: Line, leaving: Direction, points: &mut Vec<Link>) {
        let successors = successors::canonical(links.moves());
        for bit in ones_of(line.cells) {
            let cell = ahead(line.first, line.along, bit as u32);
            let (corner, around) = (self.ids[&key(cell)] as usize, self.around(cell));
            let arrivals = links
                .moves()
                .ribs()
                .filter(|&arrival| successors[arrival][around] >> leaving & 1 != 0);
            let candidates = arrivals.map(|arrival| Link::new(corner, cell, arrival));
            points.extend(candidates.filter(|point| links.after(point.point()).is_some()));
        }
    }
}
