//! The cost of the way to one cell from every cell near it.

use std::{cell::RefCell, hint::select_unpredictable};

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Moves, Rect};

use wide::{i16x8, u16x8};

use super::{
    ground::{Ground, STEP},
    outlook::Entered,
};
use crate::{
    bounds::between,
    compass::{DELTAS, opposite},
    prefetch::{prefetch, prefetch_around},
};

/// The side of the square in which a window is worked out, with a border of one cell.
const SIDE: usize = 64;
/// The most cells along a side of a window.
pub const MOST_SIDE: u16 = SIDE as u16 - 2;
const PLACES: usize = SIDE * SIDE;
/// The slope of a step out of a window's reach.
const OUTSIDE: i16 = 2 * STEP as i16;
const UNSEEN: u16 = u16::MAX;
const BUCKETS: usize = (1 << u16::BITS) / STEP as usize;

/// The cost of the way to one cell, by paths that stay within a rectangle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Window {
    /// The cell of the first value. The values have a border that the window does not reach.
    origin: Cell,
    width: u16,
    height: u16,
    /// Costs are divided by two to this power, so that they fit.
    shift: u8,
    /// One more than each cost, or 0 for a cell that is not reached.
    values: Box<[u16]>,
}

impl Window {
    /// The costs to the floor cell `target` within `rect`, at the present tolls.
    pub fn new(ground: &Ground, target: Cell, rect: Rect) -> Self {
        thread_local!(static FLOOD: RefCell<Flood> = RefCell::default());
        FLOOD.with_borrow_mut(|flood| {
            let shift = (0..).find(|&shift| match (ground.moves, shift) {
                (Moves::Four, 0) => flood.run::<2>(ground, target, rect, 0),
                (Moves::Eight, 0) => flood.run::<1>(ground, target, rect, 0),
                _ => flood.run::<1>(ground, target, rect, shift),
            });
            flood.window(rect, shift.expect("at one unit a step, any path fits"))
        })
    }

    #[inline]
    fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.origin.x), cell.y.wrapping_sub(self.origin.y));
        (x < self.width && y < self.height)
            .then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch(&self.values, self.index_of(cell).unwrap_or(0));
    }

    #[inline]
    pub fn prefetch_around(&self, cell: Cell) {
        prefetch_around(&self.values, self.index_of(cell).unwrap_or(0), self.width.into());
    }

    /// The cost from `cell`, if the window reaches it.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let value = self.values[self.index_of(cell)?].checked_sub(1)?;
        Some(u32::from(value) << self.shift)
    }

    /// For each step from `cell`, which the window must reach, by how much it raises the cost.
    #[inline(always)]
    pub fn slopes(&self, cell: Cell) -> i16x8 {
        let (index, width) = (self.index_of(cell).expect("it is reached"), usize::from(self.width));
        let row = |middle: usize| &self.values[middle - 1..middle + 2];
        let (above, own, below) = (row(index - width), row(index), row(index + width));
        let here = u16x8::splat(own[1]);
        let near = u16x8::new([
            own[2], below[2], below[1], below[0], own[0], above[0], above[1], above[2],
        ]);
        let signed = |gap: u16x8| -> i16x8 {
            bytemuck::cast(gap - gap.saturating_sub(u16x8::splat(i16::MAX as u16)))
        };
        let slopes = signed(near.saturating_sub(here)) - signed(here.saturating_sub(near));
        let slopes = (0..self.shift).fold(slopes, |slopes, _| slopes.saturating_add(slopes));
        bytemuck::cast::<_, i16x8>(near.cmp_eq(u16x8::ZERO)).blend(i16x8::splat(OUTSIDE), slopes)
    }
}

/// A cell that waits in a bucket, and the entry that was put there before it.
#[derive(Clone, Copy, Default)]
struct Entry {
    place: u16,
    value: u16,
    earlier: u32,
}

/// Dijkstra's search with a bucket for each step of cost, which it empties in passes that do not branch.
struct Flood {
    values: Box<[u16; PLACES]>,
    /// The newest entry of each bucket, or 0.
    newest: Box<[u32; BUCKETS]>,
    entries: Vec<Entry>,
    /// The entries of one bucket that still hold.
    batch: Box<[Entry; PLACES]>,
}

impl Default for Flood {
    fn default() -> Self {
        let (values, newest) = (Box::new([0; PLACES]), Box::new([0; BUCKETS]));
        let batch = Box::new([Entry::default(); PLACES]);
        Self { values, newest, entries: batch.to_vec(), batch }
    }
}

