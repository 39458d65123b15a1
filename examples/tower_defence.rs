//! 500 units cross a Tiled level while towers go up in their way.

use std::collections::VecDeque;

use anyhow::{Result, bail, ensure};
use wayfield::Cell;
use wayfield_io::{LoadOptions, Recording, load, load_marked_cells};
use wayfield_sim::{Event, Goals, Settings, Simulation};

const UNITS: u64 = 500;
const TICKS_PER_CLICK: u64 = 5;
const MOST_TICKS: u64 = 1200;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, level, gif] = &arguments[..] else { bail!("usage: tower_defence LEVEL.tmx OUT.gif") };
    let mut world = load(level, &LoadOptions::default())?;
    let (gates, exits) = (load_marked_cells(level, "spawn")?, load_marked_cells(level, "exit")?);
    // These stand in for a player's clicks.
    let mut clicks = VecDeque::from(load_marked_cells(level, "towers")?);

    let settings = Settings::seeded(1).goals(Goals::Among(exits.clone()));
    let mut sim = Simulation::new(world.grid.clone(), settings);
    let mut film = Recording::new(0, MOST_TICKS);
    film.add_animation(gif, &world)?;
    let (mut spawned, mut towers) = (0, 0);
    while sim.goals_reached() < UNITS {
        ensure!(sim.ticks() < MOST_TICKS, "{} units are still on their way", sim.bots().len());
        let gate = gates[sim.ticks() as usize % gates.len()];
        if spawned < UNITS && !sim.positions().contains(&gate) {
            sim.spawn(gate)?;
            spawned += 1;
        }
        let is_click_due = sim.ticks().is_multiple_of(TICKS_PER_CLICK);
        match is_click_due.then(|| clicks.pop_front()).flatten() {
            Some(cell) if would_seal(&sim, cell, &gates, &exits)? => {
                println!("tick {}: refused {cell}, which would seal the exit", sim.ticks());
            }
            Some(cell) if sim.positions().contains(&cell) => clicks.push_back(cell),
            Some(cell) => {
                sim.edit(|map| map.block(cell))?;
                world.grid.set_walkable(cell, false);
                film.repaint(&world)?;
                towers += 1;
            }
            None => {}
        }
        for event in sim.step().to_vec() {
            match event {
                Event::Arrived { bot, .. } => sim.remove(bot)?,
                Event::Stranded { bot, .. } => bail!("{bot} has no way out"),
                _ => {}
            }
        }
        film.record(sim.positions(), &[])?;
    }
    println!("{UNITS} units got out in {} ticks, past {towers} towers", sim.ticks());
    Ok(film.finish()?)
}

/// Whether a tower on `cell` would cut any gate, exit or unit off from the others.
fn would_seal(sim: &Simulation, cell: Cell, gates: &[Cell], exits: &[Cell]) -> Result<bool> {
    // Tried on a copy, since a real edit would reroute the units even if it were undone.
    let mut trial = sim.finder().clone();
    trial.edit(|map| map.block(cell))?;
    let units = sim.positions().iter().filter(|&&unit| unit != cell);
    Ok(gates.iter().chain(exits).chain(units).any(|&place| !trial.connected(place, exits[0])))
}
