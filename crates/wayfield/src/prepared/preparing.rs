//! How a finder builds, loads and takes on an index.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{Cancelled, Index, IndexError, Progress, index::Body};
use crate::{Finder, Moves, Query, Strategy, jumps::corner_bits, live::Aid};

/// What an index may take by default. With the connected areas, a finder stays under 64.
const BYTES_PER_CELL: usize = 60;

/// Nanoseconds on two cores, roughly, by which a batch is weighed against preparing for it.
const PREPARING_A_CELL: u64 = 400;
const PREPARING_A_CORNER: u64 = 12_000;
const EXPANDING_A_CELL: u64 = 8;
const EXPANDING_A_JUMP_POINT: u64 = 25;
const SAMPLE_QUERIES: usize = 16;

/// What to prepare a map for. The default is plain eight-way queries, in 64 bytes a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Preparation {
    like: Query,
    memory_limit: Option<usize>,
}

impl Default for Preparation {
    fn default() -> Self {
        Self::like(&Query::at((0, 0)))
    }
}

impl Preparation {
    /// For queries with the movement rule, the size and the cost table of `query`.
    pub fn like(query: &Query) -> Self {
        Self { like: query.clone(), memory_limit: None }
    }

    /// Sets the movement rule.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { like: self.like.moves(moves), ..self }
    }

    /// Sets the most bytes that the index may take. With fewer than it would like, the finder builds
    /// a smaller, slower one; [`Index::kind`] and [`Index::bytes`] tell which.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }
}

