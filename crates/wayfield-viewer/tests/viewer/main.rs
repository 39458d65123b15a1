//! What the controls do, with no window.

mod bots;
mod camera;
mod options;
mod painting;
mod routes;
mod worlds;

use glam::Vec2;
use wayfield::Cell;
use wayfield_viewer::{Button, Notice, Options, Pointer, Tool, Viewer, scene::centre};

/// An empty floor, seen from above.
const FLOOR: &str = "world=blocks&size=40x40&walls=0&bots=0&camera=map";
const TOWN: &str = "size=200x200&seed=3&bots=0&camera=map";

/// A paused viewer with the options of `query`, once its world is there.
fn open(query: &str) -> Viewer {
    let mut viewer = Viewer::new(&Options::from_query(&format!("{query}&paused")).unwrap());
    viewer.settle();
    viewer
}

/// Where `cell` is in the picture.
fn spot(viewer: &Viewer, cell: impl Into<Cell>) -> Vec2 {
    viewer.camera.pose().spot_of(centre(cell.into()))
}

fn point(viewer: &mut Viewer, cell: impl Into<Cell>) {
    viewer.pointer(Pointer::Moved(spot(viewer, cell)));
    viewer.settle();
}

fn click(viewer: &mut Viewer, cell: impl Into<Cell> + Copy) {
    drag(viewer, Button::Tool, cell, cell);
}

fn drag(viewer: &mut Viewer, button: Button, from: impl Into<Cell>, to: impl Into<Cell>) {
    let [from, to] = [spot(viewer, from), spot(viewer, to)].map(Pointer::Moved);
    for event in [from, Pointer::Pressed(button), to, Pointer::Released] {
        viewer.pointer(event);
    }
    viewer.settle();
}

/// Drags a brush, and goes back to the tool that was chosen.
fn paint(viewer: &mut Viewer, brush: Tool, from: impl Into<Cell>, to: impl Into<Cell>) {
    let tool = std::mem::replace(&mut viewer.tool, brush);
    drag(viewer, Button::Tool, from, to);
    viewer.tool = tool;
}

fn failure(viewer: &Viewer) -> &str {
    let Some(Notice::Failed(reason)) = &viewer.notice else { panic!("{:?}", viewer.notice) };
    reason
}

fn cost(viewer: &Viewer) -> Option<f64> {
    viewer.route().expect("a route was asked for").found().map(|path| path.cost())
}

/// The empty floor with a route of 30 straight steps across it.
fn floor_with_route() -> Viewer {
    let mut viewer = open(FLOOR);
    click(&mut viewer, (5, 20));
    click(&mut viewer, (35, 20));
    viewer
}
