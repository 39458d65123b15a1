//! The front door: owns a map and all that is derived from it.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::{
    Area, Cell, Changes, EditError, Editor, Grid, Moves, Observer, Outcome, Path, Query,
    QueryError, Scratch, Strategy,
    areas::Areas,
    live::Live,
    moves::Rule,
    parallel::{self, Borrowed, Pool},
    prepared::Hubs,
    search::Scale,
    units::Units,
};

/// Repairing the areas for one cell takes about as long as labelling this many afresh.
const CELLS_PER_AREA_REPAIR: usize = 128;
/// On a map of no more cells, making a scratch takes longer than a search, so finders share theirs.
const SMALL_MAP: usize = 64 * 64;

/// Finds exactly shortest paths on a map, which may change between any two queries.
///
/// It chooses its own search from the map. Queries take `&self`, so threads can share one finder.
///
/// ```
/// let finder = wayfield::Finder::new("... .#. ...".parse()?);
/// let path = finder.find((0, 0), (2, 2))?.expect("there is a way round");
/// assert_eq!(path.cost(), 4.0); // no cutting the wall's corner
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Finder {
    grid: Grid,
    areas: Areas,
    /// The areas under `Diagonals::Always`.
    corner_areas: OnceLock<Areas>,
    pub(crate) live: Live,
    /// By [`Moves`]. An edit drops them.
    pub(crate) hubs: [Option<Arc<Hubs>>; 2],
    pub(crate) units: Units,
    identity: u64,
    revision: u64,
    spare_scratch: Pool<Scratch>,
}

impl Finder {
    /// A finder for `grid`. Tables are built when a second query shows that they will be used.
    pub fn new(grid: Grid) -> Self {
        static FINDERS_MADE: AtomicU64 = AtomicU64::new(0);
        let (areas, identity) = (Areas::new(&grid), FINDERS_MADE.fetch_add(1, Ordering::Relaxed));
        Self {
            grid,
            areas,
            identity,
            corner_areas: OnceLock::new(),
            units: Units::default(),
            live: Live::default(),
            hubs: [None, None],
            revision: 0,
            spare_scratch: Pool::new(),
        }
    }

    /// The map as it is now.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many edits have changed the map.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What tells this map, as it is now, from every other.
    pub(crate) fn state(&self) -> (u64, u64) {
        (self.identity, self.revision)
    }

    pub(crate) fn areas_for(&self, rule: Rule) -> &Areas {
        match rule {
            Rule::Always => self.corner_areas.get_or_init(|| Areas::joined_at_corners(&self.grid)),
            _ => &self.areas,
        }
    }

    /// The connected area of `cell`, or `None` for a wall or a cell off the map.
    #[inline]
    pub fn area(&self, cell: impl Into<Cell>) -> Option<Area> {
        let cell = cell.into();
        self.grid.is_walkable(cell).then(|| self.areas.of(cell))
    }

    /// Whether a path joins two cells. It takes no search.
    #[inline]
    pub fn connected(&self, a: impl Into<Cell>, b: impl Into<Cell>) -> bool {
        let area = self.area(a);
        area.is_some() && area == self.area(b)
    }

    /// A shortest eight-way path, or `None` if there is no route.
    ///
    /// ```
    /// let finder = wayfield::Finder::new("..#.".parse()?);
    /// assert_eq!(finder.find((0, 0), (1, 0))?.map(|path| path.cost()), Some(1.0));
    /// assert_eq!(finder.find((0, 0), (3, 0))?, None);
    /// assert!(finder.find((0, 0), (2, 0)).is_err()); // a wall
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Option<Path>, QueryError> {
        self.query(&Query::new(start, goal))
    }

