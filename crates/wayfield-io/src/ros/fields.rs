//! The top-level fields of a YAML file. Aliases are not followed, so nothing can inflate.

use std::collections::BTreeMap;

use yaml_rust2::{Event, parser::Parser};

use crate::fault::{Fault, Reading, quoted, refuse};

struct Field {
    line: usize,
    /// The one value, or all those of a list.
    values: Vec<String>,
}

pub(super) struct Fields(BTreeMap<String, Field>);

impl Fields {
    pub fn parse(text: &str) -> Reading<Self> {
        let (mut parser, mut fields) = (Parser::new_from_str(text), BTreeMap::new());
        let (mut depth, mut open) = (0, None::<(String, Field)>);
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                Fault::at(error.marker().line(), format!("this is not YAML: {}", error.info()))
            })?;
            match (event, &mut open) {
                (Event::StreamEnd | Event::DocumentEnd, _) => return Ok(Self(fields)),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                (Event::Scalar(value, ..), Some((_, field))) => field.values.push(value),
                (Event::Scalar(key, ..), None) if depth == 1 => {
                    open = Some((key, Field { line: place.line(), values: Vec::new() }));
                    continue;
                }
                _ => {}
            }
            if let Some((key, field)) = open.take_if(|_| depth <= 1) {
                if fields.contains_key(&key) {
                    return Err(Fault::at(field.line, format!("{} is given twice", quoted(key))));
                }
                fields.insert(key, field);
            }
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// What `parse` makes of the values of `key`, which must be as `expected` says.
    pub fn get<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&'a [String]) -> Option<T>,
    ) -> Reading<T> {
        let Some(Field { line, values }) = self.0.get(key) else {
            refuse!("a ROS map needs the field {key}, with {expected}");
        };
        parse(values).ok_or_else(|| {
            Fault::at(*line, format!("{key} must be {expected}, not {}", quoted(values.join(", "))))
        })
    }

    /// As [`get`](Self::get), for a field with one value.
    pub fn one<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Reading<T> {
        self.get(key, expected, |values| if let [value] = values { parse(value) } else { None })
    }
}
