//! One square of the scene: all that stands on it, and what the ground shader needs to know.

use glam::vec3;
use wayfield::{Cell, Grid, Rect};
use wayfield_gen::{Building, Terrain, World};

use super::{
    buildings,
    mesh::{Finish, Mesh, Paint, Prop, centre, luck},
};
use crate::camera::on_ground;

const WALL: Paint = Paint::plain(0xe6e0d4);
const NEW_WALL: Paint = Paint::plain(0xf2643f);
const LEAVES: [u32; 6] = [0x5c9e4c, 0x4c8c4a, 0x74ad50, 0x3f7f4c, 0x8fb850, 0x62a35c];

/// A square of the scene, which is rebuilt as a whole when an edit touches it.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    /// Its cells.
    pub rect: Rect,
    /// The buildings whose doors are in it.
    pub mesh: Mesh,
    /// Walls, and the buildings that have no outline or have been cut into.
    pub blocks: Vec<Prop>,
    /// The trees.
    pub trees: Vec<Prop>,
    /// For each cell, row by row: whether something stands on it, how dear it is (128 for a cost
    /// of 1), and whether it is floor that the ground does not show.
    pub texels: Vec<[u8; 4]>,
}

/// What stands on a cell that no outline covers.
#[derive(Clone, Copy, PartialEq)]
struct Column {
    height: f32,
    paint: Paint,
}

/// A world as the scene reads it.
pub(super) struct Site<'a> {
    pub world: &'a World,
    /// The map before any edit.
    pub original: &'a Grid,
    pub storey: f32,
}

impl Site<'_> {
    pub fn chunk<'b>(&self, rect: Rect, buildings: impl Iterator<Item = &'b Building>) -> Chunk {
        let (mut mesh, mut blocks) = (Mesh::default(), Vec::new());
        merge(rect, |cell| self.column(cell), &mut blocks);
        for building in buildings {
            let is_built = |cell: &Cell| self.terrain(*cell) == Some(Terrain::Building);
            let cells = || buildings::cells_in(&building.outline).filter(is_built);
            if cells().any(|cell| self.world.grid.is_walkable(cell)) {
                let height = f32::from(building.storeys) * self.storey;
                let paint = buildings::facade(building.storeys, luck(building.door));
                let standing = cells().filter(|&cell| !self.world.grid.is_walkable(cell));
                blocks.extend(standing.map(|cell| Column { height, paint }.over(cell.into())));
            } else {
                buildings::raise(building, &mut mesh, &mut blocks);
            }
        }
        let trees = rect.cells().filter_map(|cell| self.tree(cell)).collect();
        let texels = rect.cells().map(|cell| self.texel(cell)).collect();
        Chunk { rect, mesh, blocks, trees, texels }
    }

    /// What the plan shows at `cell`.
    fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.world.plan.as_ref().filter(|_| self.original.bounds().contains(cell))?;
        Some(match &self.world.terrain {
            Some(terrain) => terrain[cell],
            None if self.original.is_walkable(cell) => Terrain::Path,
            None => Terrain::Yard,
        })
    }

    fn column(&self, cell: Cell) -> Option<Column> {
        let terrain = self.terrain(cell);
        if self.world.grid.is_walkable(cell) || terrain.is_some_and(|kind| !kind.is_walkable()) {
            return None;
        }
        if terrain.is_some() || self.original.is_walkable(cell) {
            return Some(Column { height: self.wall_height() + 0.8, paint: NEW_WALL });
        }
        Some(match self.world.storeys.as_ref().map_or(0, |storeys| storeys[cell]) {
            0 => Column { height: self.wall_height(), paint: WALL },
            storeys => Column {
                height: f32::from(storeys) * self.storey,
                paint: buildings::facade(storeys, storeys.into()),
            },
        })
    }

    /// A large map with no heights of its own would look flat with walls one cell high.
    fn wall_height(&self) -> f32 {
        let side = f32::from(self.original.width().max(self.original.height()));
        if self.world.storeys.is_some() { 1.0 } else { (side / 128.0).clamp(1.0, 4.0) }
    }

    fn tree(&self, cell: Cell) -> Option<Prop> {
        let (terrain, luck) = (self.terrain(cell)?, luck(cell));
        let one_in = match terrain {
            Terrain::Park => 42,
            Terrain::Yard if self.world.terrain.is_some() => 40,
            Terrain::Yard => 110,
            _ => return None,
        };
        let is_as_planned = self.world.grid.is_walkable(cell) == terrain.is_walkable();
        let has_room = || {
            let around = [(-2, 0), (2, 0), (0, -2), (0, 2)].map(|(dx, dy)| cell.offset(dx, dy));
            around.iter().all(|&near| {
                matches!(
                    self.terrain(near),
                    Some(Terrain::Park | Terrain::Yard | Terrain::Pavement)
                )
            })
        };
        (luck.is_multiple_of(one_in) && is_as_planned && has_room()).then(|| {
            let width = 2.1 + (luck >> 16 & 15) as f32 * 0.11;
            let size = vec3(width, width * (1.15 + (luck >> 24 & 3) as f32 * 0.1), width);
            let paint = Paint::new(LEAVES[(luck >> 32) as usize % LEAVES.len()], Finish::Plain);
            Prop { at: on_ground(centre(cell)), size, paint }
        })
    }

    fn texel(&self, cell: Cell) -> [u8; 4] {
        let (is_floor, terrain) = (self.world.grid.is_walkable(cell), self.terrain(cell));
        let stands = !is_floor && !matches!(terrain, Some(Terrain::Yard | Terrain::Water));
        let is_drawn = |kind: Terrain| kind.is_walkable() && self.world.terrain.is_some();
        let is_bare = is_floor && terrain.is_some_and(|kind| !is_drawn(kind));
        let cost = if is_floor { self.world.grid.cost(cell) as f32 } else { 1.0 };
        let dearness = if cost == 1.0 { 128 } else { (128.0 + 32.0 * cost.log2()) as u8 };
        [255 * u8::from(stands), dearness, 255 * u8::from(is_bare), 0]
    }
}

impl Column {
    fn over(self, rect: Rect) -> Prop {
        let size = vec3(rect.width.into(), self.height, rect.height.into());
        let at = vec3(f32::from(rect.x) + size.x / 2.0, 0.0, f32::from(rect.y) + size.z / 2.0);
        Prop { at, size, paint: self.paint }
    }
}

/// Covers the columns of `rect` with few blocks: each is as wide, and then as deep, as it can be.
fn merge(rect: Rect, column: impl Fn(Cell) -> Option<Column>, blocks: &mut Vec<Prop>) {
    let mut columns: Vec<Option<Column>> = rect.cells().map(column).collect();
    let stride = usize::from(rect.width);
    for (first, cell) in rect.cells().enumerate() {
        let Some(column) = columns[first] else { continue };
        let matches = |other: &Option<Column>| *other == Some(column);
        let row = &columns[first..first - first % stride + stride];
        let width = row.iter().take_while(|other| matches(other)).count();
        let mut depth = 0;
        for row in columns[first..].chunks_mut(stride) {
            if !row[..width].iter().all(matches) {
                break;
            }
            row[..width].fill(None);
            depth += 1;
        }
        blocks.push(column.over(Rect::new(cell.x, cell.y, width as u16, depth)));
    }
}
