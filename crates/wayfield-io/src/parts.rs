//! What a world has besides its walls, and so what a format may drop.

use std::fmt;

use wayfield_gen::World;

use crate::table::write::has_digit_costs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// Costs that are all whole numbers from 1 to 9.
    DigitCosts,
    OtherCosts,
    Classes,
    Floors,
    Links,
    Heights,
    Terrain,
    Streets,
    Location,
    Offset,
    Scale,
    Recipe,
    /// In a city, after it was made. Any map holds these as its cells, but a view may not.
    AddedWalls,
    OpenedCells,
}

/// What a format keeps of a world.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    /// A map that can be read back.
    WallsAnd(&'static [Part]),
    /// A picture or a model, which is no copy of the world but should not show it wrongly.
    ViewWithout(&'static [Part]),
}

impl Part {
    /// All that a map may hold besides its walls.
    pub const ALL: [Self; 12] = [
        Self::DigitCosts,
        Self::OtherCosts,
        Self::Classes,
        Self::Floors,
        Self::Links,
        Self::Heights,
        Self::Terrain,
        Self::Streets,
        Self::Location,
        Self::Offset,
        Self::Scale,
        Self::Recipe,
    ];

    fn is_in(self, world: &World) -> bool {
        // Every field is named, so that one added to a world is not dropped in silence.
        let World { grid, floors, links, storeys, terrain, plan, location, frame, recipe } = world;
        match self {
            Self::DigitCosts => grid.costs().is_some() && has_digit_costs(grid),
            Self::OtherCosts => !has_digit_costs(grid),
            Self::Classes => grid.classes().is_some(),
            Self::Floors => !floors.is_empty(),
            Self::Links => !links.is_empty(),
            Self::Heights => storeys.is_some(),
            Self::Terrain => terrain.is_some(),
            Self::Streets => plan.is_some(),
            Self::Location => location.is_some(),
            Self::Offset => frame.first_cell != [0, 0],
            Self::Scale => frame.metric.is_some(),
            Self::Recipe => recipe.is_some(),
            Self::AddedWalls => world.edited_cells().any(|cell| !grid.is_walkable(cell)),
            Self::OpenedCells => world.edited_cells().any(|cell| grid.is_walkable(cell)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::DigitCosts | Self::OtherCosts => "costs",
            Self::Classes => "classes",
            Self::Floors => "upper floors",
            Self::Links => "links",
            Self::Heights => "heights",
            Self::Terrain => "terrain",
            Self::Streets => "streets and buildings",
            Self::Location => "place on the Earth",
            Self::Offset => "offset of the coordinates",
            Self::Scale => "origin and scale",
            Self::Recipe => "generator's settings",
            Self::AddedWalls => "walls added to the city",
            Self::OpenedCells => "cells opened in the city",
        }
    }
}

/// The parts of a world that a file just written does not hold. It prints as a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dropped(Vec<Part>);

impl Dropped {
    pub(crate) fn of(world: &World, holds: Holds) -> Self {
        let mut parts = match holds {
            Holds::WallsAnd(held) => Part::ALL.into_iter().filter(|p| !held.contains(p)).collect(),
            Holds::ViewWithout(parts) => parts.to_vec(),
        };
        parts.retain(|part| part.is_in(world));
        Self(parts)
    }

    /// Whether nothing was dropped. A picture or a model drops only the edits that it cannot show.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|part| part.name()).collect::<Vec<_>>().join(", "))
    }
}
