//! The rules of a run.

use wayfield::Moves;

/// The rules of a run. The same settings and orders give the same run on any platform.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Fixes every random start and goal.
    pub seed: u64,
    /// The steps that a bot may take.
    pub moves: Moves,
    /// What a bot does when it has no goal.
    pub goals: Goals,
}

/// What a bot does when it has no goal: after spawning, and after each arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goals {
    /// It takes a random goal that it can reach.
    Random,
    /// It waits for [`set_goal`](crate::Simulation::set_goal).
    Given,
}

impl Settings {
    /// Eight-way bots that take random goals for ever.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, moves: Moves::Eight, goals: Goals::Random }
    }

    /// Sets the movement rule.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets what a bot does when it has no goal.
    #[must_use]
    pub fn goals(self, goals: Goals) -> Self {
        Self { goals, ..self }
    }
}
