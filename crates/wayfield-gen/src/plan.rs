//! A city as lines and outlines: its street graph, buildings and land.

use serde::{Deserialize, Serialize};
use wayfield::Cell;

use crate::{Point, geometry};

/// A city as lines and outlines, measured in cells.
///
/// An outline does not repeat its first point, and runs clockwise as drawn (with `y` down).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The nodes of the street graph: where three or more streets meet, or one ends.
    pub junctions: Vec<Point>,
    /// The edges of the street graph. All are two-way.
    pub streets: Vec<Street>,
    /// The dead ends that widen to [`Street::TURNING_RADIUS`].
    pub turning_circles: Vec<Point>,
    /// The centre lines of footpaths, which are no part of the street graph.
    pub footpaths: Vec<Vec<Point>>,
    /// The buildings.
    pub buildings: Vec<Building>,
    /// The uses of the land. Where two overlap, the later one is on top.
    pub areas: Vec<Area>,
}

impl Plan {
    /// The scale that road widths and houses are designed for.
    pub const METRES_PER_CELL: f64 = 2.0;
    /// The height of one storey.
    pub const METRES_PER_STOREY: f64 = 3.2;
    /// The same in cells.
    pub const CELLS_PER_STOREY: f64 = Self::METRES_PER_STOREY / Self::METRES_PER_CELL;
    /// The width of a footpath, in cells.
    pub const FOOTPATH_WIDTH: f64 = 2.0;

    /// How many streets end at each junction.
    pub fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.junctions.len()];
        for street in &self.streets {
            degrees[street.from as usize] += 1;
            degrees[street.to as usize] += 1;
        }
        degrees
    }
}

/// A street from one junction to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Street {
    /// The junction at the first point, as an index into [`Plan::junctions`].
    pub from: u32,
    /// The junction at the last point.
    pub to: u32,
    /// Its rank.
    pub class: RoadClass,
    /// The width of the carriageway, in cells.
    pub width: f64,
    /// The width of the pavement on each side.
    pub pavement: f64,
    /// Whether it crosses the river.
    pub bridge: bool,
    /// The centre line, both junctions included.
    pub points: Vec<Point>,
}

impl Street {
    /// The radius of the turning circle at a dead end, pavement included, in cells.
    pub const TURNING_RADIUS: f64 = 5.5;

    /// The length of the centre line, in cells.
    pub fn length(&self) -> f64 {
        geometry::length(&self.points)
    }
}

/// The rank of a street, from the least, named as in OpenStreetMap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadClass {
    /// A local street.
    Residential,
    /// A street that collects the traffic of a neighbourhood.
    Tertiary,
    /// A main road.
    Secondary,
    /// An arterial across the city.
    Primary,
}

impl RoadClass {
    /// Every class, from the least.
    pub const ALL: [Self; 4] = [Self::Residential, Self::Tertiary, Self::Secondary, Self::Primary];

    /// The width of the carriageway in a city, in cells.
    pub const fn carriageway(self) -> f64 {
        [4.0, 5.5, 7.0, 9.0][self as usize]
    }

    /// The width of each pavement, in cells.
    pub const fn pavement(self) -> f64 {
        [1.5, 1.5, 2.0, 2.0][self as usize]
    }

    /// The width with both pavements.
    pub const fn width(self) -> f64 {
        self.carriageway() + 2.0 * self.pavement()
    }

    /// The value of OpenStreetMap's `highway` tag.
    pub const fn name(self) -> &'static str {
        ["residential", "tertiary", "secondary", "primary"][self as usize]
    }
}

/// A building on a street.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    /// Its footprint, which need not be convex.
    pub outline: Vec<Point>,
    /// Its height, at least 1.
    pub storeys: u8,
    /// The walkable cell in its front wall.
    pub door: Cell,
}

impl Building {
    /// Its height, in cells.
    pub fn height(&self) -> f64 {
        f64::from(self.storeys) * Plan::CELLS_PER_STOREY
    }
}

/// A piece of land with one use. It reaches to the centre lines of the streets around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// What it is used for.
    pub kind: LandUse,
    /// Its edge.
    pub outline: Vec<Point>,
}

/// What a piece of land is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LandUse {
    /// Shops and offices.
    Commercial,
    /// Sheds and works.
    Industrial,
    /// A paved square.
    Plaza,
    /// Public grass.
    Park,
    /// Public woodland.
    Wood,
    /// A river or a pond.
    Water,
}

impl LandUse {
    /// Every use, each before those that may lie on top of it.
    pub const ALL: [Self; 6] =
        [Self::Commercial, Self::Industrial, Self::Plaza, Self::Park, Self::Wood, Self::Water];

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        ["commercial", "industrial", "plaza", "park", "wood", "water"][self as usize]
    }
}
