//! Bots, through the public interface.

use wayfield::{Cell, Finder, Moves, Query};
use wayfield_gen::{Blocks, NoPair};
use wayfield_sim::{Event, Goals, Settings, SimError, Simulation};

fn obedient(drawing: &str) -> Simulation {
    Simulation::new(Finder::new(drawing.parse().unwrap()), Settings::seeded(1).goals(Goals::Given))
}

fn wandering(bots: usize, settings: Settings) -> Simulation {
    let world = Blocks { width: 40, height: 25, walls: 0.35, ..Blocks::default() }.generate(3);
    let mut sim = Simulation::new(Finder::new(world.unwrap().grid), settings);
    for _ in 0..bots {
        sim.spawn_anywhere().unwrap();
    }
    sim
}

#[test]
fn every_step_lies_on_a_shortest_path_to_the_goal() {
    for moves in [Moves::Eight, Moves::Four] {
        let mut sim = wandering(10, Settings::seeded(5).moves(moves));
        for _ in 0..150 {
            let (before, goals) = (sim.positions().to_vec(), sim.goals().to_vec());
            sim.step();
            let path = |from, to| sim.finder().query(&Query::new(from, to).moves(moves));
            let cost = |from: Cell, to: Cell| path(from, to).unwrap().unwrap().cost();
            for ((&from, &to), goal) in before.iter().zip(sim.positions()).zip(goals) {
                let goal = goal.unwrap();
                assert!(from != to && cost(from, to) < 1.5, "{from} to {to} is no step");
                assert!((cost(from, to) + cost(to, goal) - cost(from, goal)).abs() < 1e-9);
            }
        }
        assert!(sim.goals_reached() > 20);
    }
}

#[test]
fn a_bot_walks_the_same_way_whoever_else_is_there() {
    let (mut few, mut many) =
        (wandering(2, Settings::seeded(9)), wandering(30, Settings::seeded(9)));
    for _ in 0..200 {
        few.step();
        many.step();
        assert_eq!(few.positions(), &many.positions()[..2]);
    }
}

#[test]
fn a_stranded_bot_says_so_once_and_takes_a_new_goal() {
    let mut sim = obedient("..#.");
    let bot = sim.spawn((0, 0)).unwrap();
    sim.set_goal(bot, (1, 0)).unwrap();
    sim.set_goal(bot, (3, 0)).unwrap();
    assert_eq!(sim.step(), [Event::Stranded { bot, goal: Cell::new(3, 0) }]);
    assert_eq!(sim.step(), []);
    sim.set_goal(bot, (1, 0)).unwrap();
    assert_eq!(sim.step(), [Event::Arrived { bot, goal: Cell::new(1, 0) }]);
    assert_eq!(sim.step(), []);
    assert_eq!((sim.goals(), sim.goals_reached(), sim.ticks()), (&[None][..], 1, 4));
}

#[test]
fn a_bot_sent_to_its_own_cell_arrives_without_moving() {
    let mut sim = obedient("...");
    let bot = sim.spawn((1, 0)).unwrap();
    sim.set_goal(bot, (1, 0)).unwrap();
    assert_eq!(sim.step(), [Event::Arrived { bot, goal: Cell::new(1, 0) }]);
    assert_eq!(sim.positions(), [Cell::new(1, 0)]);
}

#[test]
fn bad_orders_are_refused() {
    let mut sim = obedient(".# #.");
    assert_eq!(sim.spawn((1, 0)), Err(SimError::NotFloor(Cell::new(1, 0))));
    assert_eq!(sim.spawn_anywhere(), Err(SimError::NoPair(NoPair)));
    let stranger = obedient(".").spawn((0, 0)).unwrap();
    assert_eq!(sim.set_goal(stranger, (0, 0)), Err(SimError::NoSuchBot(stranger)));
    let bot = sim.spawn((0, 0)).unwrap();
    assert_eq!(sim.set_goal(bot, (9, 9)), Err(SimError::NotFloor(Cell::new(9, 9))));
}
