//! A world in three dimensions, as plain triangles for glTF or any renderer.
//!
//! ```
//! use wayfield_gen::City;
//! use wayfield_io::model::Model;
//!
//! let world = City { width: 200, height: 200, ..City::default() }.generate(1)?;
//! let model = Model::of(&world);
//! assert!(model.parts.iter().any(|part| part.name == "residential"));
//! # Ok::<(), wayfield_gen::GenError>(())
//! ```

pub(crate) mod gltf;
mod mesh;

pub use mesh::{Mesh, triangulate};
use wayfield::{Cell, Rect};
use wayfield_gen::{LandUse, Plan, Point, Surface, World};

use crate::colors;

/// The step, in cells, between flat layers that cover each other, so that they do not flicker.
const LAYER: f32 = 0.03;
/// The height of a wall that is no building, in cells.
const WALL_HEIGHT: f32 = 1.0;

/// A world in three dimensions, measured in cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// From the ground up. None is empty.
    pub parts: Vec<Part>,
}

/// All that has one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Such as `ground`, `water`, `primary` or `buildings`. Several parts may share it.
    pub name: &'static str,
    /// In sRGB, as `0xRRGGBB`.
    pub color: u32,
    /// Its triangles.
    pub mesh: Mesh,
}

impl Model {
    /// The model of the world's plan and the walls added to it or, if it has none, of its cells.
    pub fn of(world: &World) -> Self {
        let mut model = Self::default();
        model.mesh("ground", colors::GROUND).add_surface(&corners(world.grid.bounds()), 0.0);
        match &world.plan {
            Some(plan) => {
                model.add_plan(plan);
                for cell in world.edited_cells().filter(|&cell| !world.grid.is_walkable(cell)) {
                    model.mesh("walls", colors::WALL).add_prism(&corners(cell.into()), WALL_HEIGHT);
                }
            }
            None => model.add_cells(world),
        }
        model.parts.retain(|part| !part.mesh.triangles.is_empty());
        model
    }

    fn mesh(&mut self, name: &'static str, color: u32) -> &mut Mesh {
        let found = self.parts.iter().position(|part| (part.name, part.color) == (name, color));
        let index = found.unwrap_or_else(|| {
            self.parts.push(Part { name, color, mesh: Mesh::default() });
            self.parts.len() - 1
        });
        &mut self.parts[index].mesh
    }

    fn add_plan(&mut self, plan: &Plan) {
        plan.paint_ground(|surface, outline| {
            let (name, color, layer) = match surface {
                Surface::Land(kind @ LandUse::Water) => (kind.name(), colors::land(kind), 3),
                Surface::Land(kind @ LandUse::Wood) => (kind.name(), colors::land(kind), 2),
                Surface::Land(kind) => (kind.name(), colors::land(kind), 1),
                Surface::Footpath => ("footpaths", colors::FOOTPATH, 4),
                Surface::Pavement => ("pavements", colors::PAVEMENT, 5),
                Surface::Road(class) => (class.name(), colors::asphalt(class), 6 + class as u8),
            };
            self.mesh(name, color).add_surface(outline, f32::from(layer) * LAYER);
        });
        for building in &plan.buildings {
            self.mesh("buildings", colors::roof(building.storeys))
                .add_prism(&building.outline, building.height() as f32);
        }
    }

    /// A box for each run of blocked cells of one height.
    fn add_cells(&mut self, world: &World) {
        let storeys_at = |cell: Cell| {
            (!world.grid.is_walkable(cell))
                .then(|| world.storeys.as_ref().map_or(0, |layer| layer[cell]))
        };
        for y in 0..world.grid.height() {
            let row: Vec<Cell> = Rect::new(0, y, world.grid.width(), 1).cells().collect();
            for run in row.chunk_by(|&a, &b| storeys_at(a) == storeys_at(b)) {
                let outline = corners(Rect::new(run[0].x, y, run.len() as u16, 1));
                match storeys_at(run[0]) {
                    None => {}
                    Some(0) => self.mesh("walls", colors::WALL).add_prism(&outline, WALL_HEIGHT),
                    Some(storeys) => {
                        let height = f64::from(storeys) * Plan::CELLS_PER_STOREY;
                        self.mesh("buildings", colors::roof(storeys))
                            .add_prism(&outline, height as f32);
                    }
                }
            }
        }
    }
}

pub(crate) fn corners(rect: Rect) -> [Point; 4] {
    crate::picture::corners(rect).map(|[x, y]| Point::new(x.into(), y.into()))
}
