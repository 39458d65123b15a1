//! Fields as tables and as heat maps.

use std::path::{Path, PathBuf};

use wayfield::{Cell, Field, Grid, Layer};
use wayfield_gen::World;

use crate::{
    Error,
    error::extension_of,
    picture::{Drawing, png, svg},
    save_table,
    table::write::Notation,
    write_atomically,
};

/// A file for the costs of a field. Its name is checked before the field is worked out.
///
/// ```
/// use wayfield::{Cell, Finder, Grid, Query};
///
/// let (folder, goal) = (tempfile::tempdir()?, Cell::new(0, 0));
/// let world = wayfield_gen::World::from(Grid::new(9, 9)?);
/// let file = wayfield_io::FieldFile::new(folder.path().join("heat.png"))?;
/// let field = Finder::new(world.grid.clone()).field(&Query::at(goal))?;
/// file.write(&field.into_costs(), &world, &[goal])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FieldFile(PathBuf);

impl FieldFile {
    /// A table, or a heat map if `path` ends in `.png` or `.svg`.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if matches!(extension_of(path).as_str(), "png" | "svg") {
            return Ok(Self(path.into()));
        }
        Self::table(path)
            .map_err(|_| Error::extension(path, ".npy, .csv, .tsv, .json, .png or .svg"))
    }

    /// A table only.
    pub fn table(path: impl AsRef<Path>) -> Result<Self, Error> {
        Notation::of(path.as_ref()).map(|_| Self(path.as_ref().into()))
    }

    /// Writes `values`. A heat map shows them on `world`, and marks the `origins`.
    pub fn write(&self, values: &Layer<f64>, world: &World, origins: &[Cell]) -> Result<(), Error> {
        let heat_map = || Drawing::heat_map(world, values, origins);
        match extension_of(&self.0).as_str() {
            "png" => write_atomically(&self.0, |out| png::write(&heat_map(), out)),
            "svg" => write_atomically(&self.0, |out| svg::write(&heat_map(), out)),
            _ => save_table(&self.0, values),
        }
    }
}

/// For each cell of `grid`, the direction of [`Field::next`]: 0 east, 1 south-east and so on
/// clockwise to 7, or -1 for none.
///
/// ```
/// let finder = wayfield::Finder::new("...".parse()?);
/// let field = finder.field(&wayfield::Query::at((1, 0)))?;
/// assert_eq!(wayfield_io::flow_table(&field, finder.grid()).values(), [0.0, -1.0, 4.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn flow_table(field: &Field, grid: &Grid) -> Layer<f64> {
    const BY_STEP: [[f64; 3]; 3] = [[5.0, 6.0, 7.0], [4.0, -1.0, 0.0], [3.0, 2.0, 1.0]];
    let mut table = Layer::filled(grid.width(), grid.height(), -1.0);
    for (cell, _) in field.cells() {
        let (dx, dy) = cell.delta_to(field.next(cell).unwrap_or(cell));
        table[cell] = BY_STEP[(dy + 1) as usize][(dx + 1) as usize];
    }
    table
}
