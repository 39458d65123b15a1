//! How a bot ranks its moves.

use std::hint::select_unpredictable;

use wayfield::Cell;

use super::{
    ground::{Ground, Patch, Presence, STEP},
    window::Window,
};
use crate::compass::{Move, STAY, after, offsets, steps_in};

// What it is worth, in sixteenths of a step, to keep clear of a bot that...
/// ...goes the same way.
const FOLLOWING: u32 = 2;
/// ...goes across.
const CROSSING: u32 = 6;
/// ...comes the other way.
const ONCOMING: u32 = 4;
/// ...has nowhere to go.
const RESTING: u32 = 24;
/// How much worse it is to wait than to take the best step.
const WAITING: u32 = 20;
/// The random part of a step's cost is at most this, which is all ones in binary.
const NOISE: u32 = 3;
/// What a pushed bot will give to get out of its pusher's way.
const COURTESY: u32 = 16;
/// The same for one that has nowhere to go.
const RESTING_COURTESY: u32 = 64;
/// What it will give to leave its way for an empty cell, where it pushes nobody in turn.
const ELBOW_ROOM: u32 = 16;

/// By the presence on a cell and the step that enters it.
const HINDRANCE: [[u8; 8]; 16] = {
    let (along, across) = ((FOLLOWING + CROSSING) / 2, (CROSSING + ONCOMING) / 2);
    let by_angle = [FOLLOWING, along, CROSSING, across, ONCOMING, across, CROSSING, along];
    let mut table = [[0; 8]; 16];
    let mut index = 0;
    while index < 64 {
        let (heading, step) = (index / 8, index % 8);
        table[Presence::heading(heading).code()][step] = by_angle[(8 + heading - step) % 8] as u8;
        index += 1;
    }
    table[Presence::RESTING.code()] = [RESTING as u8; 8];
    table
};

const MOVE_BITS: u32 = 4;
const WORST: u32 = 4000;
const RULED_OUT: u16 = u16::MAX;

/// The moves of one bot in one tick, from the best to the worst.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    /// For each move, its regret above the move's own number, so that the least names its move.
    keys: [u16; 9],
    /// The steps that lead nearer to the goal, a bit each.
    pub forward: u8,
    /// The best move.
    pub first: u8,
    /// The move that it wants after that one, where it has to push someone. Otherwise [`STAY`].
    pub onward: u8,
}

#[inline]
fn key(regret: u32, step: Move) -> u16 {
    (regret.min(WORST) << MOVE_BITS) as u16 | step as u16
}

impl Wish {
    /// The wish of a bot that follows `window`, taking every `STRIDE`th step of the compass.
    /// The best move is always a step forward, so a bot that always has its way arrives.
    #[inline]
    pub fn towards<const STRIDE: usize>(
        ground: &Ground,
        window: &Window,
        cell: Cell,
        noise: u64,
    ) -> Self {
        let (patches, index) = (ground.patches.values(), ground.patches.index_of(cell) as u32);
        let (exits, offsets) = (patches[index as usize].exits, offsets(ground.patches.width()));
        let slopes = window.slopes(cell, 2 * STEP as i32);
        let (mut totals, mut forward, mut best) = ([0; 8], 0, (i32::MAX, STAY));
        for turn in 0..8 / STRIDE {
            let step = turn * STRIDE;
            let is_open = exits >> step & 1 == 1;
            let next = index.wrapping_add(select_unpredictable(is_open, offsets[step], 0));
            totals[step] = slopes[step] + trouble(patches[next as usize], step, noise) as i32;
            let is_forward = is_open & (slopes[step] < 0);
            let is_taken = patches[next as usize].presence != Presence::NOBODY;
            totals[step] += i32::from(is_taken & !is_forward) * ELBOW_ROOM as i32;
            forward |= u8::from(is_forward) << step;
            best = select_unpredictable(
                is_forward & (totals[step] < best.0),
                (totals[step], step),
                best,
            );
        }
        let (least, first) = if forward == 0 { (0, STAY) } else { best };
        let mut keys = [RULED_OUT; 9];
        for turn in 0..8 / STRIDE {
            let step = turn * STRIDE;
            let regret = (totals[step] - least).max(0) as u32 + 1;
            keys[step] = select_unpredictable(exits >> step & 1 == 1, key(regret, step), RULED_OUT);
        }
        keys[STAY] = key(WAITING, STAY);
        keys[first] = key(0, first);
        let target = after(cell, first);
        let must_push = ground.patches[target].presence != Presence::NOBODY
            && ground.patches[target].presence != Presence::heading(first);
        let onward = must_push.then(|| window.best_step(ground, target)).flatten();
        Self { keys, forward, first: first as u8, onward: onward.unwrap_or(STAY) as u8 }
    }

    /// The wish of a bot that would like to stay where it is.
    #[inline]
    pub fn at_rest(ground: &Ground, cell: Cell, noise: u64) -> Self {
        let mut keys = [RULED_OUT; 9];
        for step in steps_in(ground.patches[cell].exits) {
            // It will come back, so the flow of traffic is nothing to it.
            let patch = Patch { tolls: [0; 4], ..ground.patches[after(cell, step)] };
            keys[step] = key(trouble(patch, step, noise), step);
        }
        keys[STAY] = key(0, STAY);
        Self { keys, forward: 0, first: STAY as u8, onward: STAY as u8 }
    }

    /// Strikes out the best move that is left, and returns it.
    #[inline]
    pub fn take_best(&mut self) -> Option<Move> {
        let best = self.keys.iter().fold(RULED_OUT, |least, &key| least.min(key));
        let step = usize::from(best) % (1 << MOVE_BITS);
        *self.keys.get_mut(step)? = RULED_OUT;
        Some(step)
    }

    #[inline]
    pub fn allows(&self, step: Move) -> bool {
        self.keys[step] != RULED_OUT
    }

    #[inline]
    pub fn is_forward(&self, step: Move) -> bool {
        u32::from(self.forward) >> step & 1 == 1
    }

    /// Whether a step forward has yet to be tried.
    pub fn can_go_forward(&self) -> bool {
        steps_in(self.forward).any(|step| self.allows(step))
    }

    /// Makes `step`, which would stay in a pusher's way, less welcome unless it leads forward.
    #[inline]
    pub fn make_way(&mut self, step: Move) {
        if !self.is_forward(step) && self.allows(step) {
            let courtesy = if self.forward == 0 { RESTING_COURTESY } else { COURTESY };
            self.keys[step] = key(u32::from(self.keys[step] >> MOVE_BITS) + courtesy, step);
        }
    }

    /// Puts `step` before every other move that is left.
    pub fn insist(&mut self, step: Move) {
        self.keys =
            self.keys.map(|key| if key == RULED_OUT { key } else { key + (1 << MOVE_BITS) });
        self.keys[step] = key(0, step);
    }

    pub fn rule_out(&mut self, step: Move) {
        self.keys[step] = RULED_OUT;
    }
}

/// The cost of entering `patch` by `step` now, with whoever stands on it.
#[inline(always)]
fn trouble(patch: Patch, step: Move, noise: u64) -> u32 {
    let hindrance = HINDRANCE[patch.presence.code() % HINDRANCE.len()][step];
    patch.entry_cost(step) + u32::from(hindrance) + ((noise >> (8 * step)) as u32 & NOISE)
}
