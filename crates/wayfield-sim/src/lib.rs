//! Bots that walk exactly shortest paths, a cell a tick. They pass through each other.
//!
//! ```
//! use wayfield::{Finder, Grid};
//! use wayfield_sim::{Event, Settings, Simulation};
//!
//! let mut sim = Simulation::new(Finder::new(Grid::new(16, 16)?), Settings::seeded(7));
//! let bot = sim.spawn((0, 0))?;
//! sim.set_goal(bot, (2, 2))?;
//! assert_eq!(sim.step(), []);
//! assert_eq!(sim.step(), [Event::Arrived { bot, goal: (2, 2).into() }]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod event;
mod settings;
mod simulation;

pub use error::SimError;
pub use event::{BotId, Event};
pub use settings::{Goals, Settings};
pub use simulation::Simulation;
