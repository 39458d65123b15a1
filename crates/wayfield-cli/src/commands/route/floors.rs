//! Floors and links beyond those of the map's file.

use std::path::PathBuf;

use anyhow::ensure;
use wayfield::Link;
use wayfield_gen::World;
use wayfield_io::{Coordinates, LoadOptions};

use super::place::Passage;

#[derive(clap::Args)]
#[command(next_help_heading = "Floors and links")]
pub struct FloorArgs {
    /// A map of the same size for the next floor up; MAP is floor 0; may repeat
    #[arg(long = "floor", value_name = "MAP")]
    pub floors: Vec<PathBuf>,
    /// Stairs, a lift or a portal, such as 3,4:3,4,1:2.5 from floor 0 to 1; may repeat
    #[arg(long = "link", value_name = "FROM:TO:COST", allow_hyphen_values = true)]
    links: Vec<Passage>,
    /// As --link, with no way back
    #[arg(long, value_name = "FROM:TO:COST", allow_hyphen_values = true)]
    one_way: Vec<Passage>,
}

impl FloorArgs {
    pub fn add_to(
        &self,
        world: &mut World,
        read: &LoadOptions,
        coordinates: &Coordinates,
    ) -> anyhow::Result<()> {
        for path in &self.floors {
            let (floor, ground) = (wayfield_io::load(path, read)?.grid, world.grid.bounds());
            ensure!(
                floor.bounds() == ground,
                "{}: a floor must be {}x{} like the map, not {}x{}",
                path.display(),
                ground.width,
                ground.height,
                floor.width(),
                floor.height()
            );
            world.floors.push(floor);
        }
        for (passages, two_way) in [(&self.links, true), (&self.one_way, false)] {
            for &Passage { from, to, cost } in passages {
                let [from, to] = [from, to].map(|end| {
                    let grid = end
                        .floor
                        .checked_sub(1)
                        .map_or(Some(&world.grid), |floor| world.floors.get(usize::from(floor)));
                    grid.map(|grid| coordinates.floor("end of a link", end.position, grid))
                        .transpose()?;
                    end.spot("end of a link", coordinates)
                });
                world.links.push(Link {
                    from: from?,
                    to: to?,
                    cost: coordinates.length_in_cells(cost),
                    two_way,
                });
            }
        }
        Ok(())
    }
}
