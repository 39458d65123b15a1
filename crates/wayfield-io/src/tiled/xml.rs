//! The XML form: `.tmx` maps and `.tsx` tilesets.

use std::{borrow::Cow, fmt::Display};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::node::{Node, Progress};
use crate::fault::{Fault, Reading};

pub(super) fn parse(text: &str) -> Reading<Node<'_>> {
    let (mut reader, mut progress) = (Reader::from_str(text), Progress::new(text));
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Node> = Vec::new();
    loop {
        let line = progress.line_at(reader.buffer_position() as usize);
        match reader.read_event().map_err(|error| not_xml(line, error))? {
            Event::Start(tag) => open.push(element(&tag, line)?),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(node), Some(parent)) => progress.count(adopt(parent, node), open.len())?,
                (root, _) => return root.ok_or_else(|| not_xml(line, "it starts with an end tag")),
            },
            Event::Text(text) => append(&mut open, text.into_inner()),
            Event::CData(text) => append(&mut open, text.into_inner()),
            Event::Eof => {
                let within = open.last().map_or("?xml", |node| &node.name);
                return Err(Fault::at(line, format!("the file ends within <{within}>")));
            }
            _ => {}
        }
        progress.count(0, open.len())?;
    }
}

fn not_xml(line: usize, error: impl Display) -> Fault {
    Fault::at(line, format!("this is not valid XML: {error}"))
}

fn element<'a>(tag: &BytesStart, line: usize) -> Reading<Node<'a>> {
    const MAX_ATTRIBUTES: usize = 100;
    let mut node = Node::new(tag.local_name().as_ref().to_owned(), line);
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| not_xml(line, error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        node.set(attribute.key.as_ref(), &value.map_err(|error| not_xml(line, error))?);
        if node.attributes.len() > MAX_ATTRIBUTES {
            return Err(node.fault(format!("an element has over {MAX_ATTRIBUTES} attributes")));
        }
    }
    Ok(node)
}

fn append<'a>(open: &mut [Node<'a>], text: Cow<'a, str>) {
    match open.last_mut() {
        _ if text.trim().is_empty() => {}
        Some(node) if node.text.is_empty() => node.text = text,
        Some(node) => node.text.to_mut().push_str(&text),
        None => {}
    }
}

/// Gives the number of items that this adds to the tree.
fn adopt<'a>(parent: &mut Node<'a>, mut node: Node<'a>) -> usize {
    // The oldest encoding has an element a tile, which is kept as the text of the CSV encoding.
    if node.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
        parent.text.to_mut().extend([node.get("gid").unwrap_or("0"), ","]);
        return 0;
    }
    let items = 1 + node.attributes.len();
    node.children.shrink_to_fit();
    parent.children.push(node);
    items
}
