//! The places that a level marks, such as where units spawn.

use std::{collections::BTreeSet, path::Path};

use wayfield::Cell;

use super::{
    Budget, MAX_MEGABYTES, Painter,
    map::{Content, Layer, Map, Object},
    node,
};
use crate::{
    Error,
    canvas::Canvas,
    fault::{Reading, listed, quoted, refuse},
    input::Input,
};

/// The cells of a Tiled map that the layers and objects called `name` cover, row by row. They count
/// from (0, 0), as those of the map's grid do. It is an error if there are none.
///
/// ```
/// let level = tempfile::NamedTempFile::new()?;
/// std::fs::write(&level, r#"<map width="9" height="9" tilewidth="16" tileheight="16">
///   <objectgroup name="Places"><object name="exit" x="40" y="70"/></objectgroup>
/// </map>"#)?;
/// assert_eq!(wayfield_io::load_marked_cells(&level, "exit")?, [(2, 4).into()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_marked_cells(path: impl AsRef<Path>, name: &str) -> Result<Vec<Cell>, Error> {
    let path = path.as_ref();
    let text = Input::open(path).and_then(Input::into_text);
    read(text.map_err(|cause| Error::io(path, cause))?, name).map_err(|fault| fault.in_file(path))
}

fn read(text: Input, name: &str) -> Reading<Vec<Cell>> {
    let text = text.into_string(MAX_MEGABYTES)?;
    let root = node::parse(&text)?;
    let map = Map::of(&root)?;
    let canvas = Canvas::new(map.size[0], map.size[1])?;
    let mut painter = Painter { canvas, map: &map, budget: Budget::new() };
    let wanted = name.to_lowercase();
    let is_named = |object: &Object| name_of(object).is_some_and(|is| is.to_lowercase() == wanted);
    for layer in &map.layers {
        if layer.is_called(name) {
            painter.open(layer, &|_, _| Some(1.0))?;
        } else if !objects_of(layer).is_empty() {
            painter.open(layer, &|_, object| object.is_some_and(is_named).then_some(1.0))?;
        }
    }
    let marked = painter.canvas.finish()?;
    let cells = Vec::from_iter(marked.bounds().cells().filter(|&cell| marked.is_walkable(cell)));
    if cells.is_empty() {
        let layers = listed(map.layers.iter().map(|layer| quoted(&layer.path)));
        let objects =
            BTreeSet::from_iter(map.layers.iter().flat_map(objects_of).filter_map(name_of));
        let (name, objects) = (quoted(name), listed(objects.into_iter().map(quoted)));
        refuse!("nothing called {name} lies on the map. Layers: {layers}. Objects: {objects}");
    }
    Ok(cells)
}

fn objects_of<'a>(layer: &'a Layer) -> &'a [Object<'a>] {
    match &layer.content {
        Content::Objects(objects) => objects,
        Content::Tiles(_) => &[],
    }
}

fn name_of<'a>(object: &'a Object) -> Option<&'a str> {
    object.node.get("name").filter(|name| !name.is_empty())
}
