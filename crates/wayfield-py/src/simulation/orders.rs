//! Orders for many bots at once. Each is carried out for all of them or for none.

use numpy::prelude::*;
use pyo3::{prelude::*, types::PyString};
use wayfield::Cell;
use wayfield_gen::World;
use wayfield_sim::{BotId, Goals, SimError, Simulation};

use crate::convert::{
    arrays::{numbers, numeric},
    grids::Given,
    in_range, invalid, mistyped,
    places::{cell_of, cells, rows},
};

/// The row that stands for no goal.
pub const NO_GOAL: [i32; 2] = [-1, -1];
/// Bots that pass through each other never fill a map, so a slip of the finger would fill memory.
const MOST_SPAWNED: usize = 10_000_000;

pub enum Starts {
    Anywhere(usize),
    At(Vec<Cell>),
}

impl Starts {
    pub fn read(bots: &Bound<'_, PyAny>) -> PyResult<Self> {
        if numeric("bots", bots)?.ndim() > 0 {
            return cells("bots", bots).map(Self::At);
        }
        let count = usize::try_from(in_range::<i64>(bots)?).ok();
        let count = count.filter(|&count| count <= MOST_SPAWNED).map(Self::Anywhere);
        count.ok_or_else(|| invalid(format!("bots must be from 0 to {MOST_SPAWNED}, not {bots}")))
    }

    pub fn spawn(&self, sim: &mut Simulation) -> Result<Vec<BotId>, SimError> {
        let before = sim.bots().len();
        let bots: Result<_, _> = match self {
            Self::Anywhere(count) => (0..*count).map(|_| sim.spawn_anywhere()).collect(),
            Self::At(cells) => cells.iter().map(|&cell| sim.spawn(cell)).collect(),
        };
        bots.inspect_err(|_| sim.truncate(before))
    }
}

/// What bots do when they have no goal.
pub fn policy(goals: Given<'_, '_>, in_turn: bool, world: &World) -> PyResult<Goals> {
    if let Some(goals) = goals.filter(|goals| !goals.is_instance_of::<PyString>()) {
        let goals = cells("goals", goals)?;
        return match goals.iter().find(|&&goal| !world.grid.is_walkable(goal)) {
            Some(&goal) => Err(invalid(SimError::NotFloor(goal))),
            None => Ok(if in_turn { Goals::InTurn(goals) } else { Goals::Among(goals) }),
        };
    }
    match goals.map_or(Ok("random"), |goals| goals.extract())? {
        _ if in_turn => Err(invalid("in_turn needs goals that are an array of cells")),
        "random" => Ok(Goals::Random),
        "given" => Ok(Goals::Given),
        "doors" => Goals::doors(world).ok_or_else(|| invalid("only a city has doors")),
        other => Err(invalid(format!(
            r#"goals must be "random", "given", "doors" or an array of cells, not {other:?}"#
        ))),
    }
}

pub fn bot_numbers(bots: &Bound<'_, PyAny>) -> PyResult<Vec<BotId>> {
    let array = numeric("bots", bots)?;
    if array.ndim() > 1 || array.dtype().kind() == b'b' {
        return Err(mistyped("bots must be a list of their numbers, such as sim.bots[mask]"));
    }
    let bot = |number: f64| match number >= 0.0 && number.fract() == 0.0 {
        true => Ok(BotId(number as u64)),
        false => Err(invalid(format!("there is no bot {number}"))),
    };
    numbers("bots", &array)?.into_iter().map(bot).collect()
}

pub fn read_goals(goals: &Bound<'_, PyAny>) -> PyResult<Vec<Option<Cell>>> {
    let goal = |row: &[f64]| (row != NO_GOAL.map(f64::from)).then(|| cell_of(row)).transpose();
    rows("goals", goals, &[2], goal)
}

fn places_of(sim: &Simulation, bots: &[BotId]) -> Result<Vec<usize>, SimError> {
    bots.iter().map(|&bot| sim.index_of(bot).ok_or(SimError::NoSuchBot(bot))).collect()
}

/// Gives `bots`, or all, their goals. A bot that already has its goal goes on undisturbed.
pub fn set_goals(
    sim: &mut Simulation,
    bots: Option<&[BotId]>,
    goals: &[Option<Cell>],
) -> PyResult<()> {
    let places = match bots {
        Some(bots) => places_of(sim, bots).map_err(invalid)?,
        None => (0..sim.bots().len()).collect(),
    };
    if goals.len() != places.len() && goals.len() != 1 {
        return Err(invalid(format!("there are {} goals for {} bots", goals.len(), places.len())));
    }
    let orders = places.into_iter().zip(goals.iter().copied().cycle());
    for (place, goal) in orders.clone().filter(|&(place, goal)| sim.goals()[place] != goal) {
        if let Some(goal) = goal.filter(|&goal| !sim.finder().grid().is_walkable(goal)) {
            let bot = sim.bots()[place];
            return Err(invalid(format!("the goal of {bot}: {}", SimError::NotFloor(goal))));
        }
    }
    for (place, goal) in orders {
        match (sim.bots()[place], goal) {
            _ if sim.goals()[place] == goal => Ok(()),
            (bot, Some(goal)) => sim.set_goal(bot, goal),
            (bot, None) => sim.clear_goal(bot),
        }
        .map_err(invalid)?;
    }
    Ok(())
}

pub fn remove(sim: &mut Simulation, mut bots: Vec<BotId>) -> Result<(), SimError> {
    bots.sort_unstable();
    bots.dedup();
    places_of(sim, &bots)?;
    bots.into_iter().try_for_each(|bot| sim.remove(bot))
}
