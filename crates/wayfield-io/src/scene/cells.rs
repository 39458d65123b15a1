//! The parts of a scene that have a value for each cell.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};
use wayfield::{Grid, Layer};

use crate::{
    canvas::{distinct_costs, layer_of, pack_row, set_packed_row},
    fault::{Fault, Reading},
    memory::reserve,
};

/// What the header says of one grid.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Floor {
    width: usize,
    height: usize,
    costs: Option<Costs>,
    classes: bool,
}

/// How costs are stored.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Costs {
    /// A byte a cell, which is an index into this list.
    Palette(Vec<f64>),
    /// Eight bytes a cell.
    Floats,
}

impl Floor {
    pub fn of(grid: &Grid) -> Self {
        let costs =
            grid.costs().map(|_| distinct_costs(grid, 256).map_or(Costs::Floats, Costs::Palette));
        let (width, height) = (grid.width().into(), grid.height().into());
        Self { width, height, costs, classes: grid.classes().is_some() }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn write(&self, grid: &Grid, out: &mut impl Write) -> io::Result<()> {
        (0..grid.height()).try_for_each(|y| out.write_all(&pack_row(grid, y)))?;
        match self.costs.as_ref().zip(grid.costs()) {
            Some((Costs::Palette(palette), costs)) => {
                let index = |cost| [palette.partition_point(|&known| known < cost) as u8];
                write_layer(costs, index, out)?;
            }
            Some((Costs::Floats, costs)) => write_layer(costs, f64::to_le_bytes, out)?,
            None => {}
        }
        grid.classes().map_or(Ok(()), |classes| out.write_all(classes.values()))
    }

    pub fn read(&self, stream: &mut impl Read) -> Reading<Grid> {
        let (mut grid, mut bits) =
            (Grid::new(self.width, self.height)?, vec![0; self.width.div_ceil(8)]);
        for y in 0..grid.height() {
            let place = |cause| Fault::reading(format_args!("row {y} of the walls"), cause);
            stream.read_exact(&mut bits).map_err(place)?;
            set_packed_row(&mut grid, y, &bits);
        }
        match &self.costs {
            Some(Costs::Palette(palette)) => {
                let all: [f64; 256] =
                    std::array::from_fn(|i| palette.get(i).copied().unwrap_or(1.0));
                let cost = |[index]: [u8; 1]| all[usize::from(index)];
                grid.set_costs(read_layer("the costs", &grid, palette.len(), cost, stream)?)?;
            }
            Some(Costs::Floats) => {
                grid.set_costs(read_layer("the costs", &grid, 256, f64::from_le_bytes, stream)?)?
            }
            None => {}
        }
        if self.classes {
            grid.set_classes(read_layer("the classes", &grid, 256, |[class]| class, stream)?)?;
        }
        Ok(grid)
    }
}

pub(super) fn write_layer<T: Copy, const SIZE: usize>(
    layer: &Layer<T>,
    encode: impl Fn(T) -> [u8; SIZE],
    out: &mut impl Write,
) -> io::Result<()> {
    layer.values().chunks(1 << 12).try_for_each(|values| {
        out.write_all(values.iter().copied().map(&encode).collect::<Vec<_>>().as_flattened())
    })
}

/// Reads `what` for each cell of `grid`, from bytes that are all below `bound`.
pub(super) fn read_layer<T, const SIZE: usize>(
    what: &str,
    grid: &Grid,
    bound: usize,
    decode: impl Fn([u8; SIZE]) -> T,
    stream: &mut impl Read,
) -> Reading<Layer<T>> {
    let (mut values, mut row) = (Vec::new(), vec![[0; SIZE]; grid.width().into()]);
    reserve(&mut values, grid.cell_count())?;
    for y in 0..grid.height() {
        let place = |cause| Fault::reading(format_args!("row {y} of {what}"), cause);
        stream.read_exact(row.as_flattened_mut()).map_err(place)?;
        if bound < 256 && usize::from(row.as_flattened().iter().copied().fold(0, u8::max)) >= bound
        {
            return Err(place(io::Error::other("a value is unknown")));
        }
        values.extend(row.iter().copied().map(&decode));
    }
    Ok(layer_of(grid, values))
}
