//! Where the viewer looks from. A cell `(x, y)` lies at `(x, 0, y)`, and heights go up.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{
    Mat4, Vec2, Vec3, Vec3Swizzles,
    camera::rh::{proj::directx::perspective, view::look_to_mat4},
};

/// How the camera moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// Turns freely about a point on the ground.
    #[default]
    Orbit,
    /// Looks straight down, with north at the top.
    Map,
    /// Stays behind the selected bot.
    Follow,
}

const LENS: f32 = 0.6;
/// So narrow that towers do not lean.
const MAP_LENS: f32 = 0.02;
const LEAST_SPAN: f32 = 8.0;
const FOLLOW_SPAN: f32 = 44.0;
/// The share of the way to its aim that the camera would cover in a second at its first speed.
const EASING: f32 = 9.0;

/// A place and direction of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The point on the ground in the middle of the picture.
    pub target: Vec2,
    /// How many cells there are from the top of the picture to its bottom, at the target.
    pub span: f32,
    /// Radians clockwise from north.
    pub yaw: f32,
    /// Radians below the horizon.
    pub pitch: f32,
    lens: f32,
}

impl Pose {
    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        self.span / 2.0 / (self.lens / 2.0).tan()
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        on_ground(self.target) - self.axes()[2] * self.distance()
    }

    /// The way it faces, along the ground.
    pub fn heading(&self) -> Vec2 {
        Vec2::new(self.yaw.sin(), -self.yaw.cos())
    }

    /// From the world to the picture, for a picture `aspect` times as wide as high.
    pub fn matrix(&self, aspect: f32) -> Mat4 {
        let [_, up, ahead] = self.axes();
        let (near, far) = (self.distance() * 0.04, self.distance() + self.span * 30.0);
        perspective(self.lens, aspect, near, far) * look_to_mat4(self.eye(), ahead, up)
    }

    /// The ground seen at `spot`, which is measured from the middle of the picture, right and
    /// down, in picture heights. The sky gives `None`.
    pub fn ground_at(&self, spot: Vec2) -> Option<Vec2> {
        let [right, up, ahead] = self.axes();
        let ray = ahead * self.distance() + (right * spot.x - up * spot.y) * self.span;
        let eye = self.eye();
        (ray.y < -0.02 * self.distance()).then(|| (eye - ray * (eye.y / ray.y)).xz())
    }

    /// The spot at which a point on the ground is seen: the reverse of [`Self::ground_at`].
    pub fn spot_of(&self, ground: Vec2) -> Vec2 {
        let [right, up, ahead] = self.axes();
        let ray = on_ground(ground) - self.eye();
        Vec2::new(ray.dot(right), -ray.dot(up)) * (self.distance() / ray.dot(ahead) / self.span)
    }

    fn axes(&self) -> [Vec3; 3] {
        let heading = on_ground(self.heading());
        let (sin, cos) = self.pitch.sin_cos();
        [heading.cross(Vec3::Y), heading * sin + Vec3::Y * cos, heading * cos - Vec3::Y * sin]
    }

    fn towards(self, aim: Self, share: f32) -> Self {
        let scale = |from: f32, to: f32| from * (to / from).powf(share);
        Self {
            target: self.target.lerp(aim.target, share),
            span: scale(self.span, aim.span),
            yaw: self.yaw + turn(self.yaw, aim.yaw) * share,
            pitch: self.pitch + (aim.pitch - self.pitch) * share,
            lens: scale(self.lens, aim.lens),
        }
    }

    fn is_near(&self, other: &Self) -> bool {
        let moved = self.target.distance(other.target) + (self.span - other.span).abs();
        let turned = turn(self.yaw, other.yaw).abs() + (self.pitch - other.pitch).abs();
        moved / self.span + turned + (self.lens - other.lens).abs() < 1e-3
    }
}

/// The camera. It eases towards where it is told to be.
#[derive(Clone, Debug)]
pub struct Camera {
    mode: Mode,
    now: Pose,
    /// Keeps the orbit's angles while the map is shown.
    aim: Pose,
    map: Vec2,
}

