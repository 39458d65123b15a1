//! The keyword options of a query.

use pyo3::{prelude::*, types::PyDict};
use wayfield::{Cell, CostTable, Diagonals, Moves, Query, Size, Strategy};
use wayfield_gen::Traveller;

use super::{about, invalid, mistyped, places::spots};

pub type Keywords<'py> = Bound<'py, PyDict>;

const NAMES: &str = "moves, diagonals, strategy, traveller, class_costs, size, radius, partial, \
    or_goals, via, fewest_turns, turn_penalty, any_angle and max_cost";
const DIAGONALS: [(&str, Diagonals); 3] = [
    ("both_sides_free", Diagonals::BothSidesFree),
    ("one_side_free", Diagonals::OneSideFree),
    ("always", Diagonals::Always),
];
const STRATEGIES: [(&str, Strategy); 4] = [
    ("auto", Strategy::Auto),
    ("astar", Strategy::AStar),
    ("canonical", Strategy::Canonical),
    ("jumps", Strategy::Jumps),
];

#[inline]
pub fn query(start: Cell, goal: Cell, options: Option<&Keywords<'_>>) -> PyResult<Query> {
    let query = Query::new(start, goal);
    match options {
        Some(options) => with_options(query, options),
        None => Ok(query),
    }
}

/// A query that stands for its options alone.
pub fn model(options: Option<&Keywords<'_>>) -> PyResult<Query> {
    query(Cell::default(), Cell::default(), options)
}

pub fn moves(ways: i64) -> PyResult<Moves> {
    match ways {
        8 => Ok(Moves::Eight),
        4 => Ok(Moves::Four),
        _ => Err(invalid(format!("moves must be 8 or 4, not {ways}"))),
    }
}

/// The options that make a difference only together.
#[derive(Default)]
struct Unit {
    table: Option<CostTable>,
    class_costs: Vec<(u8, f64)>,
    sizes: Vec<Size>,
}

fn with_options(mut query: Query, options: &Bound<'_, PyDict>) -> PyResult<Query> {
    let mut unit = Unit::default();
    for (name, value) in options {
        let name: &str = name.extract()?;
        query = with_option(query, &mut unit, name, &value).map_err(|error| {
            let is_named = error.value(value.py()).to_string().starts_with(name);
            if is_named { error } else { about(value.py(), name, error) }
        })?;
    }
    for (class, cost) in unit.class_costs {
        let table = unit.table.unwrap_or_else(CostTable::open);
        unit.table = Some(table.with(class, cost).map_err(invalid)?);
    }
    if unit.sizes.len() > 1 {
        return Err(invalid("a unit has a size or a radius, not both"));
    }
    Ok(unit.table.iter().fold(unit.sizes.into_iter().fold(query, Query::size), Query::costs))
}

/// An option at its default leaves the query plain, and so as quick as one without it.
fn with_option(
    query: Query,
    unit: &mut Unit,
    name: &str,
    value: &Bound<'_, PyAny>,
) -> PyResult<Query> {
    let flag = |query: Query, set: fn(Query) -> Query| {
        value.is_truthy().map(|is_set| if is_set { set(query) } else { query })
    };
    Ok(match name {
        "moves" => query.moves(moves(value.extract()?)?),
        "strategy" => query.strategy(choice(&STRATEGIES, value)?),
        "diagonals" => match choice(&DIAGONALS, value)? {
            Diagonals::BothSidesFree => query,
            loose => query.diagonals(loose),
        },
        "partial" => flag(query, Query::partial)?,
        "fewest_turns" => flag(query, Query::fewest_turns)?,
        "any_angle" => flag(query, Query::any_angle)?,
        "turn_penalty" => match value.extract()? {
            0.0 => query,
            penalty => query.turn_penalty(penalty),
        },
        "max_cost" | "or_goals" | "via" | "traveller" | "class_costs" | "size" | "radius"
            if value.is_none() =>
        {
            query
        }
        "max_cost" => query.max_cost(value.extract()?),
        "or_goals" => query.or_goals(spots(name, value)?),
        "via" => query.via(spots(name, value)?),
        _ => unit.set(name, value).map(|()| query)?,
    })
}

impl Unit {
    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        match name {
            "traveller" => {
                let travellers = Traveller::ALL.map(|traveller| (traveller.name(), traveller));
                self.table = Some(choice(&travellers, value)?.costs());
            }
            "class_costs" => {
                let items = value.cast::<pyo3::types::PyMapping>()?.items()?;
                self.class_costs = items.extract()?;
            }
            "size" => self
                .sizes
                .extend(Some(value.extract()?).filter(|&side| side != 1).map(Size::Square)),
            "radius" => self.sizes.push(Size::Radius(value.extract()?)),
            _ => return Err(mistyped(format!("{name} is no option: there are {NAMES}"))),
        }
        Ok(())
    }
}

fn choice<T: Copy>(choices: &[(&str, T)], value: &Bound<'_, PyAny>) -> PyResult<T> {
    let given: &str = value.extract()?;
    choices.iter().find(|choice| choice.0 == given).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        invalid(format!("expected one of {names:?}, not {given:?}"))
    })
}
