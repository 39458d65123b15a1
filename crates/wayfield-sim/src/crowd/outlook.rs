//! The eight steps from a cell, weighed all at once: each has one lane of a vector.

use wayfield::Cell;
use wide::{CmpEq, i16x8, u16x8};

use super::{
    ground::{DIAGONAL_STEP, Ground, Patch, STEP},
    window::Window,
};
use crate::compass::{Move, offsets};

/// The step of each lane.
pub const STEPS: i16x8 = i16x8::new([0, 1, 2, 3, 4, 5, 6, 7]);

/// For each step, the patch that it enters.
#[derive(Clone, Copy)]
pub struct Entered {
    /// Twice the tolls, since a diagonal pays half of each of two.
    tolls: i16x8,
    weights: i16x8,
    /// As [`Presence::code`](super::ground::Presence::code).
    pub presences: i16x8,
}

impl Entered {
    #[inline(always)]
    pub fn new(patches: [Patch; 8]) -> Self {
        let row = |step: Move| {
            let Patch { tolls: [east, south, west, north], weight, exits, presence } =
                patches[step];
            let pair = |low, high| i16::from_le_bytes([low, high]);
            let last = pair(exits, presence.code());
            i16x8::new([pair(east, south), pair(west, north), weight as i16, last, 0, 0, 0, 0])
        };
        let rows = [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)];
        let [east_south, west_north, weights, last, ..] = i16x8::transpose(rows);
        let (low, high) =
            (|pair| pair & i16x8::splat(0xff), |pair: i16x8| pair >> 8 & i16x8::splat(0xff));
        let tolls = low(east_south) * i16x8::new([2, 1, 0, 0, 0, 0, 0, 1])
            + high(east_south) * i16x8::new([0, 1, 2, 1, 0, 0, 0, 0])
            + low(west_north) * i16x8::new([0, 0, 0, 1, 2, 1, 0, 0])
            + high(west_north) * i16x8::new([0, 0, 0, 0, 0, 1, 2, 1]);
        Self { tolls, weights, presences: high(last) }
    }

    /// The neighbours of `cell`, and all ones in the lanes of its legal steps.
    #[inline(always)]
    pub fn around(ground: &Ground, cell: Cell) -> (Self, i16x8) {
        let (patches, index) = (ground.patches.values(), ground.patches.index_of(cell) as u32);
        let (own, mut near) = (&patches[index as usize], [Patch::default(); 8]);
        for (patch, offset) in near.iter_mut().zip(offsets(ground.patches.width())) {
            *patch = *patches.get(index.wrapping_add(offset) as usize).unwrap_or(own);
        }
        let bits = i16x8::new([1, 2, 4, 8, 16, 32, 64, 128]);
        (Self::new(near), (i16x8::splat(own.exits.into()) & bits).cmp_eq(bits))
    }

    pub fn without_tolls(self) -> Self {
        Self { tolls: i16x8::ZERO, ..self }
    }

    /// What each step costs.
    #[inline(always)]
    pub fn costs(self) -> i16x8 {
        let [straight, diagonal] = [STEP, DIAGONAL_STEP].map(|step| ((step << 15) / STEP) as u16);
        let lengths = u16x8::new(std::array::from_fn(|step| [straight, diagonal][step % 2]));
        let twice: u16x8 = bytemuck::cast(self.weights + self.weights + self.tolls);
        bytemuck::cast(twice.mul_keep_high(lengths))
    }
}

/// The steps of a bot that follows a window.
pub struct Outlook {
    pub entered: Entered,
    /// All ones for the legal steps, and for those of them that lead nearer to the goal.
    pub legal: i16x8,
    pub forward: i16x8,
    /// How much each step adds to the cost of the whole way.
    pub totals: i16x8,
}

impl Outlook {
    /// `window` must reach `cell`.
    #[inline(always)]
    pub fn new(ground: &Ground, window: &Window, cell: Cell) -> Self {
        let ((entered, legal), slopes) = (Entered::around(ground, cell), window.slopes(cell));
        let totals = slopes.saturating_add(entered.costs());
        Self { entered, legal, forward: legal & slopes.is_negative(), totals }
    }

    /// The cheapest step forward with its total, unless the bot stands on the window's target.
    #[inline(always)]
    pub fn best(&self) -> Option<(Move, i16)> {
        let least = self.forward.blend(self.totals, i16x8::splat(i16::MAX)).reduce_min();
        let cheapest = (self.totals.cmp_eq(i16x8::splat(least)) & self.forward).move_mask();
        (cheapest != 0).then(|| (cheapest.trailing_zeros() as Move, least))
    }
}
