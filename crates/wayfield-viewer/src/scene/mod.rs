//! A world as things to draw, with no renderer in sight.

mod buildings;
mod chunk;
mod ground;
mod light;
pub(crate) mod mesh;
mod shapes;

use glam::{Vec2, Vec3, vec3};
use wayfield::{Cell, Grid, Rect};
use wayfield_gen::{Point, Terrain, World, geometry::Bounds};

pub use chunk::Chunk;
pub use light::Light;
pub use mesh::{Glide, Mark, Mesh, Paint, Prop, Vertex, centre};
pub use shapes::Shape;

use crate::Stamped;
use chunk::Site;

/// The side of a chunk, in cells.
const CHUNK: u16 = 64;

/// The ground of a world and all that stands on it.
pub struct Scene {
    /// The map before any edit, to tell painted walls from the others.
    original: Grid,
    storey: f32,
    ground: Stamped<Mesh>,
    chunks: Vec<Stamped<Chunk>>,
    /// For each chunk, the plan's buildings that it draws.
    homes: Vec<Vec<usize>>,
    /// For each chunk, the box that holds all that it draws.
    boxes: Vec<[Vec3; 2]>,
}

impl Scene {
    /// Builds the whole scene.
    pub fn new(world: &World) -> Self {
        let mut scene = Self {
            original: world.grid.clone(),
            // Without a plan, a whole building is only a few cells wide.
            storey: if world.plan.is_some() { buildings::STOREY } else { 0.4 },
            ground: ground::build(size_of(&world.grid), world).into(),
            chunks: Vec::new(),
            homes: Vec::new(),
            boxes: Vec::new(),
        };
        let last = Cell::new(world.grid.width() - 1, world.grid.height() - 1);
        scene.homes = vec![Vec::new(); scene.chunk_of(last) + 1];
        for (index, building) in world.plan.iter().flat_map(|plan| &plan.buildings).enumerate() {
            let door = Cell::new(building.door.x.min(last.x), building.door.y.min(last.y));
            let home = scene.chunk_of(door);
            scene.homes[home].push(index);
        }
        scene.chunks = (0..scene.homes.len()).map(|index| scene.build(world, index)).collect();
        scene.boxes = scene.chunks.iter().map(|chunk| box_of(chunk)).collect();
        scene
    }

    /// Rebuilds the chunks that show any of `cells`.
    pub fn repair(&mut self, world: &World, cells: &[Cell]) {
        let mut touched: Vec<usize> = cells.iter().map(|&cell| self.chunk_of(cell)).collect();
        // A building may reach out of the chunk that draws it.
        let is_built = |cell: &&Cell| {
            world.terrain.as_ref().is_some_and(|all| all[**cell] == Terrain::Building)
        };
        let built: Vec<Point> =
            cells.iter().filter(is_built).map(|&c| Point::centre_of(c)).collect();
        if let Some(plan) = world.plan.as_ref().filter(|_| !built.is_empty()) {
            let edit = Bounds::of(&built);
            let is_hit =
                |&index: &usize| Bounds::of(&plan.buildings[index].outline).is_near(&edit, 0.0);
            let reaches = |[low, high]: [Vec3; 2]| {
                let corner = |corner: Vec3| Point { x: corner.x.into(), y: corner.z.into() };
                Bounds { min: corner(low), max: corner(high) }.is_near(&edit, 1.0)
            };
            let chunks = (0..self.chunks.len()).filter(|&index| reaches(self.boxes[index]));
            touched.extend(chunks.filter(|&index| self.homes[index].iter().any(is_hit)));
        }
        touched.sort_unstable();
        touched.dedup();
        for index in touched {
            self.chunks[index] = self.build(world, index);
            // A box only grows, so that it still holds a building that was erased and may return.
            let ([low, high], old) = (box_of(&self.chunks[index]), self.boxes[index]);
            self.boxes[index] = [low.min(old[0]), high.max(old[1])];
        }
    }

    /// The width and height of the map.
    pub fn size(&self) -> Vec2 {
        size_of(&self.original)
    }

    /// The height of a storey, in cells.
    pub fn storey(&self) -> f32 {
        self.storey
    }

    /// Level triangles, each painted over those before it.
    pub fn ground(&self) -> &Stamped<Mesh> {
        &self.ground
    }

    /// The chunks, row by row.
    pub fn chunks(&self) -> &[Stamped<Chunk>] {
        &self.chunks
    }

    /// For each chunk, the least and greatest corner of a box that holds all of it.
    pub fn boxes(&self) -> &[[Vec3; 2]] {
        &self.boxes
    }

    /// The slab that the world stands on.
    pub fn slab(&self) -> Prop {
        let (size, thickness) = (self.size(), self.size().max_element() * 0.018);
        Prop {
            at: vec3(size.x / 2.0, -thickness * 1.01, size.y / 2.0),
            size: vec3(size.x, thickness, size.y),
            paint: Paint::plain(0x6b6560),
        }
    }

    pub(crate) fn was_floor(&self, cell: Cell) -> bool {
        self.original.is_walkable(cell)
    }

    fn chunk_of(&self, cell: Cell) -> usize {
        usize::from(cell.y / CHUNK) * self.columns() + usize::from(cell.x / CHUNK)
    }

    fn columns(&self) -> usize {
        self.original.width().div_ceil(CHUNK).into()
    }

    fn build(&self, world: &World, index: usize) -> Stamped<Chunk> {
        let [x, y] = [index % self.columns(), index / self.columns()].map(|n| n as u16 * CHUNK);
        let (width, height) = (world.grid.width() - x, world.grid.height() - y);
        let rect = Rect::new(x, y, width.min(CHUNK), height.min(CHUNK));
        let all = world.plan.as_ref().map_or(&[][..], |plan| &plan.buildings);
        let buildings = self.homes[index].iter().map(|&building| &all[building]);
        Site { world, original: &self.original, storey: self.storey }.chunk(rect, buildings).into()
    }
}

fn size_of(grid: &Grid) -> Vec2 {
    Vec2::new(grid.width().into(), grid.height().into())
}

fn box_of(chunk: &Chunk) -> [Vec3; 2] {
    let corners = |prop: &Prop| {
        let half = prop.size * vec3(0.5, 0.0, 0.5);
        [prop.at - half, prop.at + prop.size - half]
    };
    let props = chunk.blocks.iter().chain(&chunk.trees).flat_map(corners);
    let origin = vec3(chunk.rect.x.into(), 0.0, chunk.rect.y.into());
    let points = chunk.mesh.vertices.iter().map(|vertex| vertex.position).chain(props);
    points.fold([origin; 2], |[low, high], point| [low.min(point), high.max(point)])
}
