//! With collisions off, each bot keeps to an exactly shortest path.

use wayfield::{Cell, Query, Rect};
use wayfield_gen::random::scramble;
use wayfield_sim::{Collisions, Settings};

use crate::rules::{BOTH, blocks, populated};

#[test]
fn every_step_lies_on_a_shortest_path_whatever_is_edited() {
    for moves in BOTH {
        let settings = Settings::seeded(5).moves(moves).collisions(Collisions::Off);
        let mut sim = populated(&blocks(40, 25, 0.25, 3), 10, settings);
        for tick in 0..300 {
            let random = scramble(tick);
            let rect = Rect::new((random % 38) as u16, (random / 64 % 23) as u16, 2, 1);
            sim.edit(|map| match tick % 3 {
                0 if tick > 200 => map.set_cost(rect, 0.5 + (random % 5) as f64),
                1 => map.block(rect),
                _ => map.clear(rect),
            })
            .unwrap();
            let (before, goals) = (sim.positions().to_vec(), sim.goals().to_vec());
            sim.step();
            let path = |from, to| sim.finder().query(&Query::new(from, to).moves(moves)).ok()?;
            let cost = |from: Cell, to: Cell| path(from, to).map(|path| path.cost());
            for ((&from, &to), goal) in before.iter().zip(sim.positions()).zip(goals) {
                let Some((goal, whole)) = goal.and_then(|goal| Some((goal, cost(from, goal)?)))
                else {
                    assert_eq!(from, to);
                    continue;
                };
                let (dx, dy) = from.delta_to(to);
                let step = f64::from(dx).hypot(dy.into()) * sim.finder().grid().cost(to);
                assert!(from != to || from == goal, "the bot on {from} waits");
                assert!((step + cost(to, goal).unwrap() - whole).abs() < 1e-5, "{from} to {to}");
            }
        }
        assert!(sim.goals_reached() > 20);
    }
}

#[test]
fn a_bot_walks_the_same_way_whoever_else_is_there() {
    let settings = Settings::seeded(9).collisions(Collisions::Off);
    let grid = blocks(40, 25, 0.35, 3);
    let (mut few, mut many) =
        (populated(&grid, 2, settings.clone()), populated(&grid, 30, settings));
    for _ in 0..200 {
        few.step();
        many.step();
        assert_eq!(few.positions(), &many.positions()[..2]);
    }
    assert_eq!(many.statistics().mean_delay(), Some(0.0));
}
