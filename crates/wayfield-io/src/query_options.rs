//! The options of a query as plain values, the way people give them.

use serde::{Deserialize, Serialize};
use wayfield::{CostTable, Diagonals, Moves, Query, QueryError, Size, Strategy};
use wayfield_gen::Traveller;

use crate::choice;

/// The options of a [`Query`] as plain values. Each field is the command-line option, the sweep key
/// and the Python keyword of that name. Lengths are in cells.
///
/// ```
/// use wayfield::{Finder, Grid, Moves};
/// use wayfield_io::QueryOptions;
///
/// let options = QueryOptions { moves: Moves::Four, ..QueryOptions::default() };
/// let path = Finder::new(Grid::new(4, 4)?).query(&options.query()?.between((0, 0), (3, 3)))?;
/// assert_eq!(path.map(|path| path.cost()), Some(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct QueryOptions {
    /// The movement rule.
    #[serde(with = "choice")]
    pub moves: Moves,
    /// When a diagonal step is legal.
    #[serde(with = "choice")]
    pub diagonals: Diagonals,
    /// The search to run.
    #[serde(with = "choice")]
    pub strategy: Strategy,
    /// Whose prices a city's terrain has.
    pub traveller: Option<Traveller>,
    /// Terrain classes and their costs, over those of the traveller. Serde leaves them out.
    #[serde(skip)]
    pub class_costs: Vec<(u8, f64)>,
    /// The side of a square unit.
    pub size: u16,
    /// The radius of a round unit, or 0.
    pub radius: f64,
    /// Whether to go as close as possible to a goal out of reach. Serde leaves it out.
    #[serde(skip)]
    pub partial: bool,
    /// Whether to take, of the shortest paths, one with the fewest turns.
    pub fewest_turns: bool,
    /// What each turn adds to the cost.
    pub turn_penalty: f64,
    /// Whether waypoints are joined by lines at any angle.
    pub any_angle: bool,
    /// The cost past which a path counts as no route.
    pub max_cost: Option<f64>,
}

impl Default for QueryOptions {
    fn default() -> Self {
        Self {
            moves: Moves::default(),
            diagonals: Diagonals::default(),
            strategy: Strategy::default(),
            traveller: None,
            class_costs: Vec::new(),
            size: 1,
            radius: 0.0,
            partial: false,
            fewest_turns: false,
            turn_penalty: 0.0,
            any_angle: false,
            max_cost: None,
        }
    }
}

impl QueryOptions {
    /// A query with these options, to be given its ends by [`Query::between`]. An option at its
    /// default leaves the query plain, and so as quick as one without it.
    pub fn query(&self) -> Result<Query, QueryError> {
        let mut query = Query::at((0, 0)).moves(self.moves).strategy(self.strategy);
        query = match (self.size, self.radius) {
            (1, 0.0) => query,
            (side, 0.0) => query.size(Size::Square(side)),
            (1, radius) => query.size(Size::Radius(radius)),
            _ => return Err(QueryError::Conflict("a size", "a radius")),
        };
        if self.has_class_costs() {
            query = query.costs(&self.cost_table()?);
        }
        if self.diagonals != Diagonals::default() {
            query = query.diagonals(self.diagonals);
        }
        if self.partial {
            query = query.partial();
        }
        if self.fewest_turns {
            query = query.fewest_turns();
        }
        if self.turn_penalty != 0.0 {
            query = query.turn_penalty(self.turn_penalty);
        }
        if self.any_angle {
            query = query.any_angle();
        }
        Ok(self.max_cost.into_iter().fold(query, Query::max_cost))
    }

    fn has_class_costs(&self) -> bool {
        self.traveller.is_some() || !self.class_costs.is_empty()
    }

    fn cost_table(&self) -> Result<CostTable, QueryError> {
        let table = self.traveller.map_or_else(CostTable::open, Traveller::costs);
        self.class_costs.iter().try_fold(table, |table, &(class, value)| {
            let range = "above 0, or 0 to close the class";
            let refusal = QueryError::Value { what: "cost of a class", value, range };
            table.with(class, value).or(Err(refusal))
        })
    }
}
