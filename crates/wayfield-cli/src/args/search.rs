//! How paths are found.

use wayfield::{Cell, Moves, Query, Strategy};

#[derive(Clone, Copy, clap::ValueEnum)]
enum MovesName {
    #[value(name = "8")]
    Eight,
    #[value(name = "4")]
    Four,
}

#[derive(Clone, Copy, clap::Args)]
pub struct MovesArg {
    /// Ways to step; a diagonal needs both cells beside it free
    #[arg(long, value_name = "WAYS", default_value = "8")]
    moves: MovesName,
}

impl MovesArg {
    pub fn get(self) -> Moves {
        match self.moves {
            MovesName::Eight => Moves::Eight,
            MovesName::Four => Moves::Four,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StrategyName {
    Auto,
    #[value(alias = "a-star", alias = "a*")]
    Astar,
    Canonical,
    Jumps,
}

#[derive(clap::Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub moves: MovesArg,
    /// The search to run; each gives the same cost, and auto picks the fastest for the map
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    strategy: StrategyName,
}

impl SearchArgs {
    pub fn query(&self, start: Cell, goal: Cell) -> Query {
        let strategy = match self.strategy {
            StrategyName::Auto => Strategy::Auto,
            StrategyName::Astar => Strategy::AStar,
            StrategyName::Canonical => Strategy::Canonical,
            StrategyName::Jumps => Strategy::Jumps,
        };
        Query::new(start, goal).moves(self.moves.get()).strategy(strategy)
    }
}
