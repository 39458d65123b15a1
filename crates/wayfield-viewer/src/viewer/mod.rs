//! The state of the viewer and what its controls do.

mod frame;
mod pointer;
mod routes;
mod worlds;

use wayfield::{Cell, Query, QueryError};
use wayfield_gen::World;

pub use frame::Frame;
pub use pointer::{Button, Pointer, Tool};
pub use worlds::{Answer, Notice, Source};

use crate::{
    Camera, Crowd, Design, Mode, Options, Origin, Overlay, Pace, Painting, Playback, Readiness,
    Rules, Scene, options::Show, stage::Stage, work::Pending,
};

/// Unless told otherwise, there is a bot for this many floor cells, up to the second number.
const USUAL_CROWD: [usize; 2] = [50, 20_000];
/// The height that lowered buildings stay under, in cells.
const LOW_BUILDINGS: f32 = 6.0;
/// The congestion is painted anew after this many ticks.
const CONGESTION_TICKS: u64 = 8;

/// The viewer without its window. Its public fields are the panel's controls: set any of them,
/// and [`update`](Self::update) brings the rest into line.
///
/// ```
/// use wayfield_viewer::{Options, Viewer};
///
/// let mut viewer = Viewer::new(&Options::from_query("world=blocks&route")?);
/// viewer.settle();
/// assert!(viewer.route().is_some_and(|route| route.found().is_some()));
/// viewer.design.blocks.width = 100;
/// viewer.settle();
/// assert_eq!(viewer.world().grid.width(), 100);
/// # Ok::<(), clap::Error>(())
/// ```
pub struct Viewer {
    /// The world to generate.
    pub design: Design,
    /// The camera.
    pub camera: Camera,
    /// What the pointer does.
    pub tool: Tool,
    /// The width of the brush, in cells.
    pub brush_width: u16,
    /// The cost that the brush paints.
    pub brush_cost: f64,
    /// The switches of the route.
    pub rules: Rules,
    /// The number of bots, or `None` for one that suits the map.
    pub bots: Option<u32>,
    /// How time passes for the bots.
    pub pace: Pace,
    /// What colours the ground.
    pub overlay: Overlay,
    /// The time of day.
    pub hour: f32,
    /// Whether buildings are lowered even when no overlay or bot needs to be seen between them.
    pub has_low_buildings: bool,
    /// How far the race of the searches has come, while it is shown.
    pub race: Option<Playback>,
    /// What the user should know of the last thing that they did.
    pub notice: Option<Notice>,

    stage: Stage,
    worlds: worlds::Worlds,
    hand: pointer::Hand,
    /// What to show of the first world, until it is there.
    opening: Option<Show>,
    random_ends: Option<Pending<Option<[Cell; 2]>>>,
    random_draws: u64,
    time: f32,
    squash: f32,
}

/// All that an overlay depends on.
#[derive(PartialEq)]
pub(crate) enum OverlayKey {
    Distance(Query, u64),
    Congestion(u64),
    Areas(u64),
}

impl Viewer {
    /// Begins to load or generate the first world.
    pub fn new(options: &Options) -> Self {
        let (stage, design, show) = (Stage::blank(), options.design(), &options.show);
        let mut viewer = Self {
            design,
            camera: Camera::over(stage.scene.size()),
            tool: Tool::Route,
            brush_width: 3,
            brush_cost: 5.0,
            rules: Rules::default(),
            bots: show.bots,
            pace: Pace { is_paused: show.paused, ..Pace::default() },
            overlay: show.overlay,
            hour: show.hour,
            has_low_buildings: false,
            race: None,
            notice: None,
            stage,
            worlds: worlds::Worlds::new(design, options.reading.clone()),
            hand: pointer::Hand::default(),
            opening: Some(show.clone()),
            random_ends: None,
            random_draws: 0,
            time: 0.0,
            squash: 0.0,
        };
        match &options.map {
            Some(path) => viewer.open_first(path.clone()),
            None => viewer.generate(),
        }
        viewer
    }

    /// Lets `seconds` pass. It starts work and collects results, and waits for none.
    pub fn update(&mut self, seconds: f32) {
        self.update_worlds();
        self.stage.repair_scene();
        self.update_crowd(seconds);
        self.update_route(seconds);
        self.update_overlay();
        self.camera.update(seconds);
        // It eases in steps of its square root, which makes towers sink at a steadier pace.
        let (root, aim) = (self.squash.sqrt(), self.squash_wanted().sqrt());
        let step = (aim - root).clamp(-seconds, seconds);
        self.squash = if step == aim - root { self.squash_wanted() } else { (root + step).powi(2) };
    }

