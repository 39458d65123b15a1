//! A* from jump point to jump point.

use super::{Entry, Estimate, Label, Observer, Scratch};
use crate::{
    Query,
    jumps::{Jumps, Link, Links, Target},
    moves::{LONGEST_LEVEL, Length},
    successors::NO_ARRIVAL,
};

/// The parent of the corners that are reached straight from the start.
const START: u32 = u32::MAX;

/// Leaves the corners of a shortest path in `scratch.stops`, and returns whether there
/// is one below `bound`.
/// With no table of `links`, it scans for what follows each jump point.
pub(crate) fn search(
    jumps: &Jumps,
    links: Option<&Links>,
    query: &Query,
    left: impl Estimate,
    bound: Length,
    scratch: &mut Scratch,
    observer: &mut impl Observer,
) -> bool {
    let Query { start, goal, moves, .. } = *query;
    let Scratch { labels, queue, parents, scanned, stops, .. } = scratch;
    let target = Target::new(jumps, goal);
    stops.clear();
    if target.is_seen_from(jumps, start, moves) {
        stops.extend([start, goal]);
        return moves.span(start, goal) < bound;
    }
    if parents.len() < jumps.id_count() {
        parents.resize(jumps.id_count(), START);
    }

    labels.begin(jumps.id_count(), LONGEST_LEVEL);
    queue.begin(left.left_from(start));
    let label = Label::default().extended(0, NO_ARRIVAL);
    let (mut shortest, mut last_corner) = (bound, START);
    let mut at = Entry { label, node: START, cell: start };
    'search: loop {
        observer.expanded(at.cell);
        let point = || Link::new(at.node as usize, at.cell, at.label.arrival()).point();
        let onward = match links.filter(|_| at.node != START).and_then(|links| links.after(point()))
        {
            Some(kept) => kept,
            None => {
                scanned.clear();
                jumps.scan(at.cell, at.label.arrival(), moves, scanned);
                scanned.as_slice()
            }
        };
        for &link in onward {
            let label = at.label.extended(moves.span(at.cell, link.cell), link.arrival());
            if !label.beats(labels.get(link.corner())) {
                continue;
            }
            let estimate = label.length() + left.left_from(link.cell);
            if estimate >= shortest {
                continue;
            }
            observer.reached(link.cell, at.cell);
            labels.set(link.corner(), label);
            parents[link.corner()] = at.node;
            if target.is_seen_from(jumps, link.cell, moves) {
                (shortest, last_corner) = (estimate, link.corner() as u32);
            } else if !links
                .and_then(|links| links.after(link.point()))
                .is_some_and(<[Link]>::is_empty)
            {
                queue.push(estimate, Entry { label, node: link.corner() as u32, cell: link.cell });
            }
        }
        at = loop {
            let Some(entry) = queue.pop(shortest) else { break 'search };
            if labels.get(entry.node as usize) == entry.label {
                break entry;
            }
        };
    }

    stops.push(goal);
    while last_corner != START {
        stops.push(jumps.cell(last_corner as usize));
        last_corner = parents[last_corner as usize];
    }
    stops.push(start);
    stops.reverse();
    shortest < bound
}
