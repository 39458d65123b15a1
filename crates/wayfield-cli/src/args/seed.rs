//! The seed of whatever is drawn at random.

use std::hash::{BuildHasher, RandomState};

use crate::note;

#[derive(clap::Args)]
pub struct SeedArg {
    /// The same seed gives the same result [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArg {
    /// The seed given, or else a new one that is short enough to type again.
    pub fn get_or_draw(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            note(format_args!("seed {seed} (repeat this run with --seed {seed})"));
            seed
        })
    }
}
