//! The custom properties of tiles, layers and objects.

use std::collections::BTreeMap;

use super::{
    MAX_MEGABYTES,
    node::{self, Node},
};
use crate::{
    fault::{Reading, quoted, refuse},
    input::Shelf,
    table::number,
};

/// Names in lower case, each with its value. A member of a class is `property.member`.
#[derive(Default)]
pub(super) struct Properties(Vec<(String, String)>);

/// The properties of tiles, by global id.
pub(super) type TileProperties = BTreeMap<u32, Properties>;

impl Properties {
    /// Those that `node` lists, its class as `class`, and a tile's `collision-shape`.
    pub fn of(node: &Node) -> Self {
        let mut properties = Self::default();
        properties.add(node, "");
        // Tiles and objects call their class a type, but for layers that is their kind.
        let kind = node.get("type").filter(|_| matches!(&*node.name, "tile" | "object"));
        let class = node.get("class").or(kind).filter(|class| !class.is_empty());
        properties.0.extend(class.map(|class| ("class".into(), class.into())));
        if node.child("objectgroup").is_some_and(|shapes| shapes.child("object").is_some()) {
            properties.0.push(("collision-shape".into(), "true".into()));
        }
        properties
    }

    fn add(&mut self, node: &Node, prefix: &str) {
        const MAX_NAME_CHARACTERS: usize = 100;
        for property in node.child("properties").unwrap_or(node).all("property") {
            let name = prefix.chars().chain(property.get("name").unwrap_or_default().chars());
            let name = name.take(MAX_NAME_CHARACTERS).collect::<String>().to_lowercase();
            self.add(property, &format!("{name}."));
            if property.children.is_empty() {
                self.0.push((name, property.get("value").unwrap_or(&property.text).trim().into()));
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|property| &*property.0)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let name = name.trim().to_lowercase();
        self.0.iter().find(|property| property.0 == name).map(|property| &*property.1)
    }

    /// Whether they meet `rule`: `NAME=VALUE`, or `NAME` for any value but false and 0.
    pub fn meet(&self, rule: &str) -> bool {
        let number = |text: &str| number(text.trim().as_bytes());
        match rule.split_once('=') {
            None => self.get(rule).is_some_and(|value| number(value) != Some(0.0)),
            Some((name, wanted)) => self.get(name).is_some_and(|value| {
                let is_same_number = number(value).is_some() && number(value) == number(wanted);
                is_same_number || value.eq_ignore_ascii_case(wanted.trim())
            }),
        }
    }
}

/// The properties of the tiles of `map`. It opens external tilesets.
pub(super) fn of_tiles(map: &Node, shelf: Shelf) -> Reading<TileProperties> {
    const MAX_TILESETS: usize = 1000;
    const MAX_TILES: usize = 1_000_000;
    let mut tiles = BTreeMap::new();
    for (count, tileset) in map.all("tileset").enumerate() {
        let first_id = tileset.number("firstgid", Some(1))?;
        match tileset.get("source") {
            Some(name) => shelf.read(name, |file| {
                let text = file.into_text()?.into_string(MAX_MEGABYTES)?;
                add_tiles(&node::parse(&text)?, first_id, &mut tiles)
            })?,
            None => add_tiles(tileset, first_id, &mut tiles)?,
        }
        if count >= MAX_TILESETS || tiles.len() > MAX_TILES {
            refuse!("a map has at most {MAX_TILESETS} tilesets, which describe {MAX_TILES} tiles");
        }
    }
    Ok(tiles)
}

fn add_tiles(tileset: &Node, first_id: u32, tiles: &mut TileProperties) -> Reading<()> {
    if tileset.name != "tileset" {
        refuse!("expected a tileset, found a {}", quoted(&*tileset.name));
    }
    for tile in tileset.all("tile") {
        tiles.insert(first_id.saturating_add(tile.number("id", None)?), Properties::of(tile));
    }
    Ok(())
}
