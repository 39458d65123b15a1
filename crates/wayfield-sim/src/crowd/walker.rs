//! One bot of a crowd, and how it keeps to its route.

use serde::{Deserialize, Serialize};
use wayfield::Cell;

use super::{
    atlas::{Atlas, BLOCK, Beacon, Damage},
    districts::Districts,
    ground::{Ground, STEP},
    outlook::Outlook,
    route,
    window::Window,
};
use crate::{
    compass::after,
    prefetch::{prefetch, prefetch_around},
};

/// A bot turns to its next beacon unless that costs this much more than passing the present one.
const SLACK: u32 = 2 * STEP;
/// A new route must save one part in this many, or bots would dither between two.
const WORTHWHILE: u32 = 24;
/// The steps in the open that take a bot clear of the queue for a narrow place.
const RIGHT_OF_WAY: u32 = 6;
/// Stands for the goal itself, which follows the last beacon.
const GOAL: Beacon = Beacon::MAX;
/// Stands for a route that has yet to be found.
const LOST: Beacon = Beacon::MAX - 1;

/// All that bots share to find their way.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    pub ground: &'a Ground,
    pub atlas: &'a Atlas,
    pub districts: &'a Districts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Walker {
    /// Its number outside the crowd.
    pub bot: u32,
    pub cell: Cell,
    pub goal: Option<Cell>,
    pub district: u8,
    /// The tick from which it counts as late.
    pub due: u64,
    /// Whether it has stood on its goal. Then `due` is the last tick at which it did.
    pub has_arrived: bool,
    /// For how many more steps in the open it has the right of way.
    pub right_of_way: u8,
    route: Box<[Beacon]>,
    /// The place in the route of the beacon that it heads for.
    leg: u32,
    /// That beacon and the next, kept here so that most ticks need not read the route.
    ahead: [Beacon; 2],
    /// The window of the goal, once that is near.
    approach: Option<Box<Window>>,
}

impl Walker {
    pub fn new(bot: u32, cell: Cell) -> Self {
        let (route, ahead) = (Box::default(), [LOST; 2]);
        Self {
            bot,
            cell,
            goal: None,
            district: 0,
            due: 0,
            has_arrived: false,
            right_of_way: 0,
            route,
            leg: 0,
            ahead,
            approach: None,
        }
    }

    /// Whether it has no wish to move.
    #[inline]
    pub fn is_resting(&self) -> bool {
        self.goal.is_none_or(|goal| goal == self.cell)
    }

    /// About how far it has to go.
    pub fn steps_left(&self, ground: &Ground) -> u32 {
        let straight = self.goal.map_or(0, |goal| ground.span(self.cell, goal) / STEP);
        straight.max((self.route.len() as u32).saturating_sub(self.leg + 1) * u32::from(BLOCK))
    }

    /// A bot that sets out from a narrow place goes before those that queue to get in, which would
    /// otherwise keep pushing it back. Tells whether it did not have that right before.
    pub fn take_right_of_way(&mut self, ground: &Ground) -> bool {
        ground.patches[self.cell].is_narrow()
            && std::mem::replace(&mut self.right_of_way, RIGHT_OF_WAY as u8) == 0
    }

    #[inline]
    pub fn note_tick(&mut self, ground: &Ground, tick: u64) {
        if self.right_of_way > 0 && (self.is_resting() || !ground.patches[self.cell].is_narrow()) {
            self.right_of_way -= 1;
        }
        if self.goal == Some(self.cell) {
            (self.has_arrived, self.due) = (true, tick);
        }
    }

    pub fn forget_route(&mut self) {
        (self.route, self.leg, self.ahead, self.approach) = (Box::default(), 0, [LOST; 2], None);
    }

    /// Asks for the memory that [`prefetch`](Self::prefetch) will read.
    #[inline]
    pub fn prefetch_windows(&self, atlas: &Atlas) {
        self.ahead.iter().for_each(|&beacon| prefetch(&atlas.windows, beacon as usize));
    }

    /// Asks for the memory that its next wish will read.
    #[inline]
    pub fn prefetch(&self, guide: Guide, looks_ahead: bool) {
        let patches = &guide.ground.patches;
        prefetch_around(patches.values(), patches.index_of(self.cell), patches.width().into());
        if let Some(window) = self.window(guide.atlas, self.ahead[0]) {
            window.prefetch_around(self.cell);
        }
        if looks_ahead && let Some(next) = self.window(guide.atlas, self.ahead[1]) {
            next.prefetch(self.cell);
        }
    }

