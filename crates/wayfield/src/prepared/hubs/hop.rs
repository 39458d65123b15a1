//! Hops: the way from one corner to another, in 32 bits.

use bytemuck::{Pod, Zeroable};

use crate::Cell;

/// Either *plain*, a spine and a rib in either order to some cell, or a *shortcut* for two hops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Hop(u32);

/// How many bits a map's columns take. With its rows' they are at most 30.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColumnBits(u32);

impl ColumnBits {
    pub fn for_width(width: usize) -> Self {
        Self(width.next_power_of_two().ilog2())
    }
}

impl Hop {
    #[inline]
    pub fn plain(to: Cell, spine_first: bool, columns: ColumnBits) -> Self {
        Self((u32::from(to.y) << columns.0 | u32::from(to.x)) << 2 | u32::from(spine_first) << 1)
    }

    /// Adds the shortcut that takes both `hops`.
    pub fn shortcut(shortcuts: &mut Vec<[Self; 2]>, hops: [Self; 2]) -> Self {
        shortcuts.push(hops);
        Self((shortcuts.len() as u32 - 1) << 1 | 1)
    }

    #[inline]
    pub fn is_shortcut(self) -> bool {
        self.0 & 1 != 0
    }

    /// A shortcut's place among the shortcuts.
    #[inline]
    pub fn as_shortcut(self) -> usize {
        self.0 as usize >> 1
    }

    /// Where a plain hop leads, and whether its spine comes first.
    #[inline]
    pub fn as_plain(self, columns: ColumnBits) -> (Cell, bool) {
        let (y, x) = (self.0 >> 2 >> columns.0, self.0 >> 2 & ((1 << columns.0) - 1));
        (Cell::new(x as u16, y as u16), self.0 & 2 != 0)
    }
}

/// Copies the shortcuts that are in use, each next to those that it stands for.
pub(super) struct ShortcutCopier<'a> {
    old: &'a [[Hop; 2]],
    copies: Vec<Option<Hop>>,
    pub new: Vec<[Hop; 2]>,
}

impl<'a> ShortcutCopier<'a> {
    pub fn new(old: &'a [[Hop; 2]]) -> Self {
        Self { old, copies: vec![None; old.len()], new: Vec::new() }
    }

    /// `hop` as it reads among the new shortcuts.
    pub fn copy(&mut self, hop: Hop) -> Hop {
        if !hop.is_shortcut() {
            return hop;
        }
        let place = hop.as_shortcut();
        if let Some(copy) = self.copies[place] {
            return copy;
        }
        let halves = self.old[place].map(|half| self.copy(half));
        *self.copies[place].insert(Hop::shortcut(&mut self.new, halves))
    }
}
