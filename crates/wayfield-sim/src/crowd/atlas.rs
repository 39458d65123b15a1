//! Beacons: cells all over the map, each with a window that guides every bot that passes near.
//!
//! A beacon's window covers its block and the eight around it. Two beacons are linked when their
//! windows reach each other, and the links join all that the map itself joins. A route is a list
//! of beacons, so it takes four bytes for every sixteen steps, and the fields are shared.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use wayfield::{Cell, Rect};

use super::{
    anchors::anchors,
    ground::{Ground, STEP},
    traffic::Traffic,
    window::Window,
};
use crate::{
    bounds::{Tiling, hull},
    parallel,
};

/// The side of a block.
pub const BLOCK: u16 = 16;
/// Parts of a block that meet within this many cells of it share a beacon.
const MARGIN: u16 = 2;
/// How far a window reaches from its block: over all that holds a neighbour's parts together.
const REACH: u16 = BLOCK + MARGIN;
/// How far the window of a goal reaches from it.
const APPROACH: u16 = 14;
/// Tolls that add up to less than this around a beacon are not worth a new window.
const NOTABLE_TOLLS: u32 = 1024;
/// An edit breaks a link when it adds this much to its cost, and a quarter.
const DETOUR: u32 = 4 * STEP;

/// The number of a beacon.
pub type Beacon = u32;

/// The cost of a link in a direction in which it cannot be used.
pub const CLOSED: u32 = u32::MAX;

/// What a beacon knows of one neighbour.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
    pub other: Beacon,
    /// The cost of the way to the neighbour.
    pub outward: u32,
    /// The cost of the way from it.
    pub inward: u32,
}

/// What an edit did to the routes that were found before it.
#[derive(Default)]
pub struct Damage {
    /// The blocks whose windows changed.
    pub blocks: FxHashSet<Cell>,
    /// For each beacon, whether its window changed.
    pub touched: Vec<bool>,
    pub removed: FxHashSet<Beacon>,
    /// The links, from and to, that are gone or much dearer.
    pub broken: FxHashSet<(Beacon, Beacon)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Atlas {
    pub blocks: Tiling,
    /// The beacons of each block.
    residents: Vec<Vec<Beacon>>,
    // An entry a beacon in each of these four.
    pub anchors: Vec<Cell>,
    pub windows: Vec<Window>,
    pub links: Vec<Vec<Link>>,
    /// Whether the window was made among notable tolls.
    tolled: Vec<bool>,
    /// The numbers of the beacons that edits removed.
    vacant: Vec<Beacon>,
}

impl Atlas {
    pub fn new(ground: &Ground) -> Self {
        let blocks = Tiling::new(ground.bounds(), BLOCK);
        let mut atlas = Self {
            blocks,
            residents: vec![Vec::new(); blocks.count()],
            anchors: Vec::new(),
            windows: Vec::new(),
            links: Vec::new(),
            tolled: Vec::new(),
            vacant: Vec::new(),
        };
        let all: Vec<Cell> = blocks.tiles().cells().collect();
        atlas.place_beacons(ground, &all);
        atlas.redraw(ground, &Vec::from_iter(0..atlas.anchors.len() as Beacon), |_, _| {});
        atlas
    }

    /// The beacons of `block`.
    pub fn within(&self, block: Cell) -> &[Beacon] {
        &self.residents[self.blocks.number(block)]
    }

    /// The beacons whose windows may be followed from `cell`.
    pub fn near(&self, cell: Cell) -> impl Iterator<Item = Beacon> {
        let around = self.blocks.around(self.blocks.tile_of(cell));
        around.flat_map(|block| self.within(block).iter().copied())
    }

    /// The beacon in the block of `cell` that is cheapest to reach from it.
    pub fn home(&self, cell: Cell) -> Option<Beacon> {
        let cost = |&beacon: &Beacon| Some((self.windows[beacon as usize].cost(cell)?, beacon));
        let beacons = self.within(self.blocks.tile_of(cell));
        beacons.iter().filter_map(cost).min().map(|(_, beacon)| beacon)
    }

    /// The cost of the link from one beacon to another.
    pub fn link_cost(&self, from: Beacon, to: Beacon) -> u32 {
        let link = self.links[from as usize].iter().find(|link| link.other == to);
        link.map_or(CLOSED, |link| link.outward)
    }

    /// A window for the last steps to `goal` that reaches `home`, if the window of `home` reaches
    /// the goal.
    pub fn approach(&self, ground: &Ground, goal: Cell, home: Beacon) -> Window {
        let block = self.blocks.tile_of(goal);
        let small = hull(
            self.blocks.cells(block, MARGIN),
            Rect::from(goal).grown(APPROACH, ground.bounds()),
        );
        Some(Window::new(ground, goal, small))
            .filter(|window| window.cost(self.anchors[home as usize]).is_some())
            .unwrap_or_else(|| Window::new(ground, goal, self.blocks.cells(block, REACH)))
    }