/// The prepared tier.
impl Finder {
    /// Builds an index that answers eight-way queries in microseconds, still exactly.
    ///
    /// It takes from a tenth of a second to a few, on all cores. The next [`edit`](Self::edit)
    /// drops the index, and the live search answers again.
    ///
    /// ```
    /// let mut finder = wayfield::Finder::new(wayfield::Grid::new(100, 100)?);
    /// finder.edit(|map| map.block(wayfield::Rect::new(50, 0, 1, 99)))?;
    /// assert_eq!(finder.prepare().kind(), wayfield::IndexKind::Hubs);
    /// assert_eq!(finder.distance((49, 0), (51, 0))?, Some(200.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&mut self) -> Index {
        self.prepare_with(&Preparation::default())
    }

    /// As [`prepare`](Self::prepare), for other queries or within a memory limit. A finder keeps an
    /// index for each movement rule and kind of unit.
    ///
    /// ```
    /// use wayfield::{Finder, Grid, Moves, Preparation};
    ///
    /// let (mut finder, four_way) = (Finder::new(Grid::new(9, 9)?), Preparation::default().moves(Moves::Four));
    /// finder.prepare_with(&four_way);
    /// assert!(finder.is_prepared(&four_way) && !finder.is_prepared(&Preparation::default()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare_with(&mut self, preparation: &Preparation) -> Index {
        let index = self
            .build_index(preparation, |_| ControlFlow::Continue(()))
            .expect("nothing cancels it");
        self.install(&index).expect("the map has not changed");
        index
    }

    /// Builds an index for [`install`](Self::install), while queries go on.
    ///
    /// `progress` is told the share that is done, and may cancel. To let edits go on too, build on a
    /// clone of the finder.
    ///
    /// ```
    /// use std::{ops::ControlFlow, thread};
    /// use wayfield::{Finder, Grid, Preparation};
    ///
    /// let mut finder = Finder::new(Grid::new(100, 100)?);
    /// let copy = finder.clone();
    /// let building = thread::spawn(move || {
    ///     copy.build_index(&Preparation::default(), |_share| ControlFlow::Continue(()))
    /// });
    /// assert!(finder.find((0, 0), (9, 9))?.is_some());
    /// finder.install(&building.join().unwrap()?)?; // refused if the map has changed meanwhile
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn build_index(
        &self,
        preparation: &Preparation,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Index, Cancelled> {
        // A kind of index that turns out too large is given up half way, but a bar must not go back.
        let furthest = AtomicU64::new(0);
        let steady = |share: f64| {
            progress(
                f64::from_bits(furthest.fetch_max(share.to_bits(), Ordering::Relaxed)).max(share),
            )
        };
        let (Preparation { like, memory_limit }, progress) = (preparation, Progress::new(&steady));
        let most_bytes =
            memory_limit.unwrap_or(BYTES_PER_CELL.saturating_mul(self.grid().cell_count()));
        let index = self.with_unit(like, |unit| Index::build(unit, like, most_bytes, progress))?;
        progress.report(1.0).map(|()| index)
    }

    /// Uses `index` from now on, unless it was built for another map.
    pub fn install(&mut self, index: &Index) -> Result<(), IndexError> {
        self.with_unit_mut(&index.like, |unit| unit.install_own(index))
    }

    fn install_own(&mut self, index: &Index) -> Result<(), IndexError> {
        index.check_map(self.grid())?;
        let moves = index.like.moves as usize;
        (self.hubs[moves], self.live.aids[moves]) = match index.body.clone() {
            Body::Hubs(hubs) => (Some(hubs), None),
            Body::Borders(borders) => (None, Some(Aid::Borders(borders))),
            Body::Landmarks(landmarks) => (None, Some(Aid::Landmarks(landmarks))),
            Body::None => (None, None),
        };
        match index.body {
            Body::Hubs(_) => self.live.forget_jumps(),
            _ => self.warm_up(index.like.moves),
        }
        Ok(())
    }

    /// Reads and installs what [`Index::to_bytes`] wrote. An index that is damaged, of another
    /// version, or not for this map and `preparation` is refused, and the finder stays as it was.
    ///
    /// ```
    /// let mut finder = wayfield::Finder::new("... .#. ...".parse()?);
    /// let (saved, plain) = (finder.prepare().to_bytes(), wayfield::Preparation::default());
    /// assert!(finder.load_index(&saved, &plain).is_ok());
    /// finder.edit(|map| map.clear((1, 1)))?;
    /// assert!(finder.load_index(&saved, &plain).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_index(
        &mut self,
        bytes: &[u8],
        preparation: &Preparation,
    ) -> Result<Index, IndexError> {
        let like = &preparation.like;
        let index = self.with_unit(like, |unit| Index::from_bytes(bytes, unit.grid(), like))?;
        self.install(&index).map(|()| index)
    }

    /// Whether an index serves the queries that `preparation` is for.
    pub fn is_prepared(&self, preparation: &Preparation) -> bool {
        let moves = preparation.like.moves as usize;
        self.with_unit(&preparation.like, |unit| {
            unit.hubs[moves].is_some() || unit.live.aids[moves].is_some()
        })
    }

    /// Whether preparing would take less time than it saves on `queries`. It tries a few of them,
    /// and counts steps rather than seconds, so the answer is the same on every machine.
    pub fn repays_preparing(&self, queries: &[Query]) -> bool {
        let Some(first) = queries
            .first()
            .filter(|first| queries.len() >= 8 * SAMPLE_QUERIES && first.uses_an_index())
        else {
            return false;
        };
        let (mut expanded, stride) = (0, queries.len() / SAMPLE_QUERIES);
        for query in queries.iter().skip(stride / 2).step_by(stride) {
            let _ = self.watch(query, &mut |_| expanded += stride as u64);
        }
        self.with_unit(first, |unit| {
            let (grid, jumps) = (unit.grid(), unit.live.will_jump(unit.grid(), first.strategy));
            let preparing = PREPARING_A_CELL * grid.cell_count() as u64
                + PREPARING_A_CORNER * corner_bits(grid.floor()).count_ones() as u64;
            expanded * if jumps { EXPANDING_A_JUMP_POINT } else { EXPANDING_A_CELL } > preparing
        })
    }
}

impl Query {
    /// Whether [preparing](Finder::prepare) makes it quicker. It does unless the query names a
    /// strategy, cuts corners or has an option on turns.
    pub fn uses_an_index(&self) -> bool {
        self.strategy == Strategy::Auto
            && !self.rule().cuts_corners()
            && !self.options().minds_turns()
    }
}
