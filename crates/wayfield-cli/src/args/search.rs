//! How paths are found.

use wayfield::{Moves, Strategy};
use wayfield_io::{Choice, QueryOptions};

#[derive(clap::Args)]
pub struct MovesArg {
    /// Ways to step; a diagonal needs both cells beside it free
    #[arg(long, value_name = "WAYS", default_value = "8", value_parser = Moves::parser())]
    moves: Moves,
}

impl MovesArg {
    pub fn get(&self) -> Moves {
        self.moves
    }

    pub fn options(&self) -> QueryOptions {
        QueryOptions { moves: self.moves, ..QueryOptions::default() }
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub moves: MovesArg,
    /// The search to run; each gives the same cost, and auto picks the fastest for the map
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = Strategy::parser())]
    strategy: Strategy,
}

impl SearchArgs {
    pub fn options(&self) -> QueryOptions {
        QueryOptions { strategy: self.strategy, ..self.moves.options() }
    }
}