impl Camera {
    /// A camera that sees the whole of a map of that size.
    pub(crate) fn over(map: Vec2) -> Self {
        let aim = Pose { target: map / 2.0, span: 1.0, yaw: -0.5, pitch: 0.7, lens: LENS };
        let mut camera = Self { mode: Mode::Orbit, now: aim, aim, map };
        camera.show_all();
        camera.arrive();
        camera
    }

    /// Where it is now.
    pub fn pose(&self) -> Pose {
        self.now
    }

    /// How it moves.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Changes how it moves.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode == Mode::Follow && self.mode != mode {
            self.aim.span = self.aim.span.min(FOLLOW_SPAN);
            self.aim.pitch = self.aim.pitch.max(0.8);
        }
        self.mode = mode;
    }

    /// Frames the whole map.
    pub fn show_all(&mut self) {
        let span = if self.mode == Mode::Map {
            self.map.y.max(self.map.x / 1.2) * 1.1
        } else {
            self.map.length() * 0.75
        };
        self.look_at(self.map / 2.0, span);
    }

    /// Frames `span` cells about `target`, and stops following.
    pub fn look_at(&mut self, target: Vec2, span: f32) {
        self.aim.span = self.allowed(span);
        self.shift(target - self.aim.target);
    }

    /// Drags the ground from under one [spot](Pose::ground_at) to under another.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        if let Some((from, to)) = self.now.ground_at(from).zip(self.now.ground_at(to)) {
            self.shift((from - to).clamp_length_max(self.now.span));
            self.now.target = self.aim.target;
        }
    }

    /// Turns about the target, by radians sideways and downwards.
    pub fn orbit(&mut self, by: Vec2) {
        if self.mode == Mode::Map {
            (self.mode, self.aim.yaw, self.aim.pitch) = (Mode::Orbit, 0.0, FRAC_PI_2);
        }
        self.aim.yaw += by.x;
        self.aim.pitch = (self.aim.pitch + by.y).clamp(0.2, FRAC_PI_2);
    }

    /// Magnifies by `factor`, keeping what is under `spot` in its place.
    pub fn zoom(&mut self, factor: f32, spot: Vec2) {
        let span = self.allowed(self.aim.span / factor);
        if let Some(anchor) = self.goal().ground_at(spot).filter(|_| self.mode != Mode::Follow) {
            self.shift((anchor - self.aim.target) * (1.0 - span / self.aim.span));
        }
        self.aim.span = span;
    }

    /// Moves to a map of another size, keeping its mode and angles.
    pub(crate) fn move_to(&mut self, map: Vec2) {
        let mode = self.mode;
        self.map = map;
        self.show_all();
        self.set_mode(mode);
    }

    pub(crate) fn chase(&mut self, bot: Vec2, heading: f32, seconds: f32) {
        self.aim.target = bot;
        self.aim.yaw += turn(self.aim.yaw, heading) * (seconds * 0.5).min(1.0);
    }

    pub(crate) fn update(&mut self, seconds: f32) {
        self.now = self.now.towards(self.goal(), 1.0 - (-EASING * seconds).exp());
        if self.now.is_near(&self.goal()) {
            self.arrive();
        }
    }

    pub(crate) fn arrive(&mut self) {
        self.now = self.goal();
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.now != self.goal()
    }

    fn goal(&self) -> Pose {
        match self.mode {
            Mode::Map => Pose { yaw: 0.0, pitch: FRAC_PI_2, lens: MAP_LENS, ..self.aim },
            Mode::Orbit | Mode::Follow => self.aim,
        }
    }

    fn shift(&mut self, by: Vec2) {
        self.aim.target = (self.aim.target + by).clamp(Vec2::ZERO, self.map);
        if self.mode == Mode::Follow {
            self.mode = Mode::Orbit;
        }
    }

    fn allowed(&self, span: f32) -> f32 {
        span.clamp(LEAST_SPAN, LEAST_SPAN + 2.0 * self.map.max_element())
    }
}

/// The shorter turn from one angle to another.
fn turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

pub(crate) fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}
