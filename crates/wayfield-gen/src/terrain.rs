//! What covers a cell of a city.

use serde::{Deserialize, Serialize};

use crate::RoadClass;

/// What covers a cell of a city. The numbers are stable, so files may store them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Terrain {
    /// A private garden or courtyard. Not walkable.
    Yard = 0,
    /// Part of a building. Not walkable.
    Building = 1,
    /// A river or a pond. Not walkable.
    Water = 2,
    /// Public grass or woodland.
    Park = 3,
    /// A footpath, or the way from a street to a door.
    Path = 4,
    /// The side of a street, or a paved square.
    Pavement = 5,
    /// The way into a building: one cell of its front wall.
    Door = 6,
    /// A street over water.
    Bridge = 7,
    /// The carriageway of a [`RoadClass::Residential`] street.
    Residential = 8,
    /// The carriageway of a [`RoadClass::Tertiary`] street.
    Tertiary = 9,
    /// The carriageway of a [`RoadClass::Secondary`] street.
    Secondary = 10,
    /// The carriageway of a [`RoadClass::Primary`] street.
    Primary = 11,
}

impl Terrain {
    /// Every kind, each at the index of its number.
    pub const ALL: [Self; 12] = [
        Self::Yard,
        Self::Building,
        Self::Water,
        Self::Park,
        Self::Path,
        Self::Pavement,
        Self::Door,
        Self::Bridge,
        Self::Residential,
        Self::Tertiary,
        Self::Secondary,
        Self::Primary,
    ];

    /// Whether a generated city has floor here.
    #[inline]
    pub const fn is_walkable(self) -> bool {
        !matches!(self, Self::Yard | Self::Building | Self::Water)
    }
}

impl From<RoadClass> for Terrain {
    fn from(class: RoadClass) -> Self {
        match class {
            RoadClass::Residential => Self::Residential,
            RoadClass::Tertiary => Self::Tertiary,
            RoadClass::Secondary => Self::Secondary,
            RoadClass::Primary => Self::Primary,
        }
    }
}
