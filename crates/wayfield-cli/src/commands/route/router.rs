//! What answers the queries: one finder, or floors and their links.

use wayfield::{Finder, Floors, Path, Query, QueryError, Scratch};
use wayfield_gen::World;
use wayfield_io::Answer;

pub enum Router {
    Flat(Box<Finder>),
    OverFloors(Floors),
}

/// The memory of a search, and of its answer.
pub type Workspace = (Scratch, Path);

impl Router {
    pub fn new(world: &World, goes_upstairs: bool) -> Result<Self, QueryError> {
        Ok(if goes_upstairs || !world.links.is_empty() {
            Self::OverFloors(world.to_floors()?)
        } else {
            Self::Flat(Finder::new(world.grid.clone()).into())
        })
    }

    pub fn ground(&self) -> &Finder {
        match self {
            Self::Flat(finder) => finder,
            Self::OverFloors(floors) => &floors.floors()[0],
        }
    }

    pub fn floors_mut(&mut self) -> &mut [Finder] {
        match self {
            Self::Flat(finder) => std::slice::from_mut(finder),
            Self::OverFloors(floors) => floors.floors_mut(),
        }
    }

    pub fn answer<'a>(
        &self,
        query: &Query,
        (scratch, path): &'a mut Workspace,
    ) -> Result<Answer<'a>, QueryError> {
        Ok(match self {
            Self::Flat(finder) => Answer::of_path(finder.find_with(scratch, query, path)?, path),
            Self::OverFloors(floors) => Answer::OverFloors(floors.query(query)?),
        })
    }
}
