//! A run is the same whether or not it is broken off, and on any number of threads.

use proptest::prelude::*;
use wayfield::{Preparation, Rect};
use wayfield_sim::{Collisions, ResumeError, Settings, Simulation};

use crate::{
    edits::{HEIGHT, WIDTH, config, obey, orders},
    orders::both_modes,
    rules::{BOTH, blocks, checked_step, populated},
};

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn a_resumed_run_ends_in_the_same_bytes(
        seed in 0..1000u64, mode in 0..2usize, four_way in 0..2usize, orders in orders(),
    ) {
        let grid = blocks(WIDTH.into(), HEIGHT.into(), 0.1, seed);
        let start = || populated(&grid, 60, both_modes()[mode].clone().moves(BOTH[four_way]));
        let (mut whole, mut broken) = (start(), start());
        for order in &orders {
            obey(&mut whole, order);
            obey(&mut broken, order);
            broken = Simulation::resume(&broken.save()).unwrap();
        }
        prop_assert_eq!(whole.positions(), broken.positions());
        prop_assert!(whole.save() == broken.save());
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let grid = blocks(160, 120, 0.15, 1);
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut sim = populated(&grid, 4500, Settings::seeded(1));
            (0..70).for_each(|_| _ = sim.step());
            sim.save()
        })
    };
    assert!(run(1) == run(3));
}

#[test]
fn other_bytes_are_refused_for_what_they_are() {
    let bytes = populated(&blocks(20, 20, 0.1, 1), 5, Settings::seeded(1)).save();
    let refusal = |bytes: &[u8]| Simulation::resume(bytes).unwrap_err();
    let with = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] += 1;
        bytes
    };
    assert_eq!(refusal(b"type octile"), ResumeError::NotARun);
    assert_eq!(refusal(&with(13)), ResumeError::Newer { found: 2, known: 1 });
    assert_eq!(refusal(&with(bytes.len() - 1)), ResumeError::Damaged);
    (13..bytes.len()).for_each(|end| assert_eq!(refusal(&bytes[..end]), ResumeError::Damaged));
}

/// The sample is from `wayfield simulate --size 12x8 --bots 10 --ticks 20 --seed 1 --save FILE`.
#[test]
fn a_run_saved_in_version_1_goes_on() {
    let mut sim = Simulation::resume(include_bytes!("version-1.run")).unwrap();
    assert_eq!((sim.bots().len(), sim.ticks(), sim.settings()), (10, 20, &Settings::seeded(1)));
    let reached = sim.goals_reached();
    (0..100).for_each(|_| _ = checked_step(&mut sim));
    assert!(sim.goals_reached() > reached + 30);
}

#[test]
fn a_run_that_prepared_its_map_resumes_on_the_same_paths() {
    let settings = Settings::seeded(1).collisions(Collisions::Off);
    let mut whole = populated(&blocks(60, 60, 0.3, 1), 20_000, settings);
    whole.step();
    assert!(whole.finder().is_prepared(&Preparation::default()));
    for wall in [(30, 30), (20, 40)] {
        let mut broken = Simulation::resume(&whole.save()).unwrap();
        for sim in [&mut whole, &mut broken] {
            (0..5).for_each(|_| _ = sim.step());
            sim.edit(|map| map.block(Rect::new(wall.0, wall.1, 2, 2))).unwrap();
        }
        assert!(whole.save() == broken.save());
    }
}
