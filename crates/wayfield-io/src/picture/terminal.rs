//! A small map as text.

use std::fmt::Write;

use wayfield::{Cell, Layer};
use wayfield_gen::World;

use super::{
    Overlay,
    color::Color,
    terrain::{color_of, height_at},
};

/// The most columns and rows that are drawn.
const MAX_SIDE: u16 = 80;

/// How a map is drawn as text.
///
/// ```
/// let world = wayfield_gen::World::from("..# ...".parse::<wayfield::Grid>()?);
/// let text = wayfield_io::Terminal::Plain.draw(&world, &Default::default());
/// assert_eq!(text.as_deref(), Some("..#\n...\n"));
/// # Ok::<(), wayfield::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    /// A character a cell: `.` floor, `#` wall, `B` building, `*` path, `S` start, `G` goal.
    Plain,
    /// Coloured half blocks, two rows a line, so that cells are square.
    Color,
}

type Tile = (char, Color);

impl Terminal {
    /// The lines of the drawing, or `None` if a side of the map is over 80 cells.
    pub fn draw(self, world: &World, overlay: &Overlay) -> Option<String> {
        let (width, height) = (world.grid.width(), world.grid.height());
        if width.max(height) > MAX_SIDE {
            return None;
        }
        let tiles = tiles(world, overlay);
        let rows: Vec<&[Tile]> = tiles.values().chunks(width.into()).collect();
        Some(match self {
            Self::Plain => {
                rows.iter().flat_map(|row| row.iter().map(|tile| tile.0).chain(['\n'])).collect()
            }
            Self::Color => rows.chunks(2).map(half_blocks).collect(),
        })
    }
}

fn tiles(world: &World, overlay: &Overlay) -> Layer<Tile> {
    let mut tiles = Layer::filled(world.grid.width(), world.grid.height(), ('.', Color::FLOOR));
    for cell in world.grid.bounds().cells() {
        if let Some(storeys) = height_at(world, cell) {
            tiles[cell] = (if storeys == 0 { '#' } else { 'B' }, color_of(Some(storeys)));
        }
    }
    let mut mark = |cell: Cell, tile| {
        if tiles.bounds().contains(cell) {
            tiles[cell] = tile;
        }
    };
    for route in &overlay.routes {
        for leg in route.waypoints.windows(2) {
            let (dx, dy) = leg[0].delta_to(leg[1]);
            let steps = dx.abs().max(dy.abs());
            for step in 1..=steps {
                let part = |whole| (f64::from(whole) * f64::from(step) / f64::from(steps)).round();
                mark(leg[0].offset(part(dx) as i32, part(dy) as i32), ('*', Color::ROUTE));
            }
        }
        mark(route.start, ('S', Color::START));
        mark(route.goal, ('G', Color::GOAL));
    }
    tiles
}

/// One line of text for one or two rows: the upper is the ink, the lower the paper.
fn half_blocks(rows: &[&[Tile]]) -> String {
    let mut line = String::new();
    for x in 0..rows[0].len() {
        for (row, ground) in rows.iter().zip([38, 48]) {
            let [red, green, blue, _] = row[x].1.0;
            let _ = write!(line, "\x1b[{ground};2;{red};{green};{blue}m");
        }
        line.push('▀');
    }
    line + "\x1b[0m\n"
}
