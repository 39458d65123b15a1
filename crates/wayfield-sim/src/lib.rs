//! Crowds of bots that never share a cell, swap cells or cross diagonally.
//!
//! In a [`Simulation`] they take new goals for ever, a step a tick. A [`Planner`] takes each from
//! its start to its goal, once.
//!
//! ```
//! use wayfield::Grid;
//! use wayfield_sim::{Event, Settings, Simulation};
//!
//! let mut sim = Simulation::new(Grid::new(16, 16)?, Settings::seeded(7));
//! let bot = sim.spawn((0, 0))?;
//! sim.set_goal(bot, (2, 2))?;
//! assert_eq!(sim.step(), []);
//! assert_eq!(sim.step(), [Event::Arrived { bot, goal: (2, 2).into(), ticks: 2 }]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod compass;
mod crowd;
mod error;
mod event;
mod loners;
mod map;
mod plan;
mod prefetch;
mod settings;
mod simulation;
mod sparse;
mod statistics;

pub use error::{PlanError, ResumeError, SimError};
pub use event::{BotId, Event};
pub use plan::{NoPlan, Plan, Planner};
pub use settings::{Collisions, Goals, Settings};
pub use simulation::Simulation;
pub use statistics::Statistics;
use wayfield::support::parallel;
