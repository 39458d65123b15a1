use std::collections::BTreeSet;

use wayfield::Cell;
use wayfield_gen::{GenError, Noise, Paths};

fn stretch(path: &[Cell]) -> f64 {
    let (dx, dy) = path[0].delta_to(path[path.len() - 1]);
    (path.len() - 1) as f64 / f64::from(dx.abs() + dy.abs())
}

fn turns_per_100(path: &[Cell]) -> f64 {
    let turns =
        path.windows(3).filter(|three| three[0].delta_to(three[1]) != three[1].delta_to(three[2]));
    100.0 * turns.count() as f64 / path.len() as f64
}

fn mean(paths: &[Vec<Cell>], measure: fn(&[Cell]) -> f64) -> f64 {
    paths.iter().map(|path| measure(path)).sum::<f64>() / paths.len() as f64
}

#[test]
fn every_path_crosses_from_one_side_to_another() {
    let sizes = [(2, 1), (1, 9), (2, 2), (3, 40), (13, 8), (65, 63), (200, 31)];
    for (seed, (width, height)) in (0..).zip(sizes) {
        for (noise, obstacles) in
            Noise::ALL.into_iter().flat_map(|noise| [(noise, 0.0), (noise, 0.3)])
        {
            let settings = Paths { width, height, obstacles, noise, count: 25, ..Paths::default() };
            let paths =
                settings.trace(seed).unwrap_or_else(|error| panic!("{settings:?}: {error}"));
            assert_eq!(paths.len(), 25);
            let sides = |cell: Cell| {
                [
                    cell.x == 0,
                    cell.y == 0,
                    usize::from(cell.x) == width - 1,
                    usize::from(cell.y) == height - 1,
                ]
            };
            for path in &paths {
                let (from, to) = (sides(path[0]), sides(path[path.len() - 1]));
                assert!(
                    path.len() >= 2 && (0..4).any(|a| (0..4).any(|b| a != b && from[a] && to[b]))
                );
                assert!(
                    path.iter()
                        .all(|cell| usize::from(cell.x) < width && usize::from(cell.y) < height)
                );
                assert!(path.windows(2).all(|pair| stretch(pair) == 1.0));
                assert_eq!(path.iter().collect::<BTreeSet<_>>().len(), path.len());
            }
        }
    }
}

#[test]
fn white_noise_and_none_wander_as_the_plain_method_does() {
    for (noise, expected_stretch, expected_turns) in
        [(Noise::White, 1.41, 41.0), (Noise::None, 1.03, 27.0)]
    {
        let paths = Paths { count: 600, noise, ..Paths::default() }.trace(1).unwrap();
        let (stretch, turns) = (mean(&paths, stretch), mean(&paths, turns_per_100));
        assert!((stretch / expected_stretch - 1.0).abs() < 0.05, "{noise:?}: {stretch}");
        assert!((turns / expected_turns - 1.0).abs() < 0.1, "{noise:?}: {turns}");
    }
}

#[test]
fn with_no_noise_and_no_obstacles_even_very_long_paths_are_shortest() {
    let settings = Paths {
        width: 20_000,
        height: 5,
        obstacles: 0.0,
        noise: Noise::None,
        count: 20,
        ..Paths::default()
    };
    assert!(settings.trace(1).unwrap().iter().all(|path| stretch(path) == 1.0));
}

#[test]
fn smooth_paths_turn_seldom_and_share_roads() {
    for seed in 0..10 {
        let paths =
            Paths { count: 20, noise: Noise::Smooth, ..Paths::default() }.trace(seed).unwrap();
        assert!(paths.iter().all(|path| turns_per_100(path) < 15.0));
        assert!(mean(&paths, turns_per_100) > 4.0);
        let cells = paths.concat();
        assert!(cells.iter().collect::<BTreeSet<_>>().len() * 10 < cells.len() * 7);
    }
}

#[test]
fn asking_for_more_keeps_the_first_paths() {
    for noise in Noise::ALL {
        let [few, many] =
            [3, 11].map(|count| Paths { count, noise, ..Paths::default() }.trace(4).unwrap());
        assert_eq!(few, many[..3]);
    }
}

#[test]
fn the_world_has_the_paths_as_its_floor_and_each_step_in_one_street() {
    let settings = Paths { count: 9, ..Paths::default() };
    let (paths, world) = (settings.trace(5).unwrap(), settings.generate(5).unwrap());
    let floor: BTreeSet<Cell> =
        world.grid.bounds().cells().filter(|&cell| world.grid.is_walkable(cell)).collect();
    assert_eq!(floor, paths.concat().into_iter().collect());
    let steps = paths
        .iter()
        .flat_map(|path| path.windows(2))
        .map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1])));
    let length: f64 = world.plan.unwrap().streets.iter().map(|street| street.length()).sum();
    assert_eq!(length, steps.collect::<BTreeSet<_>>().len() as f64);
}

#[test]
fn hopeless_settings_are_errors() {
    for noise in Noise::ALL {
        let walled = Paths { obstacles: 1.0, noise, count: 1000, ..Paths::default() };
        assert!(matches!(walled.trace(1), Err(GenError::NoWayThrough { .. })), "{noise:?}");
    }
    for seed in 0..20 {
        assert!(Paths { obstacles: 0.95, count: 1, ..Paths::default() }.trace(seed).is_err());
    }
    assert_eq!(Paths { obstacles: 0.42, count: 2, ..Paths::default() }.trace(1).unwrap().len(), 2);
    for bad in [
        Paths { width: 1, height: 1, ..Paths::default() },
        Paths { obstacles: -0.1, ..Paths::default() },
        Paths { noise_deviation: f64::NAN, ..Paths::default() },
        Paths { count: u32::MAX, ..Paths::default() },
    ] {
        assert!(matches!(bad.trace(1), Err(GenError::Range { .. })), "{bad:?}");
    }
}

#[test]
fn an_open_corner_is_no_way_across_a_crowded_landscape() {
    let crowded = |obstacles| Paths { obstacles, noise: Noise::Smooth, ..Paths::default() };
    for seed in 0..100 {
        let paths = crowded(0.85).trace(seed).unwrap_or_default();
        assert!(paths.iter().all(|path| path.len() >= 49), "seed {seed}");
    }
    assert!((0..10).filter(|&seed| crowded(0.45).trace(seed).is_ok()).count() >= 5);
}