    /// Pauses the bots, and waits until all work is done and the camera has arrived.
    pub fn settle(&mut self) {
        self.pace.is_paused = true;
        loop {
            self.update(0.0);
            self.stage.crowd.finish_glide();
            if !self.is_busy() {
                self.squash = self.squash_wanted();
                return self.camera.arrive();
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Whether the next frame may differ from this one with no input.
    pub fn is_animated(&self) -> bool {
        let is_racing = self.race.is_some_and(|race| race.is_playing);
        let is_easing = self.camera.is_moving() || self.squash != self.squash_wanted();
        self.is_busy() || is_easing || is_racing || self.stage.crowd.is_moving()
    }

    fn squash_wanted(&self) -> f32 {
        let is_ground_watched = self.overlay != Overlay::None || self.camera.mode() == Mode::Follow;
        if self.has_low_buildings || is_ground_watched { 1.0 / LOW_BUILDINGS } else { 0.0 }
    }

    fn is_busy(&self) -> bool {
        let Stage { route, race, painting, crowd, .. } = &self.stage;
        let is_deriving = route.is_busy() || race.is_busy() || painting.is_busy();
        let is_preparing = matches!(self.readiness(), Readiness::Preparing(_));
        is_deriving
            || is_preparing
            || crowd.is_busy()
            || self.random_ends.is_some()
            || self.activity().is_some()
    }

    /// The world with its edits.
    pub fn world(&self) -> &World {
        &self.stage.world
    }

    /// Where the world came from.
    pub fn origin(&self) -> &Origin {
        &self.stage.origin
    }

    /// The world as things to draw.
    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// The bots.
    pub fn crowd(&self) -> &Crowd {
        &self.stage.crowd
    }

    /// The number of bots that there should be.
    pub fn bots_wanted(&self) -> u32 {
        let usual = self.stage.floor_cells.div_ceil(USUAL_CROWD[0]).min(USUAL_CROWD[1]);
        if self.stage.origin == Origin::Blank { 0 } else { self.bots.unwrap_or(usual as u32) }
    }

    /// Pauses the bots, and lets them take `ticks` steps.
    pub fn step(&mut self, ticks: u32) {
        self.pace.is_paused = true;
        self.stage.crowd.step(ticks);
    }

    /// The overlay, or why there is none.
    pub fn painting(&self) -> Option<&Result<Painting, QueryError>> {
        self.stage.painting.value()
    }

    /// Takes back the last stroke.
    pub fn undo(&mut self) {
        self.stage.travel(false);
    }

    /// Repeats the last stroke that was taken back.
    pub fn redo(&mut self) {
        self.stage.travel(true);
    }

    /// How many strokes can be undone, and how many redone.
    pub fn history(&self) -> [usize; 2] {
        self.stage.history.depths()
    }

    /// Puts a new world in the place of the old.
    fn enter(&mut self, stage: Stage) {
        let old = std::mem::replace(&mut self.stage, stage);
        (self.race, self.random_ends) = (None, None);
        if old.scene.size() != self.stage.scene.size() {
            self.camera.move_to(self.stage.scene.size());
        }
        if let Some(show) = self.opening.take() {
            self.open_with(&show);
        }
    }

    fn open_with(&mut self, show: &Show) {
        self.camera.set_mode(show.camera);
        self.camera.show_all();
        if let Some(downtown) = self.stage.downtown().filter(|_| show.camera != Mode::Map) {
            self.camera.look_at(downtown, (self.stage.scene.size().min_element() * 0.6).min(260.0));
        }
        self.camera.set_mode(show.camera);
        self.camera.arrive();
        self.stage.crowd.step(show.ticks);
        if show.race {
            self.start_race();
        } else if show.route {
            self.random_route();
        }
    }

    fn update_crowd(&mut self, seconds: f32) {
        let (count, pose) = (self.bots_wanted(), self.camera.pose());
        let crowd = &mut self.stage.crowd;
        let is_following = self.camera.mode() == Mode::Follow;
        let pace = Pace { is_paused: self.pace.is_paused || self.race.is_some(), ..self.pace };
        crowd.update(seconds, pace, count, self.rules.moves);
        if is_following && crowd.selected.is_none() {
            crowd.selected = crowd.nearest(pose.target).map(|(bot, _)| bot);
        }
        if let Some((place, heading)) = crowd.selected_place().filter(|_| is_following) {
            self.camera.chase(place, heading, seconds);
        }
        if !pace.is_paused {
            self.time += seconds;
        }
    }

    fn update_overlay(&mut self) {
        let stage = &mut self.stage;
        let key = match self.overlay {
            Overlay::None => None,
            Overlay::Distance => {
                let middle =
                    || [4, 64].iter().find_map(|&r| stage.floor_near(stage.scene.size() / 2.0, r));
                let query = |cell| self.rules.on_grid().apply(Query::at(cell));
                let target = stage.goal.or(stage.start).or_else(middle);
                target.map(|cell| OverlayKey::Distance(query(cell), stage.revision))
            }
            Overlay::Congestion => {
                Some(OverlayKey::Congestion(stage.crowd.ticks() / CONGESTION_TICKS))
            }
            Overlay::Areas => Some(OverlayKey::Areas(stage.revision)),
        };
        stage.painting.follow(key, |key| match key {
            OverlayKey::Distance(query, _) => {
                let query = query.clone();
                stage.router.ask(move |finder| Painting::distance(finder, &query))
            }
            OverlayKey::Congestion(_) => {
                stage.crowd.ask(|sim| Ok(Painting::congestion(sim.finder(), sim.congestion())))
            }
            OverlayKey::Areas(_) => stage.router.ask(|finder| Ok(Painting::areas(finder))),
        });
    }
}