    /// The path that `query` asks for, or `None` if there is no route.
    ///
    /// ```
    /// let finder = wayfield::Finder::new("..#.".parse()?);
    /// let path = finder.query(&wayfield::Query::new((0, 0), (3, 0)).partial())?;
    /// assert!(path.is_some_and(|path| path.is_partial() && path.cost() == 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn query(&self, query: &Query) -> Result<Option<Path>, QueryError> {
        self.watch(query, &mut ())
    }

    /// As [`query`](Self::query), telling `observer` each step of the search. Hub labels
    /// answer with no search, so on a prepared map choose a [`Strategy`] to have something to watch.
    ///
    /// ```
    /// use wayfield::{Finder, Grid, Query, Strategy};
    ///
    /// let finder = Finder::new(Grid::new(9, 9)?);
    /// let mut expanded = Vec::new();
    /// let query = Query::new((0, 4), (8, 4)).strategy(Strategy::AStar);
    /// finder.watch(&query, &mut |cell| expanded.push(cell))?;
    /// assert_eq!(expanded.len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch(
        &self,
        query: &Query,
        observer: &mut impl Observer,
    ) -> Result<Option<Path>, QueryError> {
        self.answer_anew(self.borrow_scratch().get(), query, observer)
    }

    fn answer_anew(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        observer: &mut impl Observer,
    ) -> Result<Option<Path>, QueryError> {
        let mut path = Path::default();
        let outcome = self.answer(scratch, query, &mut path, observer)?;
        Ok((outcome != Outcome::Unreachable).then_some(path))
    }

    /// As [`query`](Self::query), reusing the caller's memory: once warm, it allocates nothing.
    ///
    /// ```
    /// use wayfield::{Finder, Grid, Outcome, Path, Query, Scratch};
    ///
    /// let finder = Finder::new(Grid::new(9, 9)?);
    /// let (mut scratch, mut path) = (Scratch::default(), Path::default());
    /// for x in 0..9 {
    ///     let outcome = finder.find_with(&mut scratch, &Query::new((0, 0), (x, 0)), &mut path)?;
    ///     assert_eq!((outcome, path.cost()), (Outcome::Found, f64::from(x)));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_with(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        path: &mut Path,
    ) -> Result<Outcome, QueryError> {
        self.answer(scratch, query, path, &mut ())
    }

    /// The answers to `queries`, in their order. With the `threads` feature it uses every thread
    /// of the current rayon pool.
    ///
    /// ```
    /// let finder = wayfield::Finder::new("..#.".parse()?);
    /// let answers = finder.find_many(&[1, 2, 3].map(|x| wayfield::Query::new((0, 0), (x, 0))));
    /// assert!(matches!(answers[..], [Ok(Some(_)), Err(_), Ok(None)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_many(&self, queries: &[Query]) -> Vec<Result<Option<Path>, QueryError>> {
        parallel::map_with(
            queries,
            || self.borrow_scratch(),
            |scratch, query| self.answer_anew(scratch.get(), query, &mut ()),
        )
    }

    /// Builds now the tables that queries with `moves` would otherwise build when first needed.
    pub fn warm_up(&self, moves: Moves) {
        self.live.warm_up(&self.grid, moves);
    }

    /// The memory of all that is derived from the map, without the searches' [`Scratch`].
    pub fn index_bytes(&self) -> usize {
        self.areas.bytes()
            + self.corner_areas.get().map_or(0, Areas::bytes)
            + self.live.bytes()
            + self.hubs.iter().flatten().map(|hubs| hubs.bytes()).sum::<usize>()
            + self.units.bytes()
    }

    /// Changes the map and repairs what is derived from it. If `changes` fails, nothing changes.
    ///
    /// ```
    /// use wayfield::{Finder, Grid, Rect};
    ///
    /// let mut finder = Finder::new(Grid::new(9, 9)?);
    /// finder.edit(|map| map.block(Rect::new(4, 0, 1, 9)))?;
    /// assert_eq!(finder.find((0, 0), (8, 0))?, None);
    /// let changes = finder.edit(|map| {
    ///     map.clear((4, 0))?;
    ///     map.clear((5, 0))
    /// })?;
    /// assert_eq!(changes.cleared().len(), 1);
    /// assert!(finder.connected((0, 0), (8, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit(
        &mut self,
        changes: impl FnOnce(&mut Editor) -> Result<(), EditError>,
    ) -> Result<Changes, EditError> {
        let mut editor = Editor::new(&self.grid);
        changes(&mut editor)?;
        let changes = editor.into_changes();
        if !changes.is_empty() {
            for &(cell, cost) in changes.costs() {
                self.grid.set_cost(cell, cost).expect("the editor has checked the cost");
            }
            changes.classes().iter().for_each(|&(cell, class)| self.grid.set_class(cell, class));
            self.flip(&changes.flipped);
            self.live.repair(&self.grid, &changes);
            self.units.repair(&self.grid, &changes);
            self.corner_areas.take();
            self.hubs = [None, None];
            self.revision += 1;
        }
        Ok(changes)
    }

    fn flip(&mut self, cells: &[Cell]) {
        let mut repairs_left = self.grid.cell_count() / CELLS_PER_AREA_REPAIR + 16;
        let mut areas_are_right = true;
        for &cell in cells {
            self.grid.set_walkable(cell, !self.grid.is_walkable(cell));
            areas_are_right &= repairs_left > 0;
            if areas_are_right {
                repairs_left = repairs_left.saturating_sub(1 + self.areas.repair(&self.grid, cell));
            }
        }
        if !areas_are_right {
            self.areas = Areas::new(&self.grid);
        }
    }

    fn answer(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        path: &mut Path,
        observer: &mut impl Observer,
    ) -> Result<Outcome, QueryError> {
        path.clear();
        if query.options.is_some() || self.grid.costs().is_some() {
            return self.journey(scratch, query, path, observer);
        }
        query.check(&self.grid)?;
        if let Some(hubs) = self.hubs_for(query) {
            if hubs.route(query.start, query.goal, &mut scratch.hubs, &mut scratch.stops).is_none()
            {
                return Ok(Outcome::Unreachable);
            }
            path.trace_bends(&scratch.stops, query.wants_cells);
            return Ok(Outcome::Found);
        }
        if self.areas.of(query.start) != self.areas.of(query.goal) {
            return Ok(Outcome::Unreachable);
        }
        self.search(query, f64::INFINITY, scratch, observer);
        path.trace(&scratch.stops, query.moves, query.wants_cells);
        Ok(Outcome::Found)
    }

    /// Leaves a shortest path in `scratch.stops`, and returns whether one costs at most `limit`.
    /// The map has no costs, the query no options, and its ends are connected.
    #[inline]
    pub(crate) fn search(
        &self,
        query: &Query,
        limit: f64,
        scratch: &mut Scratch,
        observer: &mut impl Observer,
    ) -> bool {
        match self.hubs_for(query) {
            Some(hubs) => hubs
                .route(query.start, query.goal, &mut scratch.hubs, &mut scratch.stops)
                .is_some_and(|length| length < Scale::LEVEL.bound(limit)),
            None => self.live.search(&self.grid, query, limit, scratch, observer),
        }
    }

    #[inline]
    pub(crate) fn hubs_for(&self, query: &Query) -> Option<&Hubs> {
        self.hubs[query.moves as usize].as_deref().filter(|_| query.strategy == Strategy::Auto)
    }

    /// Whether several calls of [`search`](Self::search) take less than one search over cells.
    pub(crate) fn is_quick(&self, query: &Query) -> bool {
        self.hubs_for(query).is_some() || self.live.will_jump(&self.grid, query.strategy)
    }

    pub(crate) fn borrow_scratch(&self) -> Borrowed<'_, Scratch> {
        static SHARED: Pool<Scratch> = Pool::new();
        let is_small = self.grid.cell_count() <= SMALL_MAP;
        (if is_small { &SHARED } else { &self.spare_scratch }).borrow(Scratch::default)
    }

    pub(crate) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        work(self.borrow_scratch().get())
    }

    /// Calls `work` with the finder of the unit that `query` is for.
    pub(crate) fn with_unit<T>(&self, query: &Query, work: impl FnOnce(&Self) -> T) -> T {
        work(self.units.finder(&self.grid, query.options()).as_deref().unwrap_or(self))
    }

    /// As [`with_unit`](Self::with_unit), to change that finder.
    pub(crate) fn with_unit_mut<T>(
        &mut self,
        query: &Query,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        match self.units.finder_mut(&self.grid, query.options()) {
            Some(unit) => work(unit),
            None => work(self),
        }
    }
}

/// A clone shares the indexes for plain queries, and builds its other tables as it needs them.
impl Clone for Finder {
    fn clone(&self) -> Self {
        let mut clone = Self {
            revision: self.revision,
            hubs: self.hubs.clone(),
            ..Self::new(self.grid.clone())
        };
        clone.live.aids.clone_from(&self.live.aids);
        clone
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder")
            .field("map", &self.grid.bounds())
            .field("revision", &self.revision)
            .finish_non_exhaustive()
    }
}