impl Flood {
    /// Takes every `STRIDE`th step of the compass. Gives up if a cost does not fit.
    #[inline(always)]
    fn run<const STRIDE: usize>(
        &mut self,
        ground: &Ground,
        target: Cell,
        rect: Rect,
        shift: u8,
    ) -> bool {
        let origin = Cell::new(rect.x, rect.y).offset(-1, -1);
        self.clear(rect);
        let place = (target.y - rect.y + 1) * SIDE as u16 + (target.x - rect.x + 1);
        self.values[usize::from(place)] = 1;
        self.entries[1] = Entry { place, value: 1, earlier: 0 };
        self.newest[0] = 1;
        let (mut bucket, mut taken, mut count) = (0, 1, 2);
        while taken < count {
            while self.newest[bucket % BUCKETS] == 0 {
                bucket += 1;
            }
            let (mut link, mut size) = (std::mem::take(&mut self.newest[bucket % BUCKETS]), 0);
            while link != 0 {
                let entry = self.entries[link as usize];
                self.batch[size % PLACES] = entry;
                size += usize::from(self.values[usize::from(entry.place) % PLACES] == entry.value);
                (link, taken) = (entry.earlier, taken + 1);
            }
            if self.entries.len() < count + 8 * size {
                self.entries.resize(2 * count + 8 * size, Entry::default());
            }
            let (first, entries) = (count, self.entries.as_mut_slice());
            for &Entry { place, value, .. } in &self.batch[..size] {
                let place = usize::from(place) % PLACES;
                let cell = origin.offset((place % SIDE) as i32, (place / SIDE) as i32);
                let patch = ground.patches[cell];
                let dearest = (2 * (u32::from(patch.weight) + u32::from(u8::MAX))) >> shift;
                if u32::from(value) + dearest + 1 >= u32::from(UNSEEN) {
                    self.newest.fill(0);
                    return false;
                }
                let costs = (Entered::new([patch; 8]).costs() >> shift).max(i16x8::ONE).to_array();
                let (offers, mut better) = (&mut entries[count..count + 8], 0);
                for turn in 0..8 / STRIDE {
                    let step = turn * STRIDE;
                    let offset = DELTAS[step].0 + DELTAS[step].1 * SIDE as i32;
                    let next = place.wrapping_add_signed(offset as isize) % PLACES;
                    let value = value + costs[opposite(step)] as u16;
                    let value = select_unpredictable(patch.exits >> step & 1 == 1, value, UNSEEN);
                    (offers[better % 8].place, offers[better % 8].value) = (next as u16, value);
                    better += usize::from(value < self.values[next]);
                    self.values[next] = self.values[next].min(value);
                }
                count += better;
            }
            for (entry, link) in entries[first..count].iter_mut().zip(first as u32..) {
                let newest = &mut self.newest[usize::from(entry.value) / STEP as usize];
                entry.earlier = std::mem::replace(newest, link);
            }
        }
        true
    }

    /// The border holds 0, which nothing improves on.
    fn clear(&mut self, rect: Rect) {
        assert!(rect.width.max(rect.height) <= MOST_SIDE, "the window is too large");
        self.values[..(usize::from(rect.height) + 2) * SIDE].fill(0);
        for row in self.values.chunks_mut(SIDE).skip(1).take(rect.height.into()) {
            row[1..=rect.width.into()].fill(UNSEEN);
        }
    }

    /// The values, cut down to the cells that were reached.
    fn window(&mut self, rect: Rect, shift: u8) -> Window {
        let rows = &mut self.values.as_chunks_mut::<SIDE>().0[..usize::from(rect.height) + 2];
        let (mut columns, mut used_rows) = ([0; SIDE], [0; SIDE]);
        for (row, used) in rows.iter_mut().zip(&mut used_rows) {
            for (value, column) in row.iter_mut().zip(&mut columns) {
                *value = if *value == UNSEEN { 0 } else { *value };
                (*column, *used) = (*column | *value, *used | *value);
            }
        }
        let first = |line: &[u16]| line.iter().position(|&used| used != 0).unwrap_or(1) as u16 - 1;
        let last = |line: &[u16]| line.iter().rposition(|&used| used != 0).unwrap_or(1) as u16 + 1;
        let kept = between(
            Cell::new(first(&columns), first(&used_rows)),
            Cell::new(last(&columns), last(&used_rows)),
        );
        let mut values = Vec::with_capacity(usize::from(kept.width * kept.height));
        for row in &rows[kept.y.into()..][..kept.height.into()] {
            values.extend_from_slice(&row[kept.x.into()..][..kept.width.into()]);
        }
        Window {
            origin: Cell::new(rect.x + kept.x, rect.y + kept.y).offset(-1, -1),
            width: kept.width,
            height: kept.height,
            shift,
            values: values.into(),
        }
    }
}
