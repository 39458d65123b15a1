//! A Tiled file as a tree of elements, in the shape that its XML form has.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use super::{json, xml};
use crate::fault::{Fault, Reading, quoted, refuse};

#[derive(Default)]
pub(super) struct Node<'a> {
    pub name: Cow<'a, str>,
    pub line: usize,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
}

pub(super) fn parse(text: &str) -> Reading<Node<'_>> {
    let start = text.trim_start();
    match start.as_bytes() {
        [b'<', ..] => xml::parse(text),
        [b'{', ..] => json::parse(text),
        _ => refuse!("expected Tiled's XML or JSON, found {}", quoted(start)),
    }
}

impl<'a> Node<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, line: usize) -> Self {
        Self { name: name.into(), line, ..Self::default() }
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.attributes.push((key.into(), value.into()));
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| **name == *key).map(|(_, value)| &**value)
    }

    pub fn is_set(&self, key: &str) -> bool {
        matches!(self.get(key), Some("1" | "true"))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The number in the attribute `key`. With no `default`, it must be there.
    pub fn number<T: FromStr>(&self, key: &str, default: Option<T>) -> Reading<T> {
        let name = &self.name;
        match self.get(key) {
            Some(text) => text.trim().parse().map_err(|_| {
                self.fault(format!("the {key} of the {name} cannot be {}", quoted(text)))
            }),
            None => default.ok_or_else(|| self.fault(format!("the {name} has no {key}"))),
        }
    }

    /// A distance in pixels or an angle, which is 0 unless stated.
    pub fn measure(&self, key: &str) -> Reading<f64> {
        let value: f64 = self.number(key, Some(0.0))?;
        let refusal = || self.fault(format!("the {key} of the {} cannot be {value}", self.name));
        (value.abs() <= 1e12).then_some(value).ok_or_else(refusal)
    }

    pub fn fault(&self, problem: impl Display) -> Fault {
        Fault::at(self.line, problem)
    }
}

/// Counts the lines and the size of a tree as a parser moves through its text.
pub(super) struct Progress<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
    items: usize,
}

impl<'a> Progress<'a> {
    const MAX_DEPTH: usize = 64;
    const MAX_ITEMS: usize = 1_000_000;

    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1, items: 0 }
    }

    /// Moves on to the byte at `offset`, and gives its line.
    pub fn line_at(&mut self, offset: usize) -> usize {
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset += passed.len();
        self.line
    }

    /// Counts elements or attributes at `depth`.
    pub fn count(&mut self, items: usize, depth: usize) -> Reading<()> {
        self.items += items;
        if depth <= Self::MAX_DEPTH && self.items <= Self::MAX_ITEMS {
            return Ok(());
        }
        let limit =
            format!("{} elements and attributes, {} deep", Self::MAX_ITEMS, Self::MAX_DEPTH);
        Err(Fault::at(self.line, format!("a Tiled file has at most {limit}")))
    }
}
