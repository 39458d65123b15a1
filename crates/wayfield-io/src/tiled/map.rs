//! What a Tiled map holds, as far as walls and costs go.

use wayfield::Grid;

use super::{
    node::Node,
    properties::Properties,
    tiles::{Chunk, ID_BITS},
};
use crate::fault::{Fault, Reading, quoted};

pub(super) struct Map<'a> {
    pub root: &'a Node<'a>,
    pub is_isometric: bool,
    /// In pixels.
    pub tile_size: [f64; 2],
    pub first_cell: [i32; 2],
    pub size: [usize; 2],
    /// From the bottom up, without their groups.
    pub layers: Vec<Layer<'a>>,
}

pub(super) struct Layer<'a> {
    /// Its name after those of its groups, with `/` between.
    pub path: String,
    /// How far it is moved, in tiles.
    pub offset: [f64; 2],
    pub properties: Properties,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    Objects(Vec<Object<'a>>),
}

pub(super) struct Object<'a> {
    pub node: &'a Node<'a>,
    /// The id of the tile that it shows, or 0.
    pub tile: u32,
    pub properties: Properties,
}

impl<'a> Object<'a> {
    fn of(node: &'a Node<'a>) -> Reading<Self> {
        Ok(Self {
            node,
            tile: node.number("gid", Some(0))? & ID_BITS,
            properties: Properties::of(node),
        })
    }
}

impl Layer<'_> {
    /// Whether `name` is that of this layer or of a group around it, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        format!("/{}/", self.path).to_lowercase().contains(&format!("/{name}/").to_lowercase())
    }

    pub fn blame(&self, fault: Fault) -> Fault {
        fault.reworded(|problem| format!("in the layer {}, {problem}", quoted(&self.path)))
    }
}

impl<'a> Map<'a> {
    pub fn of(root: &'a Node<'a>) -> Reading<Self> {
        if root.name != "map" {
            return Err(
                root.fault(format!("expected a Tiled map, found a {}", quoted(&*root.name)))
            );
        }
        let is_isometric = match root.get("orientation").unwrap_or("orthogonal") {
            "orthogonal" => false,
            "isometric" => true,
            other => {
                let reason = "only orthogonal and isometric maps are grids of squares";
                return Err(root.fault(format!("the map is {}, and {reason}", quoted(other))));
            }
        };
        let pixels = |key| root.measure(key).map(|pixels| pixels.max(1.0));
        let tile_size = [pixels("tilewidth")?, pixels("tileheight")?];
        let mut map = Self {
            root,
            is_isometric,
            tile_size,
            first_cell: [0; 2],
            size: [0; 2],
            layers: vec![],
        };
        map.add_layers(root, "", [0.0; 2])?;
        map.measure()?;
        Ok(map)
    }

    fn add_layers(&mut self, group: &'a Node<'a>, prefix: &str, offset: [f64; 2]) -> Reading<()> {
        const MAX_PATH_BYTES: usize = 500;
        const MAX_LAYERS: usize = 10_000;
        let is_layer = |node: &&Node| matches!(&*node.name, "layer" | "objectgroup" | "group");
        for node in group.children.iter().filter(is_layer) {
            let path = format!("{prefix}{}", node.get("name").unwrap_or_default());
            if path.len() > MAX_PATH_BYTES || self.layers.len() == MAX_LAYERS {
                let limit = format!("{MAX_LAYERS} layers, with names of {MAX_PATH_BYTES} bytes");
                return Err(node.fault(format!("a map has at most {limit}")));
            }
            // On an isometric map an offset shows height, and the cells stay where they are.
            let scale = if self.is_isometric { [0.0; 2] } else { self.tile_size.map(f64::recip) };
            let moved = [node.measure("offsetx")? * scale[0], node.measure("offsety")? * scale[1]];
            let offset = [offset[0] + moved[0], offset[1] + moved[1]];
            let content = match &*node.name {
                "layer" => Content::Tiles(Chunk::all_of(node, self.root, offset)?),
                "objectgroup" => {
                    Content::Objects(node.all("object").map(Object::of).collect::<Reading<_>>()?)
                }
                _ => {
                    self.add_layers(node, &format!("{path}/"), offset)?;
                    continue;
                }
            };
            self.layers.push(Layer { path, offset, properties: Properties::of(node), content });
        }
        Ok(())
    }

    /// An infinite map is the least rectangle around the chunks of all its layers.
    fn measure(&mut self) -> Reading<()> {
        let is_infinite = self.root.is_set("infinite");
        let chunks = self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Tiles(chunks) if is_infinite => &chunks[..],
            _ => &[],
        });
        for (axis, side) in ["width", "height"].into_iter().enumerate() {
            let first = chunks.clone().map(|chunk| chunk.corner[axis]).min();
            let end =
                chunks.clone().map(|chunk| chunk.corner[axis] + chunk.size[axis] as i64).max();
            let Some((first, end)) = first.zip(end) else {
                self.size[axis] = self.root.number(side, None)?;
                continue;
            };
            let too_far =
                |_| self.root.fault(format!("a chunk starts at {first}, which is too far"));
            self.first_cell[axis] = first.try_into().map_err(too_far)?;
            self.size[axis] = (end - first).try_into().unwrap_or(usize::MAX);
        }
        Grid::check_size(self.size[0], self.size[1]).map_err(|error| self.root.fault(error))
    }

    /// The cell of the grid at Tiled's own column and row, if it is on the map.
    #[inline]
    pub fn cell_at(&self, place: [i64; 2]) -> Option<[usize; 2]> {
        let along = |axis: usize| {
            let cell = usize::try_from(place[axis] - i64::from(self.first_cell[axis])).ok();
            cell.filter(|&cell| cell < self.size[axis])
        };
        Some([along(0)?, along(1)?])
    }
}
