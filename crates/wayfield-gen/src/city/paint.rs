//! Paints a plan onto cells, opens a door in each building, and walls off what cannot be reached.

use wayfield::{Cell, Grid, GridError, Layer};

use super::land::Lot;
use crate::{Building, LandUse, Plan, Point, Surface, Terrain, World, geometry, raster::Raster};

pub struct Canvas {
    terrain: Layer<Terrain>,
    storeys: Layer<u8>,
    raster: Raster,
}

impl Canvas {
    /// The land and streets of `plan`, with no buildings yet.
    pub fn new(width: u16, height: u16, plan: &Plan) -> Self {
        let mut terrain = Layer::filled(width, height, Terrain::Yard);
        let mut raster = Raster::new(terrain.bounds());
        let cells = terrain.values_mut();
        plan.paint_ground(|surface, outline| {
            // What the surface makes of dry land, and of water.
            let (dry, wet) = match surface {
                Surface::Land(LandUse::Commercial | LandUse::Industrial) => return,
                Surface::Land(LandUse::Park | LandUse::Wood) => (Terrain::Park, Terrain::Park),
                Surface::Land(LandUse::Water) => (Terrain::Water, Terrain::Water),
                Surface::Footpath => (Terrain::Path, Terrain::Path),
                Surface::Land(LandUse::Plaza) | Surface::Pavement => {
                    (Terrain::Pavement, Terrain::Bridge)
                }
                Surface::Road(class) => (class.into(), Terrain::Bridge),
            };
            raster.fill(outline, |run| {
                for cell in &mut cells[run] {
                    *cell =
                        if matches!(*cell, Terrain::Water | Terrain::Bridge) { wet } else { dry };
                }
            });
        });
        Self { terrain, storeys: Layer::filled(width, height, 0), raster }
    }

    /// Raises the building on `lot`, unless there is no way from the street to its door.
    pub fn raise(&mut self, lot: Lot) -> Option<Building> {
        let way = self.way_in(&lot)?;
        let (&door, drive) = way.split_last()?;
        for &cell in drive {
            self.terrain[cell] = self.terrain[cell].max(Terrain::Path);
        }
        self.terrain[door] = Terrain::Door;
        let (cells, storeys) = (self.terrain.values_mut(), self.storeys.values_mut());
        self.raster.fill(&lot.outline, |run| {
            for (cell, storeys) in cells[run.clone()].iter_mut().zip(&mut storeys[run]) {
                if *cell == Terrain::Yard {
                    (*cell, *storeys) = (Terrain::Building, lot.storeys);
                }
            }
        });
        Some(Building { outline: lot.outline, storeys: lot.storeys, door })
    }

    /// Cells side by side from the street to the door, which is the first one inside the footprint.
    fn way_in(&self, lot: &Lot) -> Option<Vec<Cell>> {
        let [from, to] = lot.approach;
        let (mut cell, heading) = (Cell::new(from.x as u16, from.y as u16), to - from);
        let on_map = |cell: Cell| self.terrain.bounds().contains(cell).then(|| self.terrain[cell]);
        on_map(cell).filter(|&terrain| terrain >= Terrain::Bridge)?;
        let steps = [(heading.x.signum() as i32, 0), (0, heading.y.signum() as i32)];
        let drift = |cell: Cell| heading.cross(Point::centre_of(cell) - from).abs();
        let is_room = |cell: Cell| {
            on_map(cell) == Some(Terrain::Yard)
                && geometry::contains(&lot.outline, Point::centre_of(cell))
        };
        let mut way = Vec::new();
        for _ in 0..(heading.x.abs() + heading.y.abs()) as u32 + 1 {
            let [a, b] = steps.map(|(dx, dy)| cell.offset(dx, dy));
            cell = if drift(a) <= drift(b) { a } else { b };
            way.push(cell);
            match on_map(cell)? {
                Terrain::Building | Terrain::Water | Terrain::Door => return None,
                // The tip of a sharp corner has no room behind it.
                _ if is_room(cell)
                    && steps.iter().any(|&(dx, dy)| is_room(cell.offset(dx, dy))) =>
                {
                    return Some(way);
                }
                _ => {}
            }
        }
        None
    }

    /// The world, in which all that is walkable can be reached from the streets.
    pub fn finish(mut self, plan: Plan) -> Result<World, GridError> {
        let (width, height) = (usize::from(self.terrain.width()), self.terrain.height());
        let inner = plan
            .streets
            .first()
            .map_or(Point::default(), |street| street.points[0].towards(street.points[1], 0.5));
        let start =
            Cell::new((inner.x as u16).min(width as u16 - 1), (inner.y as u16).min(height - 1));
        let reached = reachable(&self.terrain, start);
        for (terrain, &is_reached) in self.terrain.values_mut().iter_mut().zip(&reached) {
            *terrain = if terrain.is_walkable() && !is_reached { Terrain::Yard } else { *terrain };
        }
        let mut grid = Grid::new(width, height.into())?;
        (0..height).zip(reached.chunks(width)).for_each(|(y, row)| grid.set_row(y, row));
        let (storeys, terrain) = (Some(self.storeys), Some(self.terrain));
        Ok(World { storeys, terrain, plan: Some(plan), ..World::from(grid) })
    }
}

/// The cells that straight steps lead to from `start`, found a run at a time.
fn reachable(terrain: &Layer<Terrain>, start: Cell) -> Vec<bool> {
    let (cells, width) = (terrain.values(), usize::from(terrain.width()));
    let mut reached = vec![false; cells.len()];
    let mut open = vec![terrain.index_of(start)];
    while let Some(index) = open.pop() {
        if reached[index] || !cells[index].is_walkable() {
            continue;
        }
        let row = index - index % width;
        let from =
            index - cells[row..index].iter().rev().take_while(|cell| cell.is_walkable()).count();
        let to =
            index + cells[index..row + width].iter().take_while(|cell| cell.is_walkable()).count();
        reached[from..to].fill(true);
        for first in [from.wrapping_sub(width), from + width]
            .into_iter()
            .filter(|&first| first < cells.len())
        {
            let mut was_open = false;
            for beside in first..first + to - from {
                let is_open = cells[beside].is_walkable() && !reached[beside];
                if is_open && !was_open {
                    open.push(beside);
                }
                was_open = is_open;
            }
        }
    }
    reached
}
