//! Ready cost tables for the terrain of a city.

use serde::{Deserialize, Serialize};
use wayfield::{CostTable, Grid, Layer};

use crate::{Terrain, World};

/// A kind of unit that moves through a city.
///
/// ```
/// use wayfield_gen::{Terrain, Traveller};
///
/// assert_eq!(Traveller::Car.costs().cost(Terrain::Park as u8), None);
/// assert!(Traveller::Walker.costs().cost(Terrain::Park as u8).is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Traveller {
    /// Keeps to pavements and paths, crosses parks and streets, and opens doors.
    Walker,
    /// Likes quiet streets and paths, and opens no doors.
    Cyclist,
    /// Keeps to carriageways, and is fastest on the largest.
    Car,
}

impl Traveller {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Walker, Self::Cyclist, Self::Car];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walker => "walker",
            Self::Cyclist => "cyclist",
            Self::Car => "car",
        }
    }

    /// What each [`Terrain`], as a class of [`World::grid_with_classes`], costs this unit.
    pub fn costs(self) -> CostTable {
        let price = |table: CostTable, terrain| table.with(terrain as u8, self.cost(terrain));
        Terrain::ALL.into_iter().try_fold(CostTable::closed(), price).expect("no cost is negative")
    }

    fn cost(self, terrain: Terrain) -> f64 {
        const CLOSED: f64 = 0.0;
        let walker_cyclist_car = match terrain {
            Terrain::Yard | Terrain::Water => [CLOSED; 3],
            Terrain::Park => [1.5, 4.0, CLOSED],
            Terrain::Path => [1.0, 1.25, CLOSED],
            Terrain::Pavement => [1.0, 3.0, CLOSED],
            Terrain::Door | Terrain::Building => [1.0, CLOSED, CLOSED],
            Terrain::Bridge => [1.0, 1.0, 1.0],
            Terrain::Residential => [2.0, 1.0, 2.5],
            Terrain::Tertiary => [3.0, 1.0, 1.75],
            Terrain::Secondary => [4.0, 1.5, 1.25],
            Terrain::Primary => [6.0, 2.0, 1.0],
        };
        walker_cyclist_car[self as usize]
    }
}

impl World {
    /// The map, with a city's terrain as its classes unless it has classes of its own.
    pub fn grid_with_classes(&self) -> Grid {
        let mut grid = self.grid.clone();
        if let Some(terrain) = self.terrain.as_ref().filter(|_| grid.classes().is_none()) {
            let classes = terrain.values().iter().map(|&terrain| terrain as u8).collect();
            Layer::from_values(terrain.width(), terrain.height(), classes)
                .and_then(|classes| grid.set_classes(classes).ok())
                .expect("the terrain is as large as the map");
        }
        grid
    }
}