    /// Brings those of `blocks` that have traffic, or had it, up to date with the tolls.
    pub fn refresh(
        &mut self,
        ground: &Ground,
        traffic: &Traffic,
        blocks: impl Iterator<Item = usize>,
    ) {
        let mut stale = Vec::new();
        for block in blocks {
            let is_tolled = traffic.tolls_around(self.blocks.numbered(block)) >= NOTABLE_TOLLS;
            for &beacon in &self.residents[block] {
                if std::mem::replace(&mut self.tolled[beacon as usize], is_tolled) || is_tolled {
                    stale.push(beacon);
                }
            }
        }
        self.redraw(ground, &stale, |_, _| {});
    }

    /// Follows the change of `cells`, which `ground` already shows.
    pub fn repair(&mut self, ground: &Ground, cells: &[Cell]) -> Damage {
        let resettled = self.blocks_near(cells, MARGIN, ground.bounds());
        let repainted = self.blocks_near(cells, REACH, ground.bounds());
        let mut damage = Damage::default();
        damage.removed.extend(self.place_beacons(ground, &resettled));
        let stale: Vec<Beacon> =
            repainted.iter().flat_map(|&at| self.within(at)).copied().collect();
        self.redraw(ground, &stale, |from, to| _ = damage.broken.insert((from, to)));
        damage.touched = vec![false; self.anchors.len()];
        for &beacon in stale.iter().chain(&damage.removed) {
            damage.touched[beacon as usize] = true;
        }
        damage.blocks.extend(repainted);
        damage
    }

    fn blocks_near(&self, cells: &[Cell], margin: u16, map: Rect) -> Vec<Cell> {
        let mut reaches: Vec<Rect> = cells
            .iter()
            .map(|&cell| self.blocks.tiles_over(Rect::from(cell).grown(margin, map)))
            .collect();
        reaches.dedup();
        let mut blocks: Vec<Cell> = reaches.into_iter().flat_map(Rect::cells).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    /// Gives each of `blocks` the beacons that it needs now. Returns those that were removed.
    fn place_beacons(&mut self, ground: &Ground, blocks: &[Cell]) -> Vec<Beacon> {
        let cells = |block, margin| self.blocks.cells(block, margin);
        let wanted =
            parallel::map(blocks, |&block| anchors(ground, cells(block, 0), cells(block, MARGIN)));
        let mut removed = Vec::new();
        for (&block, wanted) in blocks.iter().zip(wanted) {
            let block = self.blocks.number(block);
            let mut old = std::mem::take(&mut self.residents[block]);
            for anchor in wanted {
                let kept = old.iter().position(|&beacon| self.anchors[beacon as usize] == anchor);
                let beacon = kept.map_or_else(|| self.add(anchor), |place| old.swap_remove(place));
                self.residents[block].push(beacon);
            }
            removed.append(&mut old);
        }
        removed.iter().for_each(|&beacon| self.remove(beacon));
        removed
    }

    fn add(&mut self, anchor: Cell) -> Beacon {
        let beacon = self.vacant.pop().unwrap_or_else(|| {
            self.anchors.push(anchor);
            self.windows.push(Window::default());
            self.links.push(Vec::new());
            self.tolled.push(false);
            self.anchors.len() as Beacon - 1
        });
        self.anchors[beacon as usize] = anchor;
        beacon
    }

    fn remove(&mut self, beacon: Beacon) {
        for link in std::mem::take(&mut self.links[beacon as usize]) {
            self.links[link.other as usize].retain(|link| link.other != beacon);
        }
        self.windows[beacon as usize] = Window::default();
        self.vacant.push(beacon);
    }

    /// Makes the windows of `beacons` anew, and prices the links that lead to them.
    fn redraw(
        &mut self,
        ground: &Ground,
        beacons: &[Beacon],
        mut on_broken: impl FnMut(Beacon, Beacon),
    ) {
        let windows = parallel::map(beacons, |&beacon| {
            let anchor = self.anchors[beacon as usize];
            Window::new(ground, anchor, self.blocks.cells(self.blocks.tile_of(anchor), REACH))
        });
        let mut neighbours = Vec::new();
        for (&to, window) in beacons.iter().zip(windows) {
            neighbours.extend(self.near(self.anchors[to as usize]).filter(|&from| from != to));
            for from in neighbours.drain(..) {
                let cost = window.cost(self.anchors[from as usize]).unwrap_or(CLOSED);
                let before = self.link_cost(from, to);
                if cost > before.saturating_add(before / 4 + DETOUR) {
                    on_broken(from, to);
                }
                if cost != before {
                    self.link(from, to).outward = cost;
                    self.link(to, from).inward = cost;
                }
            }
            self.windows[to as usize] = window;
        }
    }

    fn link(&mut self, owner: Beacon, other: Beacon) -> &mut Link {
        let links = &mut self.links[owner as usize];
        let place = links.iter().position(|link| link.other == other).unwrap_or_else(|| {
            links.push(Link { other, outward: CLOSED, inward: CLOSED });
            links.len() - 1
        });
        &mut links[place]
    }
}
