//! What the pointer does.

use glam::Vec2;
use wayfield::Cell;

use super::Viewer;
use crate::edits::{Change, swept};

/// A press that moves less than this, in picture heights, is a click.
const CLICK_SLACK: f32 = 0.008;
/// A click takes a floor cell or a bot that is this near, in picture heights.
const REACH: f32 = 0.03;
/// The turn of a drag over one picture height.
const RADIANS_PER_HEIGHT: f32 = 3.2;

/// What the main button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// A click sets the start, the next the goal.
    Route,
    /// A click selects a bot.
    Bot,
    /// Paints walls.
    Wall,
    /// Paints a cost on the floor.
    Cost,
    /// Removes walls and costs.
    Erase,
}

impl Tool {
    /// Whether it paints. With any other, a drag moves the ground.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Wall | Self::Cost | Self::Erase)
    }
}

/// A button, by what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Uses the tool.
    Tool,
    /// Turns the camera.
    Orbit,
    /// Moves the ground.
    Pan,
}

/// Something that the pointer did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// It moved to a [spot](crate::Pose::ground_at).
    Moved(Vec2),
    /// A button went down.
    Pressed(Button),
    /// The button came up.
    Released,
    /// It is no longer over the picture.
    Left,
}

#[derive(Default)]
pub(super) struct Hand {
    spot: Option<Vec2>,
    held: Option<Button>,
    /// Where the button went down, while this may still be a click.
    click: Option<Vec2>,
}

impl Viewer {
    /// Acts on what the pointer did.
    pub fn pointer(&mut self, event: Pointer) {
        match event {
            Pointer::Moved(spot) => self.move_to(spot),
            Pointer::Pressed(button) => {
                self.hand.held = Some(button);
                self.hand.click = self.hand.spot.filter(|_| button == Button::Tool);
                if let Some(spot) = self.hand.click.take_if(|_| self.tool.is_brush()) {
                    self.paint(spot, spot);
                }
            }
            Pointer::Released => {
                self.hand.held = None;
                self.stage.history.end_stroke();
                if self.hand.click.take().is_some() {
                    self.click();
                }
            }
            Pointer::Left => {
                self.hand = Hand::default();
                self.stage.history.end_stroke();
            }
        }
    }

    /// Whether a button that went down on the picture is still held.
    pub fn is_dragging(&self) -> bool {
        self.hand.held.is_some()
    }

    /// The point on the ground under the pointer.
    pub(super) fn pointed(&self) -> Option<Vec2> {
        self.camera.pose().ground_at(self.hand.spot?)
    }

    /// The cell that a click would make the start or the goal.
    pub(super) fn pointed_floor(&self) -> Option<Cell> {
        let reach = (self.camera.pose().span * REACH).clamp(1.0, 24.0);
        self.stage.floor_near(self.pointed().filter(|_| self.tool == Tool::Route)?, reach as i32)
    }

    fn move_to(&mut self, spot: Vec2) {
        let from = self.hand.spot.replace(spot).unwrap_or(spot);
        if self.hand.click.is_some_and(|click| click.distance(spot) < CLICK_SLACK) {
            return;
        }
        let from = self.hand.click.take().unwrap_or(from);
        match self.hand.held {
            Some(Button::Tool) if self.tool.is_brush() => self.paint(from, spot),
            Some(Button::Tool | Button::Pan) => self.camera.drag(from, spot),
            Some(Button::Orbit) => self.camera.orbit((spot - from) * RADIANS_PER_HEIGHT),
            None => {}
        }
    }

    fn click(&mut self) {
        if self.tool == Tool::Bot {
            let reach = (self.camera.pose().span * REACH).max(1.0);
            let nearest = self.pointed().and_then(|point| self.stage.crowd.nearest(point));
            self.stage.crowd.selected = nearest.filter(|near| near.1 <= reach).map(|near| near.0);
        } else if let Some(cell) = self.pointed_floor() {
            let stage = &mut self.stage;
            match (stage.start, stage.goal) {
                (Some(_), None) => stage.goal = Some(cell),
                _ => (stage.start, stage.goal) = (Some(cell), None),
            }
        }
    }

    fn paint(&mut self, from: Vec2, to: Vec2) {
        let pose = self.camera.pose();
        let Some((from, to)) = pose.ground_at(from).zip(pose.ground_at(to)) else { return };
        // Whatever is painted on a world that is about to be replaced would be lost.
        if self.is_world_leaving() {
            return;
        }
        let cells = swept(&self.stage.world.grid, from, to, self.brush_width);
        let changes: &[Change] = match self.tool {
            Tool::Wall => &[Change::Walkable(false)],
            Tool::Cost => &[Change::Cost(self.brush_cost)],
            _ => &[Change::Walkable(true), Change::Cost(1.0)],
        };
        changes.iter().for_each(|&change| self.stage.paint(&cells, change));
    }
}
