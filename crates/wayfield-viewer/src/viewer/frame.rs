//! All that one picture shows.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use wayfield::Layer;

use super::Viewer;
use crate::{
    Pose, Recording, Stamped, Tool,
    camera::on_ground,
    edits::brush_centre,
    scene::{
        Glide, Light, Mark, Paint, Prop, Scene, Shape, centre,
        mesh::{Finish, WHITE, edged_line, rgba},
    },
};

const START: u32 = 0x22d36b;
const GOAL: u32 = 0xff3b4e;
const BOT_ROUTE: u32 = 0x19d8ff;
/// Of a bot's way, only so many cells are drawn, since each frame draws them anew.
const CELLS_AHEAD: usize = 16_384;

/// All that one picture shows. Making one takes no time for each cell or bot.
pub struct Frame<'a> {
    /// The world.
    pub scene: &'a Scene,
    /// The camera.
    pub pose: Pose,
    /// The sun and the sky.
    pub light: Light,
    /// The bots.
    pub bots: &'a Stamped<Vec<Glide>>,
    /// How far they have come on their way, from 0 to 1.
    pub glide: f32,
    /// The seconds for which the water has moved.
    pub time: f32,
    /// A colour over each cell.
    pub overlay: Option<&'a Stamped<Layer<[u8; 4]>>>,
    /// The marks of a search, and how many of them are shown.
    pub search: Option<(&'a Stamped<Vec<Mark>>, u32)>,
    /// The line of the route.
    pub route: Option<&'a Stamped<Vec<Mark>>>,
    /// Rings, and the way of the selected bot.
    pub marks: Vec<Mark>,
    /// Starts and goals.
    pub markers: Vec<(Shape, Prop)>,
    /// How much buildings are lowered: one over the height that none reaches, or 0.
    pub squash: f32,
}

impl Viewer {
    /// The pictures to show side by side: two during a race, and otherwise one.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        match self.searches().zip(self.race) {
            Some((Ok(searches), race)) => {
                searches.iter().map(|search| self.race_frame(search, race.steps as usize)).collect()
            }
            _ => vec![self.world_frame()],
        }
    }

    fn bare_frame(&self) -> Frame<'_> {
        static NOBODY: std::sync::LazyLock<Stamped<Vec<Glide>>> =
            std::sync::LazyLock::new(Stamped::default);
        Frame {
            scene: &self.stage.scene,
            pose: self.camera.pose(),
            light: Light::at(self.hour),
            bots: &NOBODY,
            glide: self.stage.crowd.glide(),
            time: self.time,
            overlay: None,
            search: None,
            route: None,
            marks: Vec::new(),
            markers: Vec::new(),
            squash: self.squash,
        }
    }

    fn world_frame(&self) -> Frame<'_> {
        let mut frame = self.bare_frame();
        frame.bots = self.stage.crowd.glides();
        frame.overlay = self.painting().and_then(|made| Some(&made.as_ref().ok()?.colors));
        if frame.overlay.is_some() {
            frame.light = frame.light.dimmed(0.6);
        }
        self.add_selected_bot(&mut frame);
        self.add_route(&mut frame, true);
        self.add_cursor(&mut frame);
        frame
    }

    fn race_frame<'a>(&'a self, search: &'a Recording, steps: usize) -> Frame<'a> {
        let mut frame = self.bare_frame();
        frame.light = frame.light.dimmed(0.3);
        frame.search = Some((&search.marks, search.touched(steps)));
        self.add_route(&mut frame, steps >= search.steps());
        self.add_cursor(&mut frame);
        frame
    }

    fn add_route<'a>(&'a self, frame: &mut Frame<'a>, is_found: bool) {
        frame.route = self.route().filter(|_| is_found).map(|route| &route.line);
        let middle = |cell| self.rules.middle(cell);
        let [start, goal] = self.ends();
        let goal = goal.or(start.and(self.pointed_floor()));
        frame.add_ends(start.map(middle), goal.map(middle));
    }

    fn add_selected_bot(&self, frame: &mut Frame) {
        let crowd = &self.stage.crowd;
        let Some(((place, _), journey)) = crowd.selected_place().zip(crowd.journey()) else {
            return;
        };
        let ahead = journey.ahead.iter().take(CELLS_AHEAD).copied().map(centre);
        frame.marks.extend(edged_line([place].into_iter().chain(ahead), 0.3, BOT_ROUTE));
        frame.add_ring(place, 1.0_f32.max(frame.pose.span * 0.014), WHITE);
        frame.add_ends(Some(centre(journey.start)), journey.goal.map(centre));
    }

    fn add_cursor(&self, frame: &mut Frame) {
        if let Some(point) = self.pointed().filter(|_| self.tool.is_brush()) {
            let color = if self.tool == Tool::Erase { WHITE } else { 0xffb347 };
            let radius = f32::from(self.brush_width) / 2.0;
            frame.add_ring(brush_centre(point, self.brush_width), radius, color);
        } else if let Some(cell) = self.pointed_floor() {
            frame.add_ring(centre(cell), 0.5_f32.max(frame.pose.span * 0.006), WHITE);
        }
    }
}

impl Frame<'_> {
    fn add_ring(&mut self, middle: Vec2, radius: f32, color: u32) {
        const SIDES: u8 = 32;
        let at =
            |side: u8| middle + Vec2::from_angle(f32::from(side) * TAU / f32::from(SIDES)) * radius;
        let (width, color) = ([0.08, 2.2], rgba(color, 255));
        self.marks.extend((0..SIDES).map(|side| Mark {
            from: at(side),
            to: at(side + 1),
            width,
            color,
        }));
    }

    /// A green pin and a red flag, which keep their size in the picture.
    fn add_ends(&mut self, start: Option<Vec2>, goal: Option<Vec2>) {
        for (place, shape, color) in [(start, Shape::Pin, START), (goal, Shape::Flag, GOAL)] {
            let Some(place) = place else { continue };
            for (width, color) in [([1.1, 19.0], WHITE), ([0.8, 14.0], color)] {
                self.marks.push(Mark { from: place, to: place, width, color: rgba(color, 255) });
            }
            let at = on_ground(place);
            let depth = self.pose.eye().distance(at) / self.pose.distance();
            let size = Vec3::splat((self.pose.span * depth * 0.026).max(0.9));
            self.markers.push((shape, Prop { at, size, paint: Paint::new(color, Finish::Glow) }));
        }
    }
}
