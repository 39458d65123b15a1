//! Edits of the map while bots walk it.

use proptest::{prelude::*, test_runner::RngSeed};
use wayfield::{Cell, Grid, Rect};
use wayfield_sim::{Collisions, Event, Goals, Settings, Simulation};

use crate::{
    orders::both_modes,
    rules::{BOTH, blocks, checked_step, obedient},
};

#[test]
fn only_the_bot_whose_way_is_blocked_reroutes() {
    for settings in both_modes() {
        let mut sim = Simulation::new(Grid::new(200, 200).unwrap(), settings.goals(Goals::Given));
        let bots = [20, 180].map(|y| sim.spawn((0, y)).unwrap());
        sim.set_goal(bots[0], (199, 20)).unwrap();
        sim.set_goal(bots[1], (199, 180)).unwrap();
        sim.step();
        sim.edit(|map| map.block(Rect::new(100, 0, 1, 100))).unwrap();
        assert_eq!(sim.step(), [Event::Rerouted { bot: bots[0] }]);
        (0..260).for_each(|_| _ = checked_step(&mut sim));
        assert_eq!(sim.goals_reached(), 2);
    }
}

#[test]
fn a_bot_waits_while_its_goal_is_a_wall() {
    for settings in both_modes() {
        let mut sim = obedient("....", settings);
        let (bot, goal) = (sim.spawn((0, 0)).unwrap(), Cell::new(2, 0));
        sim.set_goal(bot, goal).unwrap();
        sim.edit(|map| map.block(goal)).unwrap();
        assert_eq!(sim.step(), [Event::Stranded { bot, goal }]);
        assert_eq!(sim.step(), []);
        sim.edit(|map| map.clear(goal)).unwrap();
        assert_eq!(sim.step(), [Event::Resumed { bot, goal }]);
        assert_eq!(sim.step(), [Event::Arrived { bot, goal, ticks: 4 }]);
    }
}

#[test]
fn a_bot_under_a_new_wall_is_displaced_on_its_own_side_or_else_removed() {
    let mut sim = obedient(".#...", Settings::seeded(1));
    let bots = [2, 3].map(|x| sim.spawn((x, 0)).unwrap());
    let (from, to) = (Cell::new(2, 0), Cell::new(4, 0));
    sim.edit(|map| map.block(from)).unwrap();
    assert_eq!(sim.step(), [Event::Displaced { bot: bots[0], from, to }]);
    sim.edit(|map| map.block(to)).unwrap();
    assert_eq!(sim.step(), [Event::Removed { bot: bots[0], from: to }]);
    assert_eq!(sim.bots(), [bots[1]]);
}

#[derive(Clone, Debug)]
pub enum Order {
    Wall(Rect, bool),
    Cost(Rect, f64),
    Spawn,
    Remove(usize),
    Send(usize, Cell),
    Run(u8),
}

pub const WIDTH: u16 = 50;
pub const HEIGHT: u16 = 20;

pub fn orders() -> impl Strategy<Value = Vec<Order>> {
    let cell = || (0..WIDTH, 0..HEIGHT).prop_map(Cell::from);
    let rect = move || {
        let clip = |(at, width, height): (Cell, u16, u16)| {
            Rect::new(at.x, at.y, width.min(WIDTH - at.x), height.min(HEIGHT - at.y))
        };
        (cell(), 1..4u16, 1..HEIGHT).prop_map(clip)
    };
    let order = prop_oneof![
        4 => (rect(), any::<bool>()).prop_map(|(rect, is_floor)| Order::Wall(rect, is_floor)),
        1 => (rect(), 0.2..30.0).prop_map(|(rect, cost)| Order::Cost(rect, cost)),
        1 => Just(Order::Spawn),
        1 => (0..1000usize).prop_map(Order::Remove),
        2 => (0..1000usize, cell()).prop_map(|(bot, goal)| Order::Send(bot, goal)),
        6 => (1..12u8).prop_map(Order::Run),
    ];
    prop::collection::vec(order, 30..50)
}

pub fn obey(sim: &mut Simulation, order: &Order) {
    let bot = |index: usize| sim.bots().get(index % sim.bots().len().max(1)).copied();
    match *order {
        Order::Wall(rect, is_floor) => {
            _ = sim.edit(|map| map.set_walkable(rect, is_floor)).unwrap()
        }
        Order::Cost(rect, cost) => _ = sim.edit(|map| map.set_cost(rect, cost)).unwrap(),
        Order::Spawn => _ = sim.spawn_anywhere(),
        Order::Remove(index) => bot(index).into_iter().for_each(|bot| sim.remove(bot).unwrap()),
        Order::Send(index, goal) => _ = bot(index).map(|bot| sim.set_goal(bot, goal)),
        Order::Run(ticks) => (0..ticks).for_each(|_| match sim.settings().collisions {
            Collisions::On => _ = checked_step(sim),
            Collisions::Off => _ = sim.step(),
        }),
    }
}

pub fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(6), None);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        max_shrink_iters: 64,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn crowds_keep_the_rules_and_their_way_through_any_orders(
        seed in 0..1000u64, bots in 1..400usize, four_way in 0..2usize, orders in orders(),
    ) {
        let grid = blocks(WIDTH.into(), HEIGHT.into(), 0.25, seed);
        let mut sim = crate::rules::populated(&grid, bots, Settings::seeded(seed).moves(BOTH[four_way]));
        for order in &orders {
            obey(&mut sim, order);
            for (index, &bot) in sim.bots().iter().enumerate().step_by(7) {
                let (position, goal) = (sim.positions()[index], sim.goals()[index]);
                let reachable = goal.filter(|&goal| sim.finder().connected(position, goal));
                prop_assert_eq!(sim.index_of(bot), Some(index));
                prop_assert_eq!(sim.is_stranded(bot), Ok(reachable != goal));
                let end = sim.route(bot).unwrap().pop();
                prop_assert_eq!(end, reachable.or(Some(position)));
            }
        }
    }
}
