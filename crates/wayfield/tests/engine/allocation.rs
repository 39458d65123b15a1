//! A warm query allocates nothing.

use wayfield::{Finder, Path, Query, Scratch, Strategy};

use crate::{
    maps::{floor_cells, rng, scattered},
    oracle::{MOVES, STRATEGIES},
};

/// The allocations of a second pass over some queries of every kind.
pub fn allocations_once_warm(finder: &Finder) -> u64 {
    let cells = floor_cells(finder.grid(), 40, &mut rng(1));
    let (mut scratch, mut path) = (Scratch::default(), Path::default());
    let mut pass = || {
        for (ends, moves) in cells.windows(2).flat_map(|ends| MOVES.map(|moves| (ends, moves))) {
            let is_level = finder.grid().costs().is_none();
            for strategy in
                STRATEGIES.into_iter().filter(|&each| is_level || each != Strategy::Jumps)
            {
                let query = Query::new(ends[0], ends[1]).moves(moves).strategy(strategy);
                let _ = finder.find_with(&mut scratch, &query, &mut path).unwrap();
            }
        }
    };
    pass();
    allocation_counter::measure(pass).count_total
}

#[test]
fn a_warm_query_allocates_nothing() {
    for block in [1, 9] {
        assert_eq!(allocations_once_warm(&Finder::new(scattered(100, 80, 0.25, block, 1))), 0);
    }
}
