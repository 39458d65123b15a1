//! The two ways of walking, behind one set of orders.

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Grid};

use crate::{Collisions, Settings, crowd::Crowd, loners::Loners};

#[derive(Debug, Serialize, Deserialize)]
pub enum Walkers {
    Crowd(Box<Crowd>),
    Loners(Loners),
}

impl Walkers {
    pub fn new(grid: &Grid, settings: &Settings) -> Self {
        match settings.collisions {
            Collisions::On => {
                Self::Crowd(Crowd::new(grid, settings.moves, settings.seed, false).into())
            }
            Collisions::Off => Self::Loners(Loners::default()),
        }
    }

    /// The bot that keeps others off `cell`.
    pub fn blocker(&self, cell: Cell) -> Option<usize> {
        match self {
            Self::Crowd(crowd) => crowd.occupant(cell),
            Self::Loners(_) => None,
        }
    }

    pub fn add(&mut self, cell: Cell) {
        match self {
            Self::Crowd(crowd) => crowd.add(cell),
            Self::Loners(loners) => loners.add(),
        }
    }

    pub fn swap_remove(&mut self, bot: usize) {
        match self {
            Self::Crowd(crowd) => crowd.swap_remove(bot),
            Self::Loners(loners) => loners.swap_remove(bot),
        }
    }

    pub fn relocate(&mut self, bot: usize, cell: Cell) {
        match self {
            Self::Crowd(crowd) => crowd.relocate(bot, cell),
            Self::Loners(loners) => loners.forget_route(bot),
        }
    }

    pub fn set_goal(&mut self, bot: usize, goal: Option<Cell>) {
        match self {
            Self::Crowd(crowd) => crowd.set_goal(bot, goal),
            Self::Loners(loners) => loners.set_goal(bot, goal),
        }
    }
}
