//! One world and all that lasts as long as it does.

use std::sync::Arc;

use glam::Vec2;
use wayfield::{Cell, Finder, Grid, Moves, QueryError};
use wayfield_gen::World;

use crate::{
    Design, Error, Painting, Recording, Route, Scene,
    crowd::Crowd,
    edits::{Change, History, Patch},
    prepare::Preparer,
    route::Trip,
    scene::centre,
    viewer::OverlayKey,
    work::{Derived, Worker},
};

/// Where a world came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// Nowhere: it stands in until the first world is there.
    Blank,
    /// A generator.
    Generated(Design),
    /// The file of that name.
    File(String),
}

/// The map is held three times, so that no frame waits for a search and no search for the bots:
/// here for the scene, by the router and by the crowd. Every edit goes to all three.
pub struct Stage {
    pub origin: Origin,
    pub world: World,
    pub scene: Scene,
    pub router: Worker<Finder>,
    pub preparer: Option<Preparer>,
    pub crowd: Crowd,
    pub history: History,
    /// The [version](History::version) that is safe in a file.
    pub saved: u64,
    /// Counts the patches applied.
    pub revision: u64,
    /// The walkable cells before any edit.
    pub floor_cells: usize,
    /// The cells that changed since the scene was last repaired.
    outdated: Vec<Cell>,

    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub route: Derived<Trip, Route>,
    pub race: Derived<Trip, Result<[Recording; 2], QueryError>>,
    pub painting: Derived<OverlayKey, Result<Painting, QueryError>>,
}

impl Stage {
    pub fn new(world: World, origin: Origin, seed: u64) -> Result<Self, Error> {
        Error::check_size(world.grid.width().into(), world.grid.height().into())?;
        let (scene, grid) = (Scene::new(&world), world.grid.clone());
        // These start after the scene, so that the first picture does not wait for their tables.
        let crowd = Crowd::new(grid.clone(), seed);
        let mut router = Worker::new(|| Finder::new(grid));
        router.tell(|finder| finder.warm_up(Moves::Eight));
        Ok(Self {
            scene,
            floor_cells: world.grid.walkable_count(),
            origin,
            world,
            router,
            preparer: None,
            crowd,
            history: History::default(),
            saved: 0,
            revision: 0,
            outdated: Vec::new(),
            start: None,
            goal: None,
            route: Derived::default(),
            race: Derived::default(),
            painting: Derived::default(),
        })
    }

    pub fn blank() -> Self {
        let floor = Grid::new(48, 48).expect("a map can be this size");
        Self::new(floor.into(), Origin::Blank, 0).expect("it is small enough to view")
    }

    /// Makes `change` to `cells` as part of the present stroke.
    pub fn paint(&mut self, cells: &[Cell], change: Change) {
        let patch = Patch::of(&self.world.grid, cells, change);
        if !patch.is_empty() {
            let inverse = self.apply(patch);
            self.history.record(inverse);
        }
    }

    pub fn travel(&mut self, redo: bool) {
        let mut history = std::mem::take(&mut self.history);
        history.travel(redo, |patch| self.apply(patch));
        self.history = history;
    }

    fn apply(&mut self, patch: Patch) -> Patch {
        let inverse = patch.apply(&mut self.world.grid);
        self.outdated.extend(patch.cells());
        self.revision += 1;
        self.preparer = None;
        let patch = Arc::new(patch);
        self.crowd.edit(patch.clone());
        self.router.tell(move |finder| {
            finder.edit(|map| patch.edit(map)).expect("the same patch suited the same map");
        });
        inverse
    }

    pub fn repair_scene(&mut self) {
        self.scene.repair(&self.world, &self.outdated);
        self.outdated.clear();
    }

    /// The world as a file should hold it: no storeys stand on cleared cells.
    pub fn world_to_save(&self) -> World {
        let mut world = self.world.clone();
        if let Some(storeys) = world.storeys.as_mut().filter(|_| self.revision > 0) {
            let floor = world.grid.bounds().cells().filter(|&cell| world.grid.is_walkable(cell));
            floor.filter(|&cell| !self.scene.was_floor(cell)).for_each(|cell| storeys[cell] = 0);
        }
        world
    }

    /// The floor cell nearest to `point`, among those up to `reach` cells away each way.
    pub fn floor_near(&self, point: Vec2, reach: i32) -> Option<Cell> {
        let cell = |x: i32, y: i32| Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?));
        let [x, y] = point.floor().to_array().map(|at| at as i32);
        let row = |y: i32| (x - reach..=x + reach).filter_map(move |x| cell(x, y));
        let floor =
            (y - reach..=y + reach).flat_map(row).filter(|&c| self.world.grid.is_walkable(c));
        floor.min_by_key(|&cell| centre(cell).distance_squared(point).to_bits())
    }

    /// The middle of the tallest buildings of a city.
    pub fn downtown(&self) -> Option<Vec2> {
        let buildings = self.world.plan.as_ref()?.buildings.iter();
        let weighted = buildings.map(|b| centre(b.door).extend(1.0) * f32::from(b.storeys).powi(3));
        weighted.reduce(|a, b| a + b).map(|sum| sum.truncate() / sum.z)
    }
}
