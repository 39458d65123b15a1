//! The `[simulate]` stage: bots that walk from goal to goal.

use serde::{Deserialize, Serialize};
use wayfield_gen::World;
use wayfield_sim::{Goals, Settings, Simulation};

use super::{Failure, timed};

const MOST_BOTS: u32 = 10_000_000;

/// The keys of `[simulate]`: these, and all of the simulation's own settings.
#[derive(Serialize, Deserialize)]
pub struct Walk {
    bots: u32,
    ticks: u64,
    /// Ticks that run first, and that the results leave out.
    warm_up: u64,
    #[serde(flatten)]
    rules: Settings,
    /// Comes last, to take the place of the key of that name in `rules`.
    goals: GoalKind,
}

/// The goals that make sense on a world that is yet to be made.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum GoalKind {
    Random,
    Doors,
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            bots: 100,
            ticks: 200,
            warm_up: 0,
            rules: Settings::default(),
            goals: GoalKind::Random,
        }
    }
}

#[derive(Default, Serialize)]
pub struct BotFacts {
    goals_reached: u64,
    mean_trip: Option<f64>,
    mean_delay: Option<f64>,
    /// The share of steps in which a bot moved.
    moving_share: f64,
    tick_ms: f64,
}

impl Walk {
    pub fn run(self, world: &World, seed: u64) -> Result<BotFacts, Failure> {
        let Self { bots, ticks, warm_up, mut rules, goals } = self;
        if bots > MOST_BOTS {
            return Err(format!("a run has at most {MOST_BOTS} bots, not {bots}").into());
        }
        rules.seed = seed;
        if matches!(goals, GoalKind::Doors) {
            rules.goals =
                Goals::doors(world).ok_or("goals at doors need the buildings of a city")?;
        }
        let mut sim = Simulation::new(world.grid.clone(), rules);
        for _ in 0..bots {
            sim.spawn_anywhere()?;
        }
        for _ in 0..warm_up {
            sim.step();
        }
        sim.reset_statistics();
        let (mut moves, mut busy_ms) = (0, 0.0);
        for _ in 0..ticks {
            busy_ms += timed(|| sim.step().len()).1;
            let steps = sim.previous_positions().iter().zip(sim.positions());
            moves += steps.filter(|(from, to)| from != to).count() as u64;
        }
        Ok(BotFacts {
            goals_reached: sim.goals_reached(),
            mean_trip: sim.statistics().mean_trip(),
            mean_delay: sim.statistics().mean_delay(),
            moving_share: moves as f64 / (f64::from(bots) * ticks as f64),
            tick_ms: busy_ms / ticks as f64,
        })
    }
}
