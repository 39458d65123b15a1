//! An index of either kind, tied to the map that it was built for.

use std::{fmt, sync::Arc};

use xxhash_rust::xxh3::Xxh3;

use super::{Cancelled, Hubs, IndexError, Progress, file::Contents, hubs::Tables};
use crate::{Finder, Grid, Moves, Query, landmarks::Landmarks};

/// What a finder chose to build, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKind {
    /// Hub labels, which answer with no search.
    Hubs,
    /// Landmarks, which guide the live search: for maps with costs or with very many corners.
    Landmarks,
    /// The live search answers as before: nothing fitted in the memory limit, or nothing is faster.
    None,
}

impl fmt::Display for IndexKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hubs => "hubs",
            Self::Landmarks => "landmarks",
            Self::None => "none",
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Hubs(Arc<Hubs>),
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
        if unit.live.is_wide_open(grid, moves) {
            return Ok(with_body(Body::None));
        }
        if grid.costs().is_none()
            && let Some(hubs) = Hubs::build(grid, moves, most_bytes, progress)?
        {
            return Ok(with_body(Body::Hubs(Arc::new(hubs))));
        }
        unit.warm_up(moves);
        let lanes = Landmarks::lanes_within(grid, most_bytes.saturating_sub(unit.live.bytes()));
        if lanes == 0 {
            return Ok(with_body(Body::None));
        }
        let landmarks = Landmarks::new(unit, moves, lanes, &|share| progress.report(share).is_ok());
        Ok(with_body(Body::Landmarks(Arc::new(landmarks.ok_or(Cancelled)?))))
    }

    /// Which kind it is.
    pub fn kind(&self) -> IndexKind {
        match self.body {
            Body::Hubs(_) => IndexKind::Hubs,
            Body::Landmarks(_) => IndexKind::Landmarks,
            Body::None => IndexKind::None,
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        match &self.body {
            Body::Hubs(hubs) => hubs.bytes(),
            Body::Landmarks(landmarks) => landmarks.bytes(),
            Body::None => 0,
        }
    }

    /// The index as [`Finder::load_index`] reads it. Only this release of Wayfield does.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sections = match &self.body {
            Body::Hubs(hubs) => hubs.tables().sections(),
            Body::Landmarks(landmarks) => vec![
                bytemuck::bytes_of(&landmarks.tick),
                bytemuck::cast_slice(&landmarks.distances),
            ],
            Body::None => Vec::new(),
        };
        Contents { fingerprint: self.fingerprint, kind: self.kind() as u64, sections }.to_bytes()
    }

    /// `grid` is the map as the unit of `like` finds it.
    pub(super) fn from_bytes(bytes: &[u8], grid: &Grid, like: &Query) -> Result<Self, IndexError> {
        let Contents { fingerprint, kind, sections } = Contents::from_bytes(bytes)?;
        let empty = Self { like: like.clone(), fingerprint, body: Body::None };
        empty.check_map(grid)?;
        let body = match sections[..] {
            [] => Body::None,
            [tick, distances] if kind == IndexKind::Landmarks as u64 => {
                let tick =
                    bytemuck::try_pod_read_unaligned(tick).map_err(|_| IndexError::Damaged)?;
                let lanes = Landmarks::lanes_within(grid, distances.len());
                let distances = bytemuck::pod_collect_to_vec(distances);
                Body::Landmarks(Arc::new(Landmarks { moves: like.moves, lanes, tick, distances }))
            }
            _ => {
                let tables = Tables::from_sections(&sections).ok_or(IndexError::Damaged)?;
                Body::Hubs(Arc::new(Hubs::with_tables(grid, like.moves, tables)))
            }
        };
        Ok(Self { body, ..empty })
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
