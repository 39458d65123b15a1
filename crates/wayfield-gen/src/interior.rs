//! The floors of a world, and the insides of a city's buildings.

use wayfield::{Cell, Floors, Grid, Link, QueryError, Spot};

use crate::{Building, Plan, Point, Terrain, World, geometry, raster::Raster};

/// What a lift costs from one storey to the next: the height, at twice the speed of walking.
const LIFT_COST: f64 = Plan::CELLS_PER_STOREY / 2.0;

impl World {
    /// Its floors and links, ready for queries, with a city's terrain as the ground's classes.
    pub fn to_floors(&self) -> Result<Floors, QueryError> {
        let mut floors = Floors::new(self.grid_with_classes());
        self.floors.iter().for_each(|floor| _ = floors.add_floor(floor.clone()));
        self.links.iter().try_for_each(|&link| floors.add_link(link))?;
        Ok(floors)
    }

    /// Opens the building of a city that stands on `cell`, and returns its storeys. Each storey
    /// becomes one open room on the floor of its number, from 0, with a lift in the middle.
    ///
    /// ```
    /// use wayfield::Query;
    ///
    /// let mut world = wayfield_gen::City { width: 256, height: 256, ..Default::default() }.generate(1)?;
    /// let buildings = &world.plan.as_ref().unwrap().buildings;
    /// let door = buildings.iter().max_by_key(|building| building.storeys).unwrap().door;
    /// let top = world.open_building(door).unwrap() - 1;
    /// let route = world.to_floors()?.query(&Query::at(door).floors(0, top.into()))?;
    /// assert_eq!(route.unwrap().stretches().len(), usize::from(top) + 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_building(&mut self, cell: Cell) -> Option<u8> {
        let stands_here =
            |building: &&Building| geometry::contains(&building.outline, Point::centre_of(cell));
        let building = self.plan.as_ref()?.buildings.iter().find(stands_here)?.clone();
        let (room, lift) = self.room_of(&building)?;
        let (width, height) = (self.grid.width().into(), self.grid.height().into());
        while self.floors.len() + 1 < building.storeys.into() {
            self.floors.push(Grid::from_fn(width, height, |_| false).ok()?);
        }
        for floor in self.floors[..usize::from(building.storeys) - 1]
            .iter_mut()
            .filter(|floor| floor.bounds() == self.grid.bounds())
        {
            for &cell in &room {
                floor.set_walkable(cell, true);
                floor.set_class(cell, Terrain::Building as u8);
            }
        }
        room.iter().for_each(|&cell| self.grid.set_walkable(cell, true));
        for floor in 1..u16::from(building.storeys) {
            let link = Link::two_way(Spot::new(lift, floor - 1), Spot::new(lift, floor), LIFT_COST);
            if !self.links.contains(&link) {
                self.links.push(link);
            }
        }
        Some(building.storeys)
    }

    /// The cells that lie inside the outer wall and are joined to the door, and one that is half way
    /// in.
    fn room_of(&self, building: &Building) -> Option<(Vec<Cell>, Cell)> {
        let (terrain, mut footprint) = (self.terrain.as_ref()?, Vec::new());
        Raster::new(self.grid.bounds())
            .fill(&building.outline, |run| footprint.extend(run.map(|node| terrain.cell_at(node))));
        footprint.retain(|&cell| matches!(terrain[cell], Terrain::Building | Terrain::Door));
        footprint.sort();
        let sides =
            |cell: Cell| [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
        let is_covered = |cell: &Cell| footprint.binary_search(cell).is_ok();
        // In a slanted wall the cells behind the door are wall too, and have to give way.
        let is_hall = |cell: Cell| {
            cell.x.abs_diff(building.door.x).max(cell.y.abs_diff(building.door.y)) <= 1
        };
        let mut unvisited: std::collections::BTreeSet<Cell> = footprint
            .iter()
            .copied()
            .filter(|&cell| is_hall(cell) || sides(cell).iter().all(is_covered))
            .collect();
        let (mut room, mut done) = (Vec::from_iter(unvisited.take(&building.door)), 0);
        while let Some(&cell) = room.get(done) {
            room.extend(sides(cell).iter().filter_map(|side| unvisited.take(side)));
            done += 1;
        }
        let lift = *room.get(room.len() / 2)?;
        Some((room, lift))
    }
}
