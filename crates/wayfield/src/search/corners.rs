//! A* from corner to corner.

use super::{Observer, Scratch, labels::Label, queue::Entry};
use crate::{
    Cell, Query,
    corners::{ALL_HEADINGS, Corners, Link, Links, onward_headings},
    moves::Length,
};

/// The parent of the corners that are reached straight from the start.
const START: u32 = u32::MAX;

/// Leaves the corners of a shortest path in `scratch.stops`. The ends must be connected.
/// With no table of `links`, each corner's are scanned for when it is expanded.
pub(crate) fn search(
    corners: &Corners,
    links: Option<&Links>,
    query: &Query,
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) {
    let Query { start, goal, moves, .. } = *query;
    let Scratch { labels, queue, parents, is_exit, exits, scanned, stops } = scratch;
    stops.clear();
    if corners.sight().is_direct(start, goal, moves) {
        stops.extend([start, goal]);
        return;
    }
    if parents.len() < corners.id_count() {
        parents.resize(corners.id_count(), START);
        is_exit.resize(corners.id_count(), false);
    }
    corners.scan(goal, moves, ALL_HEADINGS, exits);
    exits.iter().for_each(|exit| is_exit[exit.id()] = true);

    let empty_way: Label = labels.begin(corners.id_count());
    queue.begin(moves.span(start, goal));
    let (mut shortest, mut last_corner) = (Length::MAX, START);
    let (mut at, mut headings) =
        (Entry { label: empty_way, node: START, cell: start }, ALL_HEADINGS);
    'search: loop {
        observer.expanded(at.cell);
        let onward: &[Link] = match links.filter(|_| at.node != START) {
            Some(links) => links.of(at.node as usize),
            None => {
                corners.scan(at.cell, moves, headings, scanned);
                scanned
            }
        };
        for link in onward {
            let label = at.label.extended(moves.span(at.cell, link.cell), link.heading());
            if (headings >> link.heading() & 1 != 0) & label.beats(labels.get(link.id())) {
                let estimate = label.length() + moves.span(link.cell, goal);
                if estimate < shortest {
                    observer.reached(link.cell, at.cell);
                    labels.set(link.id(), label);
                    parents[link.id()] = at.node;
                    if is_exit[link.id()] {
                        (shortest, last_corner) = (estimate, link.id() as u32);
                    } else {
                        queue.push(
                            estimate,
                            Entry { label, node: link.id() as u32, cell: link.cell },
                        );
                    }
                }
            }
        }
        at = loop {
            let Some(entry) = queue.pop(shortest) else { break 'search };
            if labels.get(entry.node as usize) == entry.label {
                break entry;
            }
        };
        headings = onward_headings(moves, corners.walls(at.node as usize), at.label.arrival());
    }
    exits.iter().for_each(|exit| is_exit[exit.id()] = false);

    let chain = std::iter::successors(Some(last_corner), |&id| parents.get(id as usize).copied());
    let turns = chain.take_while(|&id| id != START).map(|id| corners.cell(id as usize));
    stops.extend([goal].into_iter().chain(turns).chain::<[Cell; 1]>([start]));
    stops.reverse();
}