    /// The window to follow from where it stands, or `None` if it has no goal that it can reach.
    /// Unless it `looks_ahead`, it turns to the next beacon only when it stands on the present one.
    #[inline]
    pub fn steer<'a>(&'a mut self, guide: Guide<'a>, looks_ahead: bool) -> Option<&'a Window> {
        let goal = self.goal?;
        let here = self.cost_here(guide.atlas, self.ahead[0]);
        let mut here = here.or_else(|| self.recover(guide, goal))?;
        while self.ahead[0] != GOAL && (looks_ahead || here == 0) {
            if self.ahead[1] == GOAL && self.approach.is_none() {
                let window = guide.atlas.approach(guide.ground, goal, self.ahead[0]);
                self.approach = Some(Box::new(window));
            }
            let next = self.window(guide.atlas, self.ahead[1])?;
            let Some(direct) = next.cost(self.cell) else { break };
            let onward = next.cost(guide.atlas.anchors[self.ahead[0] as usize]);
            if onward.is_some_and(|onward| direct > here + onward + SLACK) {
                break;
            }
            here = direct;
            self.turn_to(self.leg + 1);
        }
        self.window(guide.atlas, self.ahead[0])
    }

    #[inline]
    fn window<'a>(&'a self, atlas: &'a Atlas, beacon: Beacon) -> Option<&'a Window> {
        match beacon {
            GOAL => self.approach.as_deref(),
            _ => atlas.windows.get(beacon as usize),
        }
    }

    #[inline]
    fn cost_here(&self, atlas: &Atlas, beacon: Beacon) -> Option<u32> {
        self.window(atlas, beacon)?.cost(self.cell)
    }

    fn turn_to(&mut self, leg: u32) {
        self.leg = leg;
        self.ahead = [leg, leg + 1].map(|leg| *self.route.get(leg as usize).unwrap_or(&GOAL));
    }

    /// Takes the bot, which is out of its window, back to the one before or on to a new route.
    #[cold]
    fn recover(&mut self, guide: Guide, goal: Cell) -> Option<u32> {
        if let Some(leg) = self.leg.checked_sub(1)
            && let Some(cost) = self.cost_here(guide.atlas, self.route[leg as usize])
        {
            self.turn_to(leg);
            return Some(cost);
        }
        let (route, _) = self.search(guide, goal)?;
        self.follow(route);
        self.cost_here(guide.atlas, self.ahead[0])
    }

    fn search(&self, guide: Guide, goal: Cell) -> Option<(Vec<Beacon>, u32)> {
        let estimate = guide.districts.estimator((guide.ground, guide.atlas), self.district, goal);
        route::find(guide.atlas, self.cell, guide.atlas.home(goal)?, estimate)
    }

    fn follow(&mut self, route: Vec<Beacon>) {
        (self.route, self.approach) = (route.into(), None);
        self.turn_to(0);
    }

    /// Changes to another route if the traffic has made one clearly cheaper.
    pub fn review(&mut self, guide: Guide) {
        let (Some(goal), Some(here)) = (self.goal, self.cost_here(guide.atlas, self.ahead[0]))
        else {
            return;
        };
        if self.ahead[0] == GOAL {
            return;
        }
        let links = self.route[self.leg as usize..].windows(2);
        let costs = links.map(|link| guide.atlas.link_cost(link[0], link[1]));
        let present = costs.fold(here, u32::saturating_add);
        let worthwhile = present - present / WORTHWHILE;
        let estimate = guide.districts.estimator((guide.ground, guide.atlas), self.district, goal);
        if here + estimate(self.ahead[0]) < worthwhile
            && let Some((route, _)) = self.search(guide, goal).filter(|found| found.1 < worthwhile)
        {
            self.follow(route);
        }
    }

    /// Follows an edit, and tells whether that cost the bot its route.
    pub fn repair(&mut self, atlas: &Atlas, damage: &Damage) -> bool {
        let (Some(goal), Some(&home)) = (self.goal, self.route.last()) else { return false };
        if damage.blocks.contains(&atlas.blocks.tile_of(goal)) {
            self.approach = None;
            self.turn_to(self.leg.min(self.route.len() as u32 - 1));
        }
        // The beacons behind it may be gone or cut off, so it must not fall back on them.
        let (behind, ahead) = self.route.split_at(self.leg as usize);
        let is_touched = |&beacon: &Beacon| damage.touched[beacon as usize];
        let (may_not_return, may_be_broken) =
            (behind.iter().any(is_touched), ahead.iter().any(is_touched));
        let is_broken = may_be_broken
            && (ahead.iter().any(|beacon| damage.removed.contains(beacon))
                || ahead.windows(2).any(|link| damage.broken.contains(&(link[0], link[1])))
                || self.cost_here(atlas, ahead[0]).is_none()
                || atlas.windows[home as usize].cost(goal).is_none());
        if is_broken {
            self.forget_route();
        } else if may_not_return || ahead.first().is_some_and(is_touched) {
            self.route = if ahead.is_empty() { [home].into() } else { ahead.into() };
            self.turn_to(0);
        }
        is_broken
    }

    /// The cells that it would walk if it were alone, from where it stands.
    pub fn preview(&self, guide: Guide) -> Vec<Cell> {
        let (mut ghost, mut cells) = (self.clone(), vec![self.cell]);
        loop {
            let cell = ghost.cell;
            let step = ghost
                .steer(guide, true)
                .and_then(|window| Outlook::new(guide.ground, window, cell).best());
            let Some((step, _)) = step else { return cells };
            ghost.cell = after(cell, step);
            cells.push(ghost.cell);
        }
    }
}
