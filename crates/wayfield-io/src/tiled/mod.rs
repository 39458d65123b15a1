//! Maps from the Tiled editor.
//!
//! Both forms of the file become one tree of [`Node`](node::Node)s, that becomes a [`Map`], and
//! [`Rules`] say which of its tiles and objects are walls or have a cost.

mod json;
mod map;
mod marks;
mod node;
mod properties;
mod rules;
mod shape;
mod survey;
mod tiles;
pub(crate) mod write;
mod xml;

use wayfield::Grid;
use wayfield_gen::World;

pub use self::marks::load_marked_cells;
use self::{
    map::{Content, Layer, Map, Object},
    rules::Rules,
    shape::Shape,
};
use crate::{
    LoadOptions,
    canvas::Canvas,
    fault::{Reading, refuse},
    input::{Input, Shelf},
};

const MAX_MEGABYTES: u64 = 256;

pub(crate) fn read(text: Input, shelf: Shelf, options: &LoadOptions) -> Reading<World> {
    let text = text.into_string(MAX_MEGABYTES)?;
    let root = node::parse(&text)?;
    let map = Map::of(&root)?;
    let rules = Rules::settle(&map, shelf, options)?;
    let canvas = Canvas::new(map.size[0], map.size[1])?;
    let mut painter = Painter { canvas, map: &map, budget: Budget::new() };
    if rules.bounds_the_floor() {
        for layer in map.layers.iter().filter(|layer| rules.is_floor(layer)) {
            painter.open(layer, &|_, _| Some(1.0))?;
        }
    } else {
        painter.canvas.open_all();
    }
    for layer in &map.layers {
        if let Some(cost_of) = rules.pricing(layer) {
            painter.paint(layer, &cost_of, Canvas::charge)?;
        }
    }
    let mut world = World::from(painter.canvas.finish()?);
    world.frame.first_cell = map.first_cell;
    Ok(world)
}

/// Bounds the work that one file can ask for, since a small one can hold many vast layers.
struct Budget(usize);

impl Budget {
    const CELLS: usize = 2 * Grid::MAX_CELLS;

    fn new() -> Self {
        Self(Self::CELLS)
    }

    fn spend(&mut self, cells: usize) -> Reading<()> {
        let Some(left) = self.0.checked_sub(cells) else {
            refuse!("the layers cover over {} cells in all", Self::CELLS);
        };
        self.0 = left;
        Ok(())
    }
}

/// The cost of a tile by its id, or of an object, if any rule gives it one.
type Pricing<'a> = dyn Fn(u32, Option<&Object>) -> Option<f64> + 'a;

struct Painter<'a> {
    map: &'a Map<'a>,
    canvas: Canvas,
    budget: Budget,
}

impl Painter<'_> {
    /// Makes floor of each cell on which something of `layer` with a cost lies.
    fn open(&mut self, layer: &Layer, cost_of: &Pricing) -> Reading<()> {
        self.paint(layer, cost_of, |canvas, cell, _| {
            canvas.set_floor(cell, true);
            Ok(())
        })
    }

    /// Calls `mark` for each cell of the map on which something of `layer` with a cost lies.
    fn paint(
        &mut self,
        layer: &Layer,
        cost_of: &Pricing,
        mark: impl Fn(&mut Canvas, [usize; 2], f64) -> Reading<()>,
    ) -> Reading<()> {
        let Self { map, canvas, budget } = self;
        // The last answer for each low byte of an id. It nearly always serves.
        let mut known = [(0, None); 256];
        let mut paint_row = |[left, y]: [i64; 2], ids: &[u32]| {
            for (x, &id) in (left..).zip(ids) {
                let known = &mut known[usize::from(id as u8)];
                if known.0 != id {
                    *known = (id, (id != 0).then(|| cost_of(id, None)).flatten());
                }
                if let Some((cost, cell)) = known.1.zip(map.cell_at([x, y])) {
                    mark(canvas, cell, cost)?;
                }
            }
            Ok(())
        };
        let painted = match &layer.content {
            Content::Tiles(chunks) => {
                chunks.iter().try_for_each(|chunk| chunk.for_each_row(budget, &mut paint_row))
            }
            Content::Objects(objects) => objects.iter().try_for_each(|object| {
                let Some(cost) = cost_of(object.tile, Some(object)) else { return Ok(()) };
                Shape::of(object.node, layer, map)?.for_each_span(
                    map.size,
                    budget,
                    |y, mut columns| columns.try_for_each(|x| mark(canvas, [x, y], cost)),
                )
            }),
        };
        painted.map_err(|fault| layer.blame(fault))
    }
}
