//! The route, its index, and the race of the searches.

use glam::Vec2;
use wayfield::{Cell, QueryError};
use wayfield_gen::{Places, random::stream};

use super::Viewer;
use crate::{
    Mode, Notice, Playback, Readiness, Recording, Route, prepare::Preparer, route::Trip,
    scene::centre, stage::Stage, work::Pending,
};

impl Viewer {
    /// The route from the start to the goal, or else to the pointer.
    pub fn route(&self) -> Option<&Route> {
        self.stage.route.value()
    }

    /// The start and the goal, as far as they are chosen.
    pub fn ends(&self) -> [Option<Cell>; 2] {
        [self.stage.start, self.stage.goal]
    }

    /// Chooses a start and a goal that a path joins, and turns the camera to them.
    pub fn random_route(&mut self) {
        self.random_draws += 1;
        let mut random = stream(self.design.seed, "viewer route", self.random_draws);
        self.random_ends = Some(self.stage.router.ask(move |finder| {
            let places = Places::new(finder);
            // Of a few pairs, the one with the longest detour is the most worth seeing.
            let interest = |&(start, goal): &(Cell, Cell)| {
                let cost = finder.find(start, goal).ok().flatten().map_or(0.0, |path| path.cost());
                (cost - 0.8 * f64::from(centre(start).distance(centre(goal)))) as u64
            };
            (0..8)
                .filter_map(|_| places.pair(&mut random).ok())
                .max_by_key(interest)
                .map(Into::into)
        }));
    }

    /// Begins to build an index that answers routes in microseconds, until the next edit.
    pub fn prepare(&mut self) {
        self.stage.preparer = Some(Preparer::start(self.stage.world.grid.clone(), self.rules));
    }

    /// Whether an index serves the route.
    pub fn readiness(&self) -> Readiness {
        self.stage.preparer.as_ref().map_or(Readiness::Live, |index| index.readiness(self.rules))
    }

    /// Forgets the route, the race and the selected bot.
    pub fn clear_selection(&mut self) {
        (self.stage.start, self.stage.goal, self.race) = (None, None, None);
        self.stage.crowd.selected = None;
        if self.camera.mode() == Mode::Follow {
            self.camera.set_mode(Mode::Orbit);
        }
    }

    /// Shows the search for the route, or for a random one if it has no goal yet.
    pub fn start_race(&mut self) {
        self.race = Some(Playback::START);
        self.camera.set_mode(Mode::Map);
        if self.stage.goal.is_some() { self.show_route() } else { self.random_route() }
    }

    /// A* and the fast strategy while they race, or why they cannot.
    pub fn searches(&self) -> Option<&Result<[Recording; 2], QueryError>> {
        self.stage.race.value()
    }

    fn show_route(&mut self) {
        if let [Some(start), Some(goal)] = self.ends().map(|end| end.map(centre)) {
            // In a race, each search has half of the window's width.
            let span = match self.race {
                Some(_) => ((goal - start).abs() * Vec2::new(1.8, 1.35)).max_element(),
                None => start.distance(goal),
            };
            self.camera.look_at(start.midpoint(goal), span + 16.0);
        }
    }

    pub(super) fn update_route(&mut self, seconds: f32) {
        if let Some(ends) = Pending::take(&mut self.random_ends) {
            [self.stage.start, self.stage.goal] = ends.map_or([None; 2], |ends| ends.map(Some));
            self.show_route();
            if ends.is_none() {
                self.notice = Some(Notice::Failed("No two cells of this map are joined".into()));
            }
        }
        if let Some(preparer) = &mut self.stage.preparer {
            preparer.update(&mut self.stage.router);
        }
        let is_prepared = matches!(self.readiness(), Readiness::Prepared(_));
        let (rules, pointed) = (self.rules, self.pointed_floor());
        let Stage { start, goal, revision, router, route, race, .. } = &mut self.stage;
        let trip =
            |goal| Some(Trip { ends: [(*start)?, goal], rules, revision: *revision, is_prepared });
        route.follow(goal.or(pointed).and_then(trip), |&trip| {
            router.ask(move |finder| Route::find(finder, trip))
        });
        if goal.is_none() && self.random_ends.is_none() {
            self.race = None;
        }
        race.follow(self.race.and(*goal).and_then(trip), |&trip| {
            router.ask(move |finder| Recording::of_both(finder, &trip.query()))
        });
        if let (Some(playback), Some(Ok(searches))) = (&mut self.race, race.value()) {
            playback.update(seconds, searches);
        }
    }
}
