//! Pins what each generator makes. A change that moves these hashes changes every user's worlds:
//! make it on purpose, and copy the new values from the failure.

use wayfield_gen::{Blocks, City, Noise, Paths, Style, World, random::scramble};

fn hash(world: &World) -> u64 {
    let floor = world.grid.bounds().cells().map(|cell| u8::from(world.grid.is_walkable(cell)));
    let storeys = world.storeys.iter().flat_map(|layer| layer.values()).copied();
    let terrain = world.terrain.iter().flat_map(|layer| layer.values()).map(|&kind| kind as u8);
    let plan = serde_json::to_vec(&world.plan).unwrap();
    floor
        .chain(storeys)
        .chain(terrain)
        .chain(plan)
        .fold(0, |hash, byte| scramble(hash ^ u64::from(byte)))
}

/// Checks one hash for each kind, over seeds 1 to 3, at one thread and at two.
fn assert_pinned<K: Copy + Sync>(
    kinds: &[K],
    generate: impl Fn(K, u64) -> World + Sync,
    expected: &[&str],
) {
    let of_kind =
        |&kind: &K| (1..=3).fold(0, |all, seed| scramble(all ^ hash(&generate(kind, seed))));
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found: Vec<String> =
            pool.install(|| kinds.iter().map(of_kind).map(|hash| format!("{hash:016x}")).collect());
        assert_eq!(found, expected, "at {threads} threads");
    }
}

#[test]
fn blocks() {
    let generate = |walls, seed| Blocks { walls, ..Blocks::default() }.generate(seed).unwrap();
    assert_pinned(&[0.2, 0.6], generate, &["da3fa0b943a274eb", "847d882df302916b"]);
}

#[test]
fn paths() {
    let generate =
        |noise, seed| Paths { noise, count: 9, ..Paths::default() }.generate(seed).unwrap();
    assert_pinned(
        &Noise::ALL,
        generate,
        &["cb159d55e5e19268", "852565b0ea0c7fb8", "66554a8b4ee39e2b"],
    );
}

#[test]
fn cities() {
    let generate = |style, seed| {
        City { style, width: 512, height: 400, ..City::default() }.generate(seed).unwrap()
    };
    assert_pinned(
        &Style::ALL,
        generate,
        &["b05c3515953e8a1e", "22cceefd12adb921", "d52c8a0bd074e5a3", "c740532aaf7ceb56"],
    );
}
