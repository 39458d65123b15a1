//! Adding, removing and sending bots.

use wayfield::{Cell, Grid, Moves};
use wayfield_gen::NoPair;
use wayfield_sim::{BotId, Collisions, Event, Goals, Settings, SimError, Simulation};

use crate::rules::{obedient, populated};

pub fn both_modes() -> [Settings; 2] {
    [Collisions::On, Collisions::Off].map(|mode| Settings::seeded(1).collisions(mode))
}

#[test]
fn a_stranded_bot_says_so_once_and_takes_a_new_goal() {
    for settings in both_modes() {
        let mut sim = obedient("..#.", settings);
        let bot = sim.spawn((0, 0)).unwrap();
        sim.set_goal(bot, (1, 0)).unwrap();
        sim.set_goal(bot, (3, 0)).unwrap();
        assert_eq!(sim.step(), [Event::Stranded { bot, goal: Cell::new(3, 0) }]);
        assert_eq!((sim.is_stranded(bot), sim.step()), (Ok(true), &[][..]));
        sim.set_goal(bot, (1, 0)).unwrap();
        assert_eq!(sim.step(), [Event::Arrived { bot, goal: Cell::new(1, 0), ticks: 1 }]);
        assert_eq!(sim.step(), []);
        assert_eq!((sim.goals(), sim.goals_reached(), sim.ticks()), (&[None][..], 1, 4));
    }
}

#[test]
fn a_bot_sent_to_its_own_cell_arrives_without_moving() {
    for settings in both_modes() {
        let mut sim = obedient("...", settings);
        let bot = sim.spawn((1, 0)).unwrap();
        sim.set_goal(bot, (1, 0)).unwrap();
        assert_eq!(sim.step(), [Event::Arrived { bot, goal: Cell::new(1, 0), ticks: 1 }]);
    }
}

#[test]
fn a_route_runs_from_the_bot_to_its_goal_and_steps_can_be_interpolated() {
    for settings in both_modes() {
        let mut sim = obedient(&".".repeat(70), settings);
        let bot = sim.spawn((0, 0)).unwrap();
        sim.set_goal(bot, (69, 0)).unwrap();
        assert_eq!(sim.route(bot).unwrap(), Vec::from_iter((0..70).map(|x| Cell::new(x, 0))));
        sim.step();
        assert_eq!(Vec::from_iter(sim.interpolated(0.25)), [[0.25, 0.0]]);
        sim.clear_goal(bot).unwrap();
        assert_eq!(sim.route(bot).unwrap(), [Cell::new(1, 0)]);
    }
}

#[test]
fn a_removed_bot_frees_its_cell_and_the_others_keep_their_names() {
    for settings in both_modes() {
        let mut sim = obedient("....", settings);
        let bots = [0, 1, 2].map(|x| sim.spawn((x, 0)).unwrap());
        sim.remove(bots[0]).unwrap();
        assert_eq!(sim.remove(bots[0]), Err(SimError::NoSuchBot(bots[0])));
        assert_eq!(sim.spawn((0, 0)), Ok(BotId(3)));
        sim.set_goal(bots[2], (3, 0)).unwrap();
        assert_eq!(sim.step(), [Event::Arrived { bot: bots[2], goal: Cell::new(3, 0), ticks: 1 }]);
        assert_eq!(sim.bots(), [bots[2], bots[1], BotId(3)]);
        sim.truncate(1);
        assert_eq!([0, 1, 2, 3].map(|bot| sim.index_of(BotId(bot))), [None, None, Some(0), None]);
    }
}

#[test]
fn listed_goals_are_dealt_in_turn() {
    let cells = Vec::from_iter([3, 0, 2].map(|x| Cell::new(x, 0)));
    let settings = Settings::seeded(1).goals(Goals::InTurn(cells.clone()));
    let mut sim = Simulation::new(Grid::new(4, 1).unwrap(), settings);
    sim.spawn((0, 0)).unwrap();
    let arrivals = (0..9).filter_map(|_| match *sim.step() {
        [Event::Arrived { goal, .. }] => Some(goal),
        _ => None,
    });
    assert_eq!(Vec::from_iter(arrivals), [cells[0], cells[1], cells[2], cells[0]]);
}

#[test]
fn bad_orders_are_refused() {
    let mut sim = obedient(".# #.", Settings::seeded(1));
    assert_eq!(sim.spawn((1, 0)), Err(SimError::NotFloor(Cell::new(1, 0))));
    assert_eq!(sim.spawn_anywhere(), Err(SimError::NoPair(NoPair)));
    assert_eq!(sim.set_goal(BotId(0), (0, 0)), Err(SimError::NoSuchBot(BotId(0))));
    let bot = sim.spawn((0, 0)).unwrap();
    assert_eq!(sim.spawn((0, 0)), Err(SimError::Occupied { cell: Cell::new(0, 0), bot }));
    assert_eq!(sim.set_goal(bot, (9, 9)), Err(SimError::NotFloor(Cell::new(9, 9))));
    let mut full = populated(&Grid::new(30, 30).unwrap(), 900, Settings::seeded(1));
    assert_eq!(full.spawn_anywhere(), Err(SimError::Full(900)));
}

#[test]
fn settings_read_as_people_write_them() {
    let read = serde_json::from_str::<Settings>;
    let expected = Settings::seeded(3).moves(Moves::Four).collisions(Collisions::Off);
    assert_eq!(read(r#"{"seed": 3, "moves": 4, "collisions": "off"}"#).unwrap(), expected);
    assert!(read(r#"{"moves": 6}"#).unwrap_err().to_string().contains("8 or 4"));
}
