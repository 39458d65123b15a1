//! Crowds keep moving where bots get in each other's way.

use wayfield::{Cell, Grid, Layer, Moves};
use wayfield_gen::{City, Style};
use wayfield_sim::{Event, Goals, Settings, Simulation};

use crate::rules::{BOTH, blocks, checked_step, maze, obedient, populated};

/// Runs until every bot has reached `goals` goals, which must take fewer than `ticks`.
fn assert_none_starves(mut sim: Simulation, goals: u32, ticks: u64) {
    let mut reached = vec![0; sim.bots().len()];
    while reached.iter().any(|&count| count < goals) {
        assert!(sim.ticks() < ticks, "{:?}: goals by bot {reached:?}", sim.settings().moves);
        for event in checked_step(&mut sim) {
            assert!(matches!(event, Event::Arrived { .. }), "{event:?}");
            reached[sim.index_of(event.bot()).unwrap()] += 1;
        }
    }
}

#[test]
fn nobody_starves_among_blocks() {
    for moves in BOTH {
        let sim = populated(&blocks(40, 25, 0.25, 3), 250, Settings::seeded(1).moves(moves));
        assert_none_starves(sim, 3, 3000);
    }
}

#[test]
fn a_maze_with_no_loop_does_not_lock_up() {
    for seed in 0..6 {
        assert_none_starves(populated(&maze(21, seed), 12, Settings::seeded(seed)), 3, 30_000);
    }
}

#[test]
fn two_rooms_share_one_doorway() {
    let is_floor = |cell: Cell| !(10..14).contains(&cell.x) || cell.y == 5;
    for moves in BOTH {
        let grid = Grid::from_fn(24, 10, is_floor).unwrap();
        assert_none_starves(populated(&grid, 80, Settings::seeded(2).moves(moves)), 4, 10_000);
    }
}

#[test]
fn bots_get_in_and_out_of_the_doors_of_a_suburb() {
    let city = City { width: 128, height: 128, style: Style::Suburb, ..City::default() };
    let world = city.generate(1).unwrap();
    let settings = Settings::seeded(3).goals(Goals::doors(&world).unwrap());
    for moves in BOTH {
        assert_none_starves(populated(&world.grid, 200, settings.clone().moves(moves)), 2, 5000);
    }
}

#[test]
fn a_bot_gets_to_the_end_of_a_dead_end_that_idle_bots_fill() {
    for moves in BOTH {
        let mut sim = obedient("...##### ........ ...#####", Settings::seeded(1).moves(moves));
        for x in 4..8 {
            sim.spawn((x, 1)).unwrap();
        }
        let bot = sim.spawn((0, 0)).unwrap();
        sim.set_goal(bot, (7, 1)).unwrap();
        assert!((0..100).any(|_| !checked_step(&mut sim).is_empty()), "{:?}", sim.positions());
        assert_eq!(sim.positions()[4], Cell::new(7, 1));
    }
}

#[test]
fn two_bots_pass_each_other_by_a_niche() {
    let mut sim = obedient("......... ####.####", Settings::seeded(1));
    let bots = [sim.spawn((0, 0)).unwrap(), sim.spawn((8, 0)).unwrap()];
    sim.set_goal(bots[0], (8, 0)).unwrap();
    sim.set_goal(bots[1], (0, 0)).unwrap();
    (0..60).for_each(|_| _ = checked_step(&mut sim));
    assert_eq!(sim.goals_reached(), 2);
}

#[test]
fn a_full_map_keeps_to_the_rules() {
    for moves in BOTH {
        let mut sim = populated(&Grid::new(6, 6).unwrap(), 36, Settings::seeded(4).moves(moves));
        (0..300).for_each(|_| _ = checked_step(&mut sim));
        assert!(sim.goals_reached() > 10);
    }
}

#[test]
fn a_lone_bot_is_hardly_delayed() {
    for moves in BOTH {
        let mut sim = populated(&blocks(150, 100, 0.2, 1), 1, Settings::seeded(1).moves(moves));
        (0..5000).for_each(|_| _ = sim.step());
        assert!(sim.statistics().slowdown().unwrap() < 1.06, "{:?}", sim.statistics().slowdown());
        assert!(sim.congestion().values().iter().all(|&held| held == 0));
        assert_eq!(sim.visits().values().iter().sum::<u32>(), 5000);
    }
}

#[test]
fn bots_go_round_dear_ground_and_through_it_if_they_must() {
    let is_swamp = |cell: Cell| (20..60).contains(&cell.x) && cell.y < 50;
    for (swamp, moves) in [(9.0, Moves::Eight), (1e9, Moves::Four)] {
        let mut costs = Layer::filled(80, 60, 1.0);
        costs.bounds().cells().filter(|&cell| is_swamp(cell)).for_each(|cell| costs[cell] = swamp);
        let settings = Settings::seeded(1).moves(moves).goals(Goals::Given);
        let mut sim = Simulation::new(Grid::from_costs(costs).unwrap(), settings);
        let (round, through) = (sim.spawn((0, 0)).unwrap(), sim.spawn((1, 1)).unwrap());
        sim.set_goal(round, (79, 0)).unwrap();
        sim.set_goal(through, (40, 10)).unwrap();
        for _ in 0..200 {
            checked_step(&mut sim);
            assert!(!is_swamp(sim.positions()[0]));
        }
        assert_eq!(sim.goals_reached(), 2);
    }
}

#[test]
fn the_heat_map_is_hottest_at_the_bottleneck() {
    let grid = Grid::from_fn(41, 21, |cell| cell.x != 20 || cell.y == 10).unwrap();
    let mut sim = populated(&grid, 60, Settings::seeded(1));
    (0..1000).for_each(|_| _ = sim.step());
    let hottest = grid.bounds().cells().max_by_key(|&cell| sim.congestion()[cell]).unwrap();
    assert!(hottest.x.abs_diff(20) <= 3 && hottest.y.abs_diff(10) <= 3, "{hottest}");
    assert!(sim.statistics().mean_delay().unwrap() > 1.0);
}
