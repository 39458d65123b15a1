//! One bot's cheapest way through the gaps in a timetable: A* over safe intervals (SIPP).

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;
use wayfield::{Cell, Grid};

use super::{
    distances::Distances,
    schedule::Schedule,
    timetable::{EVER, Timetable},
};
use crate::compass::{Move, STAY, after, steps_in};

/// A search gives up after this many nodes for each tick of the schedule that it would replace.
const NODES_A_TICK: usize = 128;

/// The bot's arrival in one gap between the stays of others on a cell.
#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// The number of stays before the gap.
    gap: u32,
    tick: u32,
    cost: f64,
    parent: u32,
    step: u8,
}

#[derive(Default)]
pub struct TimedSearch {
    nodes: Vec<Node>,
    /// The cheapest node of each gap.
    best: FxHashMap<(Cell, u32), u32>,
    /// By estimate and then by the way that is left, as bits, which are ordered as they are.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl TimedSearch {
    /// A schedule for the trip of `old` that fits `table` and costs at most `budget`.
    pub fn find(
        &mut self,
        (grid, table): (&Grid, &Timetable),
        distances: &mut Distances,
        old: &Schedule,
        budget: f64,
    ) -> Option<Schedule> {
        self.nodes.clear();
        self.best.clear();
        self.queue.clear();
        distances.begin(old);
        let goal_stays = table.at(old.goal);
        let goal_is_free = goal_stays.last().map_or(0, |stay| stay.until + 1);
        let offer = |search: &mut Self, distances: &mut Distances, node: Node| {
            let way = distances.cost_from(node.cell);
            let waiting = f64::from(goal_is_free.saturating_sub(node.tick)) * distances.cheapest;
            search.offer(node, node.cost + way.max(waiting), way, budget);
        };
        let first =
            Node { cell: old.start, gap: 0, tick: 0, cost: 0.0, parent: 0, step: STAY as u8 };
        offer(self, distances, first);
        while self.nodes.len() < NODES_A_TICK * (old.moves.len() + 16) {
            let Reverse((.., index)) = self.queue.pop()?;
            let node = self.nodes[index as usize];
            if node.cell == old.goal && node.gap as usize == goal_stays.len() {
                return Some(self.trace(index, old));
            }
            if self.best[&(node.cell, node.gap)] == index {
                for step in steps_in(distances.exits(node.cell)) {
                    successors((grid, table), (index, node), step, |next| {
                        offer(self, distances, next)
                    });
                }
            }
        }
        None
    }

    fn offer(&mut self, node: Node, estimate: f64, way: f64, budget: f64) {
        if estimate > budget {
            return;
        }
        let index = self.nodes.len() as u32;
        let best = self.best.entry((node.cell, node.gap)).or_insert(index);
        if *best == index || node.cost < self.nodes[*best as usize].cost {
            *best = index;
            self.nodes.push(node);
            self.queue.push(Reverse((estimate.to_bits(), way.to_bits(), index)));
        }
    }

    fn trace(&self, last: u32, old: &Schedule) -> Schedule {
        let mut moves = vec![STAY as u8; self.nodes[last as usize].tick as usize];
        let mut node = self.nodes[last as usize];
        while node.tick > 0 {
            moves[node.tick as usize - 1] = node.step;
            node = self.nodes[node.parent as usize];
        }
        Schedule { moves, ..*old }
    }
}

/// The earliest arrival in each gap that the bot can reach by waiting and then taking `step`.
#[inline]
fn successors(
    (grid, table): (&Grid, &Timetable),
    (parent, node): (u32, Node),
    step: Move,
    mut visit: impl FnMut(Node),
) {
    let latest = table.at(node.cell).get(node.gap as usize).map_or(EVER, |stay| stay.from);
    let cell = after(node.cell, step);
    let stays = table.at(cell);
    for gap in stays.partition_point(|stay| stay.from <= node.tick + 1)..=stays.len() {
        let opens = gap.checked_sub(1).map_or(0, |before| stays[before].until.saturating_add(1));
        if opens > latest || opens == EVER {
            return;
        }
        let closes = stays.get(gap).map_or(EVER, |stay| stay.from - 1);
        let mut ticks = opens.max(node.tick + 1)..=closes.min(latest);
        if let Some(tick) =
            ticks.find(|tick| table.met_halfway(node.cell, step, tick - 1).is_none())
        {
            let waiting = f64::from(tick - 1 - node.tick) * grid.cost(node.cell);
            let cost = node.cost + waiting + grid.cost(cell);
            visit(Node { cell, gap: gap as u32, tick, cost, parent, step: step as u8 });
        }
    }
}
