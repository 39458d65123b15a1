//! The JSON form, turned into the elements that the XML form has.

use std::{borrow::Cow, fmt};

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::node::{Node, Progress};
use crate::fault::{Fault, Reading, refuse};

/// The members that are lists of elements, each with the element's name.
const LISTS: [(&str, &str); 8] = [
    ("layers", "layer"),
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("chunks", "chunk"),
    ("objects", "object"),
    ("properties", "property"),
    ("polygon", "polygon"),
    ("polyline", "polyline"),
];

pub(super) fn parse(text: &str) -> Reading<Node<'_>> {
    let root: &RawValue = serde_json::from_str(text)?;
    let mut builder = Builder { text, progress: Progress::new(text) };
    let mut root = builder.element("map", root.get(), 0)?;
    let has_layers = root.get("orientation").is_some() || root.child("layer").is_some();
    if !has_layers && (root.get("type") == Some("tileset") || root.get("tilewidth").is_some()) {
        root.name = "tileset".into();
    } else if !has_layers {
        refuse!("this JSON is neither a Tiled map nor an array of rows, such as [[0, 1], [1, 0]]");
    }
    Ok(root)
}

struct Builder<'a> {
    text: &'a str,
    progress: Progress<'a>,
}

impl<'a> Builder<'a> {
    fn element(&mut self, name: &'static str, json: &'a str, depth: usize) -> Reading<Node<'a>> {
        let offset = json.as_ptr().addr() - self.text.as_ptr().addr();
        let mut node = Node::new(name, self.progress.line_at(offset));
        self.progress.count(1, depth)?;
        for_each_item(json, &mut |key, value| self.member(&mut node, &key, value, depth + 1))
            .map_err(|fault| fault.on_line(node.line))?;
        Ok(reshaped(node))
    }

    fn member(
        &mut self,
        node: &mut Node<'a>,
        key: &str,
        value: &'a str,
        depth: usize,
    ) -> Reading<()> {
        self.progress.count(1, depth)?;
        let list = LISTS.iter().find(|known| known.0 == key).map(|known| known.1);
        match (key, value.as_bytes()[0], list) {
            ("data", b'[', _) => node.text = value[1..value.len() - 1].into(),
            ("data", b'"', _) => node.text = string(value)?,
            ("ellipse" | "point", b't', _) => {
                node.children.push(Node::new(key.to_owned(), node.line))
            }
            ("objectgroup", b'{', _) => {
                node.children.push(self.element("objectgroup", value, depth)?)
            }
            // The members of a class are a plain object.
            ("value" | "properties", b'{', _) => for_each_item(value, &mut |name, value| {
                let mut property = Node::new("property", node.line);
                property.set("name", &name);
                self.member(&mut property, "value", value, depth + 1)?;
                node.children.push(property);
                Ok(())
            })?,
            (_, b'[', Some(name)) => for_each_item(value, &mut |_, item| {
                node.children.push(self.element(name, item, depth)?);
                Ok(())
            })?,
            (_, b'[' | b'{' | b'n', _) => {}
            (_, b'"', _) => node.set(key, &string(value)?),
            _ => node.set(key, value),
        }
        Ok(())
    }
}

/// Gives a node the name and the children that it has in XML.
fn reshaped(mut node: Node) -> Node {
    match (&*node.name, node.get("type")) {
        ("layer", Some(kind @ ("group" | "objectgroup" | "imagelayer"))) => {
            node.name = kind.to_owned().into()
        }
        ("layer", _) => {
            let mut data = Node::new("data", node.line);
            for key in ["encoding", "compression"] {
                node.get(key).inspect(|value| data.set(key, value));
            }
            data.text = std::mem::take(&mut node.text);
            data.children = node.children.extract_if(.., |child| child.name == "chunk").collect();
            node.children.push(data);
        }
        ("object", _) => {
            let is_corner = |child: &mut Node| child.name.starts_with("poly");
            let corners: Vec<_> = node.children.extract_if(.., is_corner).collect();
            if let Some(first) = corners.first() {
                let pair =
                    |corner: &Node| ["x", "y"].map(|key| corner.get(key).unwrap_or("0")).join(",");
                let mut shape = Node::new(first.name.clone(), node.line);
                shape.set("points", &corners.iter().map(pair).collect::<Vec<_>>().join(" "));
                node.children.push(shape);
            }
        }
        _ => {}
    }
    node.children.shrink_to_fit();
    node
}

fn string(json: &str) -> Reading<Cow<'_, str>> {
    if json.contains('\\') {
        return Ok(serde_json::from_str::<String>(json)?.into());
    }
    Ok(json[1..json.len() - 1].into())
}

type Visit<'v, 'a> = dyn FnMut(String, &'a str) -> Reading<()> + 'v;

/// Visits the key and the text of each member of an object, or the text of each item of an array.
fn for_each_item<'a>(json: &'a str, visit: &mut Visit<'_, 'a>) -> Reading<()> {
    let items = serde_json::Deserializer::from_str(json).deserialize_any(Items(visit));
    items.unwrap_or_else(|_| Err(Fault::new("expected an object, as Tiled writes")))
}

struct Items<'v, 'w, 'a>(&'v mut Visit<'w, 'a>);

impl<'a> Visitor<'a> for Items<'_, '_, 'a> {
    type Value = Reading<()>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some((key, value)) = members.next_entry::<String, &RawValue>()? {
            outcome = outcome.and_then(|()| self.0(key, value.get()));
        }
        Ok(outcome)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some(item) = items.next_element::<&RawValue>()? {
            outcome = outcome.and_then(|()| self.0(String::new(), item.get()));
        }
        Ok(outcome)
    }
}
