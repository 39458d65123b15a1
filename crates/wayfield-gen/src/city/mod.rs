//! Cities: a network of streets, then buildings and parks in each block, then the cells.

mod curve;
mod land;
mod network;
mod paint;
mod river;
mod site;

use serde::{Deserialize, Serialize};
use wayfield::Grid;

use crate::{Area, GenError, LandUse, Recipe, World, error::check_range};
use network::Network;
use paint::Canvas;
use site::Site;

/// The settings of a city. A cell is [about two metres](crate::Plan::METRES_PER_CELL).
///
/// Every walkable cell can be reached from every other, even four-way, and every building has a
/// door that leads to a street.
///
/// ```
/// use wayfield_gen::{City, Style};
///
/// let city = City { width: 400, height: 300, style: Style::Organic, ..City::default() };
/// let world = city.generate(7)?;
/// let plan = world.plan.expect("a city has a plan");
/// assert!(plan.buildings.iter().all(|building| world.grid.is_walkable(building.door)));
/// # Ok::<(), wayfield_gen::GenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct City {
    /// The number of columns: at least [`smallest_side`](Self::smallest_side).
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The pattern of the streets.
    pub style: Style,
    /// The usual distance from one street to the next, from 24 to 200 cells.
    pub block_size: u16,
    /// How much is built, from 0 (scattered, with empty lots) to 1 (downtown everywhere).
    pub density: f64,
    /// The most storeys of any building, at least 1. Only towers downtown come near it.
    pub storeys: u8,
    /// About what share of the land is set aside for parks, from 0 to 0.5.
    pub parks: f64,
    /// Whether a river crosses the city. It needs a map that is eight blocks wide and high.
    pub river: bool,
}

/// The pattern of a city's streets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Straight streets at right angles, as in Manhattan.
    Grid,
    /// Crooked streets and closed blocks, as in Paris or Rome.
    Organic,
    /// Winding streets, dead ends and detached houses, as in Charlotte.
    Suburb,
    /// An old town, gridded quarters around it, and suburbs beyond.
    #[default]
    Mixed,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Grid, Self::Organic, Self::Suburb, Self::Mixed];

    /// Its name on the command line and in files.
    pub const fn name(self) -> &'static str {
        ["grid", "organic", "suburb", "mixed"][self as usize]
    }
}

impl Default for City {
    fn default() -> Self {
        Self {
            width: 1024,
            height: 1024,
            style: Style::Mixed,
            block_size: 42,
            density: 0.5,
            storeys: 60,
            parks: 0.07,
            river: true,
        }
    }
}

impl City {
    /// The least width and height: three blocks.
    pub fn smallest_side(&self) -> usize {
        3 * usize::from(self.block_size)
    }

    /// Makes the city of `seed`, in time proportional to its cells.
    pub fn generate(&self, seed: u64) -> Result<World, GenError> {
        self.check()?;
        let site = Site::new(self, seed);
        let network = Network::new(&site);
        let blocks = land::develop(&site, &network);

        let (mut plan, mut lots) = (network.plan, Vec::new());
        for block in blocks {
            plan.areas.extend(block.areas);
            plan.footpaths.extend(block.footpaths);
            plan.turning_circles.extend(block.turning_circles);
            lots.push(block.lots);
        }
        if let Some(river) = &site.river {
            plan.areas.push(Area { kind: LandUse::Water, outline: river.water() });
            plan.footpaths.extend(river.towpaths());
        }

        let mut canvas = Canvas::new(self.width as u16, self.height as u16, &plan);
        plan.buildings = lots.into_iter().flatten().filter_map(|lot| canvas.raise(lot)).collect();
        Ok(World { recipe: Some(Recipe::new("city", self, seed)), ..canvas.finish(plan)? })
    }

    fn check(&self) -> Result<(), GenError> {
        Grid::check_size(self.width, self.height)?;
        check_range("the block size", self.block_size.into(), 24.0..=200.0)?;
        check_range("the density", self.density, 0.0..=1.0)?;
        check_range("the number of storeys", self.storeys.into(), 1.0..=255.0)?;
        check_range("the share of parks", self.parks, 0.0..=0.5)?;
        let (width, height, least) = (self.width, self.height, self.smallest_side());
        if width.min(height) < least {
            return Err(GenError::TooSmallForCity { width, height, least });
        }
        Ok(())
    }
}
