//! Estimates of the way to each district of the map, which let a route's search go straight.
//!
//! They only steer the search, so one that traffic or an edit has outdated does no harm.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Rect};

use super::{
    atlas::{Atlas, BLOCK, Beacon, CLOSED},
    ground::{Ground, STEP},
};
use crate::{
    bounds::{Tiling, nearest},
    parallel,
};

const MOST_DISTRICTS: usize = 256;

#[derive(Debug, Serialize, Deserialize)]
pub struct Districts {
    tiling: Tiling,
    /// For each district and beacon, the steps that walls and tolls add to the straight way.
    /// A district has none until a bot is bound for it.
    detours: Vec<Vec<u16>>,
    /// For each district, whether a bot was sent there since its detours were worked out.
    wanted: Vec<bool>,
}

impl Districts {
    pub fn new(map: Rect) -> Self {
        let tiling = (1..).map(|doublings| Tiling::new(map, BLOCK << doublings));
        let tiling = { tiling }.find(|tiling| tiling.count() <= MOST_DISTRICTS);
        let tiling = tiling.expect("tiles grow without end");
        let count = tiling.count();
        Self { tiling, detours: vec![Vec::new(); count], wanted: vec![false; count] }
    }

    pub fn count(&self) -> usize {
        self.detours.len()
    }

    /// Notes that a bot is bound for `goal`, and gives the number of its district.
    pub fn want(&mut self, goal: Cell) -> u8 {
        let district = self.tiling.number(self.tiling.tile_of(goal));
        self.wanted[district] = true;
        district as u8
    }

    /// An estimate of the cost from a beacon to `goal`, which lies in `district`.
    #[inline]
    pub fn estimator<'a>(
        &'a self,
        (ground, atlas): (&'a Ground, &'a Atlas),
        district: u8,
        goal: Cell,
    ) -> impl Fn(Beacon) -> u32 + 'a {
        let detours = &self.detours[usize::from(district)];
        move |beacon| {
            let detour = detours.get(beacon as usize).map_or(0, |&steps| u32::from(steps) * STEP);
            ground.span(atlas.anchors[beacon as usize], goal) + detour
        }
    }

    /// Works out the districts that are wanted for the first time.
    pub fn chart_new(&mut self, ground: &Ground, atlas: &Atlas) {
        let is_new = |&district: &usize| self.wanted[district] && self.detours[district].is_empty();
        let new = (0..self.count()).filter(is_new).collect();
        self.chart(ground, atlas, new);
    }

    /// Works out again those of `districts` that were ever wanted.
    pub fn refresh(&mut self, ground: &Ground, atlas: &Atlas, districts: Range<usize>) {
        let wanted = districts.filter(|&district| self.wanted[district]).collect();
        self.chart(ground, atlas, wanted);
    }

    fn chart(&mut self, ground: &Ground, atlas: &Atlas, districts: Vec<usize>) {
        let cells = |district| self.tiling.cells(self.tiling.numbered(district), 0);
        let charts = parallel::map(&districts, |&district| detours(ground, atlas, cells(district)));
        for (district, chart) in districts.into_iter().zip(charts) {
            self.detours[district] = chart;
        }
    }
}

fn detours(ground: &Ground, atlas: &Atlas, district: Rect) -> Vec<u16> {
    let mut costs = vec![CLOSED; atlas.anchors.len()];
    let mut queue = BinaryHeap::new();
    for &beacon in atlas.blocks.tiles_over(district).cells().flat_map(|block| atlas.within(block)) {
        costs[beacon as usize] = 0;
        queue.push(Reverse(u64::from(beacon)));
    }
    while let Some(Reverse(entry)) = queue.pop() {
        let (cost, beacon) = ((entry >> 32) as u32, entry as Beacon as usize);
        if cost != costs[beacon] {
            continue;
        }
        for link in &atlas.links[beacon] {
            let cost = cost.saturating_add(link.inward);
            if cost < costs[link.other as usize] {
                costs[link.other as usize] = cost;
                queue.push(Reverse(u64::from(cost) << 32 | u64::from(link.other)));
            }
        }
    }
    let detour = |(&cost, &anchor): (&u32, &Cell)| {
        let extra = cost.saturating_sub(ground.span(anchor, nearest(district, anchor)));
        if cost == CLOSED { 0 } else { (extra / STEP).min(u16::MAX.into()) as u16 }
    };
    costs.iter().zip(&atlas.anchors).map(detour).collect()
}
