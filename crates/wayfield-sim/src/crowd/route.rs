//! The search for a route: A* from beacon to beacon, at the present tolls.

use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap};

use wayfield::Cell;

use super::atlas::{Atlas, Beacon, CLOSED};
use crate::prefetch::prefetch;

/// Estimates count one part in this many too high, which spares the search most equal routes.
const HASTE: u32 = 6;
const START: Beacon = Beacon::MAX;

/// The beacons from one whose window reaches `start` to `home`, and the cost of the way.
pub fn find(
    atlas: &Atlas,
    start: Cell,
    home: Beacon,
    estimate: impl Fn(Beacon) -> u32,
) -> Option<(Vec<Beacon>, u32)> {
    thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
    SEARCH.with_borrow_mut(|search| search.run(atlas, start, home, estimate))
}

#[derive(Clone, Copy, Default)]
struct Label {
    /// The search that wrote it.
    stamp: u32,
    cost: u32,
    parent: Beacon,
    is_settled: bool,
}

#[derive(Default)]
struct Search {
    stamp: u32,
    labels: Vec<Label>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Search {
    fn run(
        &mut self,
        atlas: &Atlas,
        start: Cell,
        home: Beacon,
        estimate: impl Fn(Beacon) -> u32,
    ) -> Option<(Vec<Beacon>, u32)> {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.labels.clear();
            1
        });
        self.queue.clear();
        if self.labels.len() < atlas.anchors.len() {
            self.labels.resize(atlas.anchors.len(), Label::default());
        }
        for beacon in atlas.near(start) {
            if let Some(cost) = atlas.windows[beacon as usize].cost(start) {
                self.offer(atlas, beacon, cost, START, &estimate);
            }
        }
        loop {
            let beacon = self.queue.pop()?.0 as Beacon;
            let label = &mut self.labels[beacon as usize];
            let cost = label.cost;
            if beacon == home {
                return Some((self.trace(home), cost));
            }
            if std::mem::replace(&mut label.is_settled, true) {
                continue;
            }
            for link in atlas.links[beacon as usize].iter().filter(|link| link.outward != CLOSED) {
                self.offer(atlas, link.other, cost.saturating_add(link.outward), beacon, &estimate);
            }
        }
    }

    #[inline]
    fn offer(
        &mut self,
        atlas: &Atlas,
        beacon: Beacon,
        cost: u32,
        parent: Beacon,
        estimate: impl Fn(Beacon) -> u32,
    ) {
        let label = &mut self.labels[beacon as usize];
        if label.stamp != self.stamp || cost < label.cost && !label.is_settled {
            *label = Label { stamp: self.stamp, cost, parent, is_settled: false };
            prefetch(&atlas.links[beacon as usize], 0);
            let rest = estimate(beacon);
            let total = cost.saturating_add(rest + rest / HASTE);
            self.queue.push(Reverse(u64::from(total) << 32 | u64::from(beacon)));
        }
    }

    fn trace(&self, home: Beacon) -> Vec<Beacon> {
        let parent = |&beacon: &Beacon| {
            Some(self.labels[beacon as usize].parent).filter(|&parent| parent != START)
        };
        let backwards = || std::iter::successors(Some(home), parent);
        let mut route = Vec::with_capacity(backwards().count());
        route.extend(backwards());
        route.reverse();
        route
    }
}
