//! How a bot ranks its moves.

use wayfield::Cell;
use wide::{CmpEq, i16x8, u8x16};

use super::{
    ground::{Ground, Presence},
    outlook::{Entered, Outlook, STEPS},
    window::Window,
};
use crate::compass::{Move, STAY, after, steps_in};

// What it is worth, in sixteenths of a step, to keep clear of a bot that...
/// ...goes the same way.
const FOLLOWING: i16 = 2;
/// ...goes across.
const CROSSING: i16 = 6;
/// ...comes the other way.
const ONCOMING: i16 = 4;
/// ...has nowhere to go.
const RESTING: i16 = 24;
/// How much worse it is to wait than to take the best step.
const WAITING: u32 = 20;
/// The random part of a step's cost is at most this, which is all ones in binary.
const NOISE: i16 = 3;
/// What a pushed bot will give to get out of its pusher's way.
const COURTESY: u32 = 16;
/// The same for one that has nowhere to go.
const RESTING_COURTESY: u32 = 64;
/// What it will give to leave its way for an empty cell, where it pushes nobody in turn.
const ELBOW_ROOM: i16 = 16;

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
    /// The wish of a bot that follows `window`. The best move is always a step forward, so a bot
    /// that always has its way arrives.
    #[inline]
    pub fn towards(ground: &Ground, window: &Window, cell: Cell, noise: u64) -> Self {
        let mut outlook = Outlook::new(ground, window, cell);
        let is_empty = outlook.entered.presences.cmp_eq(i16x8::ZERO);
        let elbows = (is_empty | outlook.forward).blend(i16x8::ZERO, i16x8::splat(ELBOW_ROOM));
        outlook.totals = outlook.totals.saturating_add(trouble(outlook.entered, noise) + elbows);
        let (first, least) = outlook.best().unwrap_or((STAY, 0));
        let regrets = outlook.totals.saturating_sub(i16x8::splat(least)).max(i16x8::ZERO);
        let mut keys = keys(regrets.saturating_add(i16x8::ONE), outlook.legal, WAITING);
        keys[first] = key(0, first);
        let target = after(cell, first);
        let must_push = ground.patches[target].presence != Presence::NOBODY
            && ground.patches[target].presence != Presence::heading(first);
        let onward = must_push.then(|| Outlook::new(ground, window, target).best()).flatten();
        let (forward, onward) = (outlook.forward.move_mask(), onward.map_or(STAY, |best| best.0));
        Self { keys, forward: forward as u8, first: first as u8, onward: onward as u8 }
    }

    /// The wish of a bot that would like to stay where it is.
    #[inline]
    pub fn at_rest(ground: &Ground, cell: Cell, noise: u64) -> Self {
        let (entered, legal) = Entered::around(ground, cell);
        // It will come back, so the flow of traffic is nothing to it.
        let keys = keys(entered.without_tolls().costs() + trouble(entered, noise), legal, 0);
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

/// The [`key`] of each step that is `legal`, and of waiting.
#[inline(always)]
fn keys(regrets: i16x8, legal: i16x8, waiting: u32) -> [u16; 9] {
    let steps = regrets.min(i16x8::splat(WORST as i16)) << MOVE_BITS | STEPS | !legal;
    let mut keys = [key(waiting, STAY); 9];
    keys[..STAY].copy_from_slice(bytemuck::cast_slice(steps.as_array_ref()));
    keys
}

/// What it is worth to keep clear of whoever stands on each cell, with some noise.
#[inline(always)]
fn trouble(Entered { presences, .. }: Entered, noise: u64) -> i16x8 {
    let is = |presence: Presence| presences.cmp_eq(i16x8::splat(presence.code().into()));
    let turn = (presences - i16::from(Presence::heading(0).code()) - STEPS) & i16x8::splat(7);
    let eighths = turn.min(8 - turn);
    let rising = FOLLOWING + eighths * ((CROSSING - FOLLOWING) / 2);
    let falling = CROSSING - (eighths - 2) * ((CROSSING - ONCOMING) / 2);
    let hindrance = is(Presence::RESTING).blend(i16x8::splat(RESTING), rising.min(falling));
    let noise = i16x8::from_u8x16_low(u8x16::new(u128::from(noise).to_le_bytes()));
    (hindrance & !is(Presence::NOBODY)) + (noise & i16x8::splat(NOISE))
}
