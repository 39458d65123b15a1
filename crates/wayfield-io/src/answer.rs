//! The answer to a query, on one map or over floors.

use std::{borrow::Cow, io::Write};

use wayfield::{Cell, Itinerary, Outcome, Path, Query, Stretch};

use crate::{Coordinates, Route};

/// The answer to a query, to be printed, drawn or put in a [`RouteFile`](crate::RouteFile).
///
/// ```
/// use wayfield::{Finder, Grid, Outcome};
/// use wayfield_io::{Answer, Coordinates};
///
/// let finder = Finder::new(Grid::new(2, 1)?);
/// let (path, mut json) = (finder.find((0, 0), (1, 0))?.unwrap(), Vec::new());
/// Answer::of_path(Outcome::Found, &path).push_json(&mut json, &Coordinates::from(finder.grid()));
/// assert!(json.starts_with(br#"{"status":"found","cost":1.0,"cells":[[0,0],[1,0]]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub enum Answer<'a> {
    /// What a finder gave.
    Flat(Outcome, Cow<'a, Path>),
    /// What [`Floors`](wayfield::Floors) gave.
    OverFloors(Option<Itinerary>),
}

/// An answer as flat lists.
pub(crate) struct Listing<'a> {
    pub cells: Cow<'a, [Cell]>,
    pub waypoints: Cow<'a, [Cell]>,
    /// Over floors: the floor of each cell.
    pub floors: Vec<u16>,
    /// Over floors: the place in `cells` from which each link is taken.
    links: Vec<usize>,
}

impl<'a> Answer<'a> {
    /// The answer that a finder has left in `path`.
    pub fn of_path(outcome: Outcome, path: &'a Path) -> Self {
        Self::Flat(outcome, Cow::Borrowed(path))
    }

    /// The same answer with a path of its own.
    pub fn into_owned(self) -> Answer<'static> {
        match self {
            Self::Flat(outcome, path) => Answer::Flat(outcome, Cow::Owned(path.into_owned())),
            Self::OverFloors(route) => Answer::OverFloors(route),
        }
    }

    /// How the query turned out.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Flat(outcome, _) => *outcome,
            Self::OverFloors(None) => Outcome::Unreachable,
            Self::OverFloors(Some(route)) if route.is_partial() => Outcome::Partial,
            Self::OverFloors(Some(_)) => Outcome::Found,
        }
    }

    /// The cost in cells, or 0 with no route.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Flat(_, path) => path.cost(),
            Self::OverFloors(route) => route.as_ref().map_or(0.0, Itinerary::cost),
        }
    }

    /// How many cells the route has.
    pub fn cell_count(&self) -> usize {
        self.listing().cells.len()
    }

    /// Where the route ends, if there is one.
    pub fn end(&self) -> Option<Cell> {
        self.walks().last()?.last().copied()
    }

    /// The goal of `query` that was reached, or else its first.
    pub fn goal(&self, query: &Query) -> Cell {
        self.end().filter(|_| self.outcome() == Outcome::Found).unwrap_or(query.goal())
    }

    /// What a picture shows: each walk, and a mark on the stops and the other goals of `query`.
    pub fn drawn(&self, query: &Query) -> Vec<Route> {
        let route = |start, goal, points: &[Cell]| Route { start, goal, waypoints: points.into() };
        let walk = |points: &[Cell]| route(points[0], points[points.len() - 1], points);
        let goal = self.goal(query);
        let mut routes: Vec<_> = self.walks().filter(|points| points.len() > 1).map(walk).collect();
        match routes.last_mut() {
            Some(last) if self.outcome() == Outcome::Partial => last.goal = goal,
            Some(last) if last.goal == goal => {}
            Some(_) => routes.push(route(goal, goal, &[])),
            None => routes.push(route(query.start(), goal, &[])),
        }
        let others = query.places().map(|place| place.cell).filter(|&cell| cell != goal);
        routes.extend(others.map(|cell| route(cell, cell, &[])));
        routes
    }

    /// Appends `{"status", "cost", "cells", "waypoints"}` and a line end to `text`.
    ///
    /// With no route the cost is `null` and the lists are empty. In metres, the cost is in metres
    /// too, and `"units"` says so. Over floors, `"floors"` has the floor of each cell, and `"links"`
    /// the place in `"cells"` from which each link is taken.
    pub fn push_json(&self, text: &mut Vec<u8>, coordinates: &Coordinates) {
        // Written by hand, since a serializer would take longer than the search.
        let Listing { cells, waypoints, floors, links } = self.listing();
        text.push(b'{');
        self.push_summary(text, coordinates);
        text.extend_from_slice(br#","cells":"#);
        push_cells(text, &cells, coordinates);
        text.extend_from_slice(br#","waypoints":"#);
        push_cells(text, &waypoints, coordinates);
        if self.is_over_floors() {
            let _ = write!(text, r#","floors":{floors:?},"links":{links:?}"#);
        }
        text.extend_from_slice(b"}\n");
    }

    /// Appends the members `"status"` and `"cost"`.
    pub(crate) fn push_summary(&self, text: &mut Vec<u8>, coordinates: &Coordinates) {
        let _ = write!(text, r#""status":"{}","cost":"#, self.status());
        let _ = match self.outcome() {
            Outcome::Unreachable => write!(text, "null"),
            _ => write!(text, "{:?}", self.cost() * coordinates.cell_size()),
        };
        if coordinates.is_metric() {
            text.extend_from_slice(br#","units":"metres""#);
        }
    }

    pub(crate) fn status(&self) -> &'static str {
        match self.outcome() {
            Outcome::Found => "found",
            Outcome::Partial => "partial",
            Outcome::Unreachable => "unreachable",
        }
    }

    pub(crate) fn is_over_floors(&self) -> bool {
        matches!(self, Self::OverFloors(_))
    }

    pub(crate) fn listing(&self) -> Listing<'_> {
        let (cells, waypoints) = self
            .path()
            .map_or_else(Default::default, |path| (path.cells().into(), path.waypoints().into()));
        let mut listing = Listing { cells, waypoints, floors: Vec::new(), links: Vec::new() };
        let mut is_at_stop = false;
        for Stretch { floor, path, link } in self.stretches() {
            listing.cells.to_mut().extend(path.cells().iter().skip(is_at_stop.into()));
            listing.waypoints.to_mut().extend(path.waypoints().iter().skip(is_at_stop.into()));
            listing.floors.resize(listing.cells.len(), *floor);
            listing.links.extend(link.map(|_| listing.cells.len().saturating_sub(1)));
            is_at_stop = link.is_none();
        }
        listing
    }

    fn path(&self) -> Option<&Path> {
        if let Self::Flat(_, path) = self { Some(path) } else { None }
    }

    fn stretches(&self) -> &[Stretch] {
        if let Self::OverFloors(Some(route)) = self { route.stretches() } else { &[] }
    }

    /// The waypoints of each part that is walked.
    fn walks(&self) -> impl Iterator<Item = &[Cell]> {
        let stretches = self.stretches().iter().map(|stretch| &stretch.path);
        self.path().into_iter().chain(stretches).map(Path::waypoints)
    }
}

fn push_cells(text: &mut Vec<u8>, cells: &[Cell], coordinates: &Coordinates) {
    text.push(b'[');
    for &cell in cells {
        coordinates.push_item(text, cell, *b"[]");
    }
    text.pop_if(|last| *last == b',');
    text.push(b']');
}
