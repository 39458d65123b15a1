//! Writing a Tiled map: one layer, with a tile for walls and one for each cost.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use quick_xml::escape::escape;
use serde_json::json;
use wayfield::{Cell, Grid};
use wayfield_gen::World;

use crate::{canvas::distinct_costs, image::png::encode_grey, table::write::write_rows};

const TILE_PIXELS: usize = 16;
const COLUMNS: usize = 16;
const MAX_COSTS: usize = 4095;

/// Tile 0 is the wall, and the others have the costs of the map in rising order.
struct Tileset {
    costs: Vec<f64>,
}

impl Tileset {
    fn of(grid: &Grid) -> io::Result<Self> {
        let too_many = format!("a tile stands for each cost, and this map has over {MAX_COSTS}");
        Ok(Self { costs: distinct_costs(grid, MAX_COSTS).ok_or(io::Error::other(too_many))? })
    }

    fn count(&self) -> usize {
        (self.costs.len() + 1).next_multiple_of(COLUMNS)
    }

    fn image_size(&self) -> [usize; 2] {
        [COLUMNS, self.count() / COLUMNS].map(|tiles| tiles * TILE_PIXELS)
    }

    /// The name, type and value of the one property of each tile.
    fn properties(&self) -> impl Iterator<Item = (&str, &str, serde_json::Value)> {
        let costs = self.costs.iter().map(|cost| ("cost", "float", json!(cost)));
        [("wall", "bool", json!(true))].into_iter().chain(costs)
    }

    fn global_id(&self, grid: &Grid, cell: Cell) -> u32 {
        let rank = || self.costs.partition_point(|&cost| cost < grid.cost(cell));
        if grid.is_walkable(cell) { 2 + rank() as u32 } else { 1 }
    }

    fn encode(&self, grid: &Grid) -> io::Result<String> {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::new(3));
        write_rows([grid.width(), grid.height()], ["", ""], &mut packed, |row, cell| {
            row.extend(self.global_id(grid, cell).to_le_bytes());
        })?;
        Ok(STANDARD.encode(packed.finish()?))
    }
}

/// Writes the tileset's image: the wall is dark, and floor is greyer the more it costs.
pub(crate) fn write_image(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let tileset = Tileset::of(grid)?;
    let [width, height] = tileset.image_size();
    let tile_at =
        |pixel: usize| pixel / width / TILE_PIXELS * COLUMNS + pixel % width / TILE_PIXELS;
    let grey = |tile| match tile {
        0 => 48,
        _ => 245 - (130 * (tile - 1) / tileset.costs.len()).min(130) as u8,
    };
    let pixels: Vec<u8> = (0..width * height).map(tile_at).map(grey).collect();
    encode_grey([width as u16, height as u16], png::BitDepth::Eight, &pixels, out)
}

/// Writes a `.tmx` file whose tileset's image is called `image`.
pub(crate) fn write_xml(world: &World, image: &str, out: &mut dyn Write) -> io::Result<()> {
    let (tileset, [x, y]) = (Tileset::of(&world.grid)?, world.frame.first_cell);
    let size = format!(r#"width="{}" height="{}""#, world.grid.width(), world.grid.height());
    let tile = format!(r#"tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}""#);
    let (infinite, count) = (u8::from([x, y] != [0, 0]), tileset.count());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" "#)?;
    writeln!(out, r#"{size} {tile} infinite="{infinite}" nextlayerid="2" nextobjectid="1">"#)?;
    write!(out, r#" <tileset firstgid="1" name="wayfield" {tile} "#)?;
    writeln!(out, r#"tilecount="{count}" columns="{COLUMNS}">"#)?;
    let [width, height] = tileset.image_size();
    writeln!(out, r#"  <image source="{}" width="{width}" height="{height}"/>"#, escape(image))?;
    for (id, (name, kind, value)) in tileset.properties().enumerate() {
        let property = format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#);
        writeln!(out, r#"  <tile id="{id}"><properties>{property}</properties></tile>"#)?;
    }
    writeln!(out, " </tileset>\n <layer id=\"1\" name=\"cells\" {size}>")?;
    let mut data = tileset.encode(&world.grid)?;
    if infinite == 1 {
        data = format!(r#"<chunk x="{x}" y="{y}" {size}>{data}</chunk>"#);
    }
    writeln!(out, r#"  <data encoding="base64" compression="zlib">{data}</data>"#)?;
    writeln!(out, " </layer>\n</map>")
}

/// Writes a `.tmj` file whose tileset's image is called `image`.
pub(crate) fn write_json(world: &World, image: &str, out: &mut dyn Write) -> io::Result<()> {
    let (tileset, [x, y]) = (Tileset::of(&world.grid)?, world.frame.first_cell);
    let (width, height, data) =
        (world.grid.width(), world.grid.height(), tileset.encode(&world.grid)?);
    let mut layer = json!({
        "type": "tilelayer", "id": 1, "name": "cells", "visible": true, "opacity": 1,
        "x": 0, "y": 0, "width": width, "height": height,
        "encoding": "base64", "compression": "zlib",
    });
    let is_infinite = [x, y] != [0, 0];
    if is_infinite {
        layer["chunks"] = json!([{"x": x, "y": y, "width": width, "height": height, "data": data}]);
    } else {
        layer["data"] = data.into();
    }
    let tiles = tileset.properties().enumerate().map(|(id, (name, kind, value))| {
        json!({"id": id, "properties": [{"name": name, "type": kind, "value": value}]})
    });
    let [image_width, image_height] = tileset.image_size();
    let tileset = json!({
        "firstgid": 1, "name": "wayfield", "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "tilecount": tileset.count(), "columns": COLUMNS, "margin": 0, "spacing": 0,
        "image": image, "imagewidth": image_width, "imageheight": image_height,
        "tiles": tiles.collect::<Vec<_>>(),
    });
    let map = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "width": width, "height": height, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "infinite": is_infinite, "nextlayerid": 2, "nextobjectid": 1,
        "tilesets": [tileset], "layers": [layer],
    });
    writeln!(out, "{map:#}")
}
