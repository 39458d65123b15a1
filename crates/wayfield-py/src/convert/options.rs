//! The keyword options of a query.

use pyo3::{
    prelude::*,
    types::{PyDict, PyMapping},
};
use wayfield::{Cell, Finder, Grid, Moves, Query, Spot};
use wayfield_io::{Choice, QueryOptions};

use super::{about, invalid, mistyped, places::spots};

pub type Keywords<'py> = Bound<'py, PyDict>;

const NAMES: &str = "moves, diagonals, strategy, traveller, class_costs, size, radius, partial, \
    or_goals, via, fewest_turns, turn_penalty, any_angle and max_cost";

#[inline]
pub fn query(start: Cell, goal: Cell, options: Option<&Keywords<'_>>) -> PyResult<Query> {
    match options {
        Some(options) => Ok(with_options(options)?.between(start, goal)),
        None => Ok(Query::new(start, goal)),
    }
}

/// A query that stands for its options alone.
pub fn model(options: Option<&Keywords<'_>>) -> PyResult<Query> {
    query(Cell::default(), Cell::default(), options)
}

/// As [`model`], where only the options that say who moves can make a difference.
pub fn unit(options: Option<&Keywords<'_>>) -> PyResult<Query> {
    const KNOWN: [&str; 5] = ["moves", "traveller", "class_costs", "size", "radius"];
    for (name, _) in options.into_iter().flatten() {
        if !KNOWN.contains(&name.extract()?) {
            return Err(mistyped(format!("{name} does not apply here, only {}", KNOWN.join(", "))));
        }
    }
    // Preparing takes any size, so a map of one cell is asked whether this one makes sense.
    let (model, speck) = (model(options)?, Grid::new(1, 1).map_err(invalid)?);
    Finder::new(speck).grid_for(&model).map(|_| model).map_err(invalid)
}

pub fn moves(ways: i64) -> PyResult<Moves> {
    Moves::named(&ways.to_string())
        .map_err(|_| invalid(format!("moves must be 8 or 4, not {ways}")))
}

#[derive(Default)]
struct Request {
    options: QueryOptions,
    or_goals: Option<Vec<Spot>>,
    via: Option<Vec<Spot>>,
}

fn with_options(keywords: &Keywords<'_>) -> PyResult<Query> {
    let mut request = Request::default();
    for (name, value) in keywords {
        let name: &str = name.extract()?;
        request.set(name, &value).map_err(|error| {
            let is_named = error.value(value.py()).to_string().starts_with(name);
            if is_named { error } else { about(value.py(), name, error) }
        })?;
    }
    let query = request.options.query().map_err(invalid)?;
    let query = request.or_goals.into_iter().fold(query, Query::or_goals);
    Ok(request.via.into_iter().fold(query, Query::via))
}

impl Request {
    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let options = &mut self.options;
        match name {
            "max_cost" | "or_goals" | "via" | "traveller" | "class_costs" | "size" | "radius"
                if value.is_none() => {}
            "moves" => options.moves = moves(value.extract()?)?,
            "diagonals" => options.diagonals = choice(value)?,
            "strategy" => options.strategy = choice(value)?,
            "traveller" => options.traveller = Some(choice(value)?),
            "class_costs" => options.class_costs = value.cast::<PyMapping>()?.items()?.extract()?,
            "size" => options.size = value.extract()?,
            "radius" => options.radius = value.extract()?,
            "partial" => options.partial = value.is_truthy()?,
            "fewest_turns" => options.fewest_turns = value.is_truthy()?,
            "turn_penalty" => options.turn_penalty = value.extract()?,
            "any_angle" => options.any_angle = value.is_truthy()?,
            "max_cost" => options.max_cost = Some(value.extract()?),
            "or_goals" => self.or_goals = Some(spots(name, value)?),
            "via" => self.via = Some(spots(name, value)?),
            _ => return Err(mistyped(format!("{name} is no option: there are {NAMES}"))),
        }
        Ok(())
    }
}

fn choice<T: Choice>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    T::named(value.extract()?).map_err(invalid)
}
