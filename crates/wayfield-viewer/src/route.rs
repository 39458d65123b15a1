//! The route between the user's start and goal.

use std::time::Duration;

use glam::Vec2;
use wayfield::{Cell, Finder, Moves, Query, QueryError, Size};
use web_time::Instant;

use crate::{
    Stamped,
    scene::{Mark, centre, mesh::edged_line},
};

const COLOR: u32 = 0xff2fb4;

/// The switches of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The steps that the route and the bots may take.
    pub moves: Moves,
    /// The side of the square that must fit along the route, in cells.
    pub unit_size: u16,
    /// Whether the route is drawn straight from corner to corner.
    pub any_angle: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { moves: Moves::Eight, unit_size: 1, any_angle: false }
    }
}

impl Rules {
    pub(crate) fn apply(self, query: Query) -> Query {
        let query = query.moves(self.moves);
        let query =
            if self.unit_size > 1 { query.size(Size::Square(self.unit_size)) } else { query };
        if self.any_angle { query.any_angle() } else { query }
    }

    /// The middle of the unit, whose top left corner is on `cell`.
    pub(crate) fn middle(self, cell: Cell) -> Vec2 {
        centre(cell) + (f32::from(self.unit_size) - 1.0) / 2.0
    }

    /// The rules of the grid path, from which one at any angle is made.
    pub(crate) fn on_grid(self) -> Self {
        Self { any_angle: false, ..self }
    }
}

/// All that a route depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trip {
    pub ends: [Cell; 2],
    pub rules: Rules,
    pub revision: u64,
    pub is_prepared: bool,
}

impl Trip {
    pub fn query(&self) -> Query {
        self.rules.apply(Query::new(self.ends[0], self.ends[1]))
    }
}

/// The engine's answer.
#[derive(Debug)]
pub struct Route {
    /// The start and the goal.
    pub ends: [Cell; 2],
    /// The rules that it was found by.
    pub rules: Rules,
    /// The path, if there is one.
    pub path: Result<Option<wayfield::Path>, QueryError>,
    /// How long one search took.
    pub time: Duration,
    pub(crate) line: Stamped<Vec<Mark>>,
}

impl Route {
    pub(crate) fn find(finder: &Finder, trip: Trip) -> Self {
        // A browser's clock is coarse, so a quick search is repeated until it can be measured.
        const MEASURABLE: Duration = Duration::from_millis(cfg!(target_arch = "wasm32") as u64);
        let (query, began) = (trip.query(), Instant::now());
        let (mut path, mut searches) = (finder.query(&query), 1);
        while began.elapsed() < MEASURABLE {
            (path, searches) = (finder.query(&query), searches + 1);
        }
        let (Trip { ends, rules, .. }, time) = (trip, began.elapsed() / searches);
        let waypoints = path.iter().flatten().flat_map(wayfield::Path::waypoints);
        let width = f32::from(rules.unit_size) - 0.6;
        let line = edged_line(waypoints.map(|&cell| rules.middle(cell)), width, COLOR).into();
        Self { ends, rules, path, time, line }
    }

    /// The path, if one was found.
    pub fn found(&self) -> Option<&wayfield::Path> {
        self.path.as_ref().ok()?.as_ref()
    }
}
