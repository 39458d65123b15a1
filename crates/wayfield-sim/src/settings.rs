//! The rules of a run.

use serde::{Deserialize, Serialize};
use wayfield::{Cell, Moves};
use wayfield_gen::World;

/// The rules of a run. The same settings and orders give the same run on any platform and with
/// any number of threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Fixes every random start, goal and choice between equal moves.
    pub seed: u64,
    /// The steps that a bot may take. Written as the number 8 or 4.
    #[serde(with = "ways")]
    pub moves: Moves,
    /// Whether bots avoid each other.
    pub collisions: Collisions,
    /// What a bot does when it has no goal.
    pub goals: Goals,
}

/// Whether bots avoid each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collisions {
    /// Two bots never share a cell, swap cells or cross diagonally. Routes follow the traffic.
    #[default]
    On,
    /// Bots pass through each other, each on an exactly shortest path.
    Off,
}

/// What a bot does when it has no goal: after spawning, and after each arrival.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goals {
    /// It takes a random cell that it can reach.
    #[default]
    Random,
    /// It takes a random one of these that it can reach, such as a city's doors.
    Among(Vec<Cell>),
    /// It takes the next of these, which all bots share. After the last comes the first.
    InTurn(Vec<Cell>),
    /// It waits for [`set_goal`](crate::Simulation::set_goal), and steps aside for others.
    Given,
}

impl Goals {
    /// Random doors of the buildings of `world`, if it has two or more.
    pub fn doors(world: &World) -> Option<Self> {
        let buildings = &world.plan.as_ref()?.buildings;
        (buildings.len() > 1)
            .then(|| Self::Among(buildings.iter().map(|house| house.door).collect()))
    }
}

impl Settings {
    /// Eight-way bots that avoid each other and take random goals for ever.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Sets the movement rule.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets whether bots avoid each other.
    #[must_use]
    pub fn collisions(self, collisions: Collisions) -> Self {
        Self { collisions, ..self }
    }

    /// Sets what a bot does when it has no goal.
    #[must_use]
    pub fn goals(self, goals: Goals) -> Self {
        Self { goals, ..self }
    }
}

/// A movement rule as its number of ways.
pub(crate) mod ways {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use wayfield::Moves;

    pub fn serialize<S: Serializer>(moves: &Moves, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(if *moves == Moves::Four { 4 } else { 8 })
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        match u8::deserialize(deserializer)? {
            8 => Ok(Moves::Eight),
            4 => Ok(Moves::Four),
            other => Err(Error::custom(format!("moves must be 8 or 4, not {other}"))),
        }
    }
}
