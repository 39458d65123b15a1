//! The index for maps with costs and many walls: the cheapest ways across each tile.
//!
//! Every 32nd row and column is a *border*, and no path gets past one without stepping on it. So a
//! path is a way to a first border cell, some *crossings*, and a way on from the last.

mod build;
mod lines;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::{
    Cell, Grid,
    landmarks::Landmarks,
    memory::prefetch,
    moves::{Direction, ahead},
    prepared::impl_sections,
};
pub(crate) use lines::Lines;

/// A cheapest way from one border cell to another, within a tile and over no third.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Crossing {
    pub cost: f64,
    pub to: Cell,
    /// The node of that cell among the [`Lines`].
    pub node: u32,
}

/// From 1 to 32 steps in one direction.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
struct Run(u8);

impl Run {
    fn new(direction: Direction, steps: u8) -> Self {
        Self((steps - 1) << 3 | direction as u8)
    }

    #[inline]
    fn end(self, from: Cell) -> Cell {
        ahead(from, Direction::from(self.0 % 8), u32::from(self.0 / 8) + 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    /// By node: where its crossings begin.
    first_crossings: Vec<u32>,
    pub crossings: Vec<Crossing>,
    /// By crossing: where its runs begin.
    first_runs: Vec<u32>,
    runs: Vec<Run>,
}

impl_sections!(Tables: first_crossings, crossings, first_runs, runs);

impl Tables {
    /// The numbers of the crossings from `node`.
    #[inline]
    pub fn numbers_from(&self, node: usize) -> Range<usize> {
        self.first_crossings[node] as usize..self.first_crossings[node + 1] as usize
    }

    #[inline]
    pub fn prefetch_numbers(&self, node: usize) {
        prefetch(&self.first_crossings, node);
    }

    /// Goes back from `cell` along `crossing`, and gives each turn and then the cell where it begins.
    pub fn retrace(&self, crossing: u32, cell: Cell) -> impl Iterator<Item = Cell> {
        let firsts = &self.first_runs[crossing as usize..];
        self.runs[firsts[0] as usize..firsts[1] as usize].iter().scan(cell, |cell, run| {
            *cell = run.end(*cell);
            Some(*cell)
        })
    }

    fn bytes(&self) -> usize {
        self.sections().iter().map(|section| section.len()).sum()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Borders {
    pub tables: Tables,
    /// For the border cells alone.
    pub landmarks: Landmarks,
}

impl Borders {
    pub fn sections(&self) -> Vec<&[u8]> {
        [self.landmarks.sections(), self.tables.sections()].concat()
    }

    pub fn from_sections(grid: &Grid, sections: &[&[u8]]) -> Option<Self> {
        let (landmarks, tables) = sections.split_at_checked(2)?;
        let landmarks = Landmarks::from_sections(Lines::of(grid), landmarks)?;
        Some(Self { tables: Tables::from_sections(tables)?, landmarks })
    }

    pub fn bytes(&self) -> usize {
        self.tables.bytes() + self.landmarks.bytes()
    }
}
