//! What a picture shows on top of the world.

use std::collections::BTreeSet;

use tiny_skia::PathBuilder;
use wayfield::Cell;

use super::{
    color::Color,
    drawing::{Drawing, add_line, centre},
    traffic,
};

/// More lines than this would hide the map and each other.
const MOST_LINES: usize = 200;
const MOST_MARKS: usize = 2000;

/// What a picture shows on top of the world. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// Each is drawn as a line from a green disc to a red ring. Over 200 are drawn as traffic:
    /// the more of them pass a cell, the darker it is.
    pub routes: Vec<Route>,
}

/// A start, a goal and the way between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Where it starts.
    pub start: Cell,
    /// Where it should end.
    pub goal: Cell,
    /// Both ends and each turn, or nothing if there is no way.
    pub waypoints: Vec<Cell>,
}

impl From<Route> for Overlay {
    fn from(route: Route) -> Self {
        Self { routes: vec![route] }
    }
}

impl Overlay {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        if self.routes.iter().filter(|route| route.waypoints.len() > 1).count() > MOST_LINES {
            return traffic::draw(&self.routes, drawing);
        }
        // Many routes would hide the map at full width.
        let weight = if self.routes.len() > 10 { 0.4 } else { 1.0 };
        let width = drawing.visible(0.28, 3.6) * weight;
        let mut lines = PathBuilder::new();
        for route in &self.routes {
            add_line(&mut lines, route.waypoints.iter().copied().map(centre));
        }
        drawing.stroke(lines.clone(), Color::WHITE, width * 1.8);
        drawing.stroke(lines, Color::ROUTE, width);
        let radius = drawing.visible(0.38, 9.0) * weight;
        // A batch may mark the same stops, or the ends of queries with no route, without number.
        let mut marked = BTreeSet::new();
        let routes = self.routes.iter().filter(|route| marked.insert((route.start, route.goal)));
        for route in routes.take(MOST_MARKS) {
            for (cell, color) in [(route.start, Color::START), (route.goal, Color::GOAL)] {
                drawing.disc(centre(cell), radius * 1.5, Color::SHADOW);
                drawing.disc(centre(cell), radius * 1.3, Color::WHITE);
                drawing.disc(centre(cell), radius, color);
            }
            // A ring tells the goal from the start where red and green look alike.
            drawing.disc(centre(route.goal), radius * 0.42, Color::WHITE);
        }
    }
}
