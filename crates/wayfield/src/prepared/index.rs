//! An index of any kind, tied to the map that it was built for.

use std::{fmt, sync::Arc};

use xxhash_rust::xxh3::Xxh3;

use super::{Cancelled, Hubs, IndexError, Progress, file::Contents, hubs::Tables};
use crate::{Finder, Grid, Moves, Query, borders::Borders, landmarks::Landmarks, search::Tiling};

/// What a finder chose to build, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKind {
    /// Hub labels, which answer with no search.
    Hubs,
    /// The cheapest ways across each tile, for streets and rooms with costs.
    Borders,
    /// Landmarks, which guide the live search: for open ground with costs or very many corners.
    Landmarks,
    /// The live search answers as before: nothing fitted in the memory limit, or nothing is faster.
    None,
}

impl fmt::Display for IndexKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hubs => "hubs",
            Self::Borders => "borders",
            Self::Landmarks => "landmarks",
            Self::None => "none",
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Hubs(Arc<Hubs>),
    Borders(Arc<Borders>),
    Landmarks(Arc<Landmarks>),
    None,
}

/// Tables that make one map's queries faster. Clones share them. See [`Finder::prepare`].
#[derive(Clone)]
pub struct Index {
    /// A query with the movement rule and the unit that it serves.
    pub(super) like: Query,
    fingerprint: u64,
    pub(super) body: Body,
}

impl Index {
    /// The best index within `most_bytes` for `unit`, the finder of the unit of `like`.
    pub(super) fn build(
        unit: &Finder,
        like: &Query,
        most_bytes: usize,
        progress: Progress,
    ) -> Result<Self, Cancelled> {
        let (grid, moves) = (unit.grid(), like.moves);
        let with_body =
            |body| Self { like: like.clone(), fingerprint: fingerprint(grid, moves), body };
        if unit.live.is_wide_open(grid, moves) || unit.live.counts_in_floats(grid) {
            return Ok(with_body(Body::None));
        }
        if grid.costs().is_none()
            && let Some(hubs) = Hubs::build(grid, moves, most_bytes, progress)?
        {
            return Ok(with_body(Body::Hubs(Arc::new(hubs))));
        }
        unit.warm_up(moves);
        let room = most_bytes.saturating_sub(unit.live.bytes_for(grid, moves));
        if grid.costs().is_some()
            && let Some(borders) = Borders::build(unit, moves, room, progress)?
        {
            return Ok(with_body(Body::Borders(Arc::new(borders))));
        }
        let lanes = Landmarks::lanes_within(Tiling::of(grid), room);
        if lanes == 0 {
            return Ok(with_body(Body::None));
        }
        let landmarks = Landmarks::new(unit, moves, Tiling::of(grid), lanes, progress)?;
        Ok(with_body(Body::Landmarks(Arc::new(landmarks))))
    }

    /// Which kind it is.
    pub fn kind(&self) -> IndexKind {
        match self.body {
            Body::Hubs(_) => IndexKind::Hubs,
            Body::Borders(_) => IndexKind::Borders,
            Body::Landmarks(_) => IndexKind::Landmarks,
            Body::None => IndexKind::None,
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        match &self.body {
            Body::Hubs(hubs) => hubs.bytes(),
            Body::Borders(borders) => borders.bytes(),
            Body::Landmarks(landmarks) => landmarks.bytes(),
            Body::None => 0,
        }
    }

    /// The index as [`Finder::load_index`] reads it. Only this release of Wayfield does.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sections = match &self.body {
            Body::Hubs(hubs) => hubs.tables().sections(),
            Body::Borders(borders) => borders.sections(),
            Body::Landmarks(landmarks) => landmarks.sections(),
            Body::None => Vec::new(),
        };
        Contents { fingerprint: self.fingerprint, kind: self.kind() as u64, sections }.to_bytes()
    }

    /// `grid` is the map as the unit of `like` finds it.
    pub(super) fn from_bytes(bytes: &[u8], grid: &Grid, like: &Query) -> Result<Self, IndexError> {
        let Contents { fingerprint, kind, sections } = Contents::from_bytes(bytes)?;
        let empty = Self { like: like.clone(), fingerprint, body: Body::None };
        empty.check_map(grid)?;
        let is = |named: IndexKind| kind == named as u64;
        let body = if is(IndexKind::Hubs) {
            let hubs = |tables| Hubs::with_tables(grid, like.moves, tables);
            Tables::from_sections(&sections).map(hubs).map(Arc::new).map(Body::Hubs)
        } else if is(IndexKind::Borders) {
            Borders::from_sections(grid, &sections).map(Arc::new).map(Body::Borders)
        } else if is(IndexKind::Landmarks) {
            Landmarks::from_sections(Tiling::of(grid), &sections).map(Arc::new).map(Body::Landmarks)
        } else {
            is(IndexKind::None).then_some(Body::None)
        };
        Ok(Self { body: body.ok_or(IndexError::Damaged)?, ..empty })
    }

    pub(super) fn check_map(&self, grid: &Grid) -> Result<(), IndexError> {
        (self.fingerprint == fingerprint(grid, self.like.moves))
            .then_some(())
            .ok_or(IndexError::OtherMap)
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("kind", &self.kind()).field("bytes", &self.bytes()).finish()
    }
}

/// A hash of all that an index depends on.
fn fingerprint(grid: &Grid, moves: Moves) -> u64 {
    let mut hash = Xxh3::new();
    hash.update(bytemuck::cast_slice(&[grid.width(), grid.height(), moves as u16]));
    (0..grid.height().into()).for_each(|y| hash.update(bytemuck::cast_slice(grid.floor().row(y))));
    hash.update(grid.costs().map_or(&[], |costs| bytemuck::cast_slice(costs.values())));
    hash.digest()
}
