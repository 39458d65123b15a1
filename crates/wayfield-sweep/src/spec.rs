//! Reads a specification from TOML, or from the same tables as JSON values.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path, str::FromStr};

use serde_json::{Value, json};

use crate::{
    Sweep, SweepError,
    section::{Section, Settings},
    sweep::Axis,
};

/// The most rows in one sweep.
const MOST_ROWS: u64 = 10_000_000;
const MOST_MEGABYTES: u64 = 16;

impl Sweep {
    /// Reads a TOML file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SweepError> {
        let path = path.as_ref();
        let (limit, mut text) = (MOST_MEGABYTES << 20, String::new());
        let read = File::open(path).and_then(|file| file.take(limit).read_to_string(&mut text));
        if read.map_err(|cause| SweepError::io(path, cause))? as u64 == limit {
            let problem = format!("a specification is at most {MOST_MEGABYTES} MB long");
            return Err(SweepError::Spec(format!("{}: {problem}", path.display())));
        }
        text.parse().map_err(|error| SweepError::Spec(format!("{}: {error}", path.display())))
    }

    /// Reads the tables of a specification from an object such as `{"city": {"style": ["grid"]}}`.
    pub fn from_value(spec: &Value) -> Result<Self, SweepError> {
        read(spec).map_err(SweepError::Spec)
    }
}

impl FromStr for Sweep {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let spec = toml::from_str(text)
            .map_err(|error| SweepError::Spec(error.to_string().trim_end().into()))?;
        Self::from_value(&spec)
    }
}

fn read(spec: &Value) -> Result<Sweep, String> {
    let known =
        Section::ALL.map(Section::name).into_iter().chain(["seeds", "timings"]).map(String::from);
    let entries = entries(spec, &known.collect::<Vec<_>>(), "the top of the file")?;
    let mut sections = BTreeMap::new();
    for section in Section::ALL {
        if let Some(table) = entries.get(section.name()) {
            sections.insert(section, axes(section, table)?);
        }
    }
    if !sections.keys().any(|section| section.is_generator()) {
        return Err("there is no world to sweep: add a [city], [paths] or [blocks] table".into());
    }
    let seeds = entries.get("seeds").map_or(Ok(vec![1]), |value| seeds(value))?;
    let timings = entries.get("timings").map_or(Some(false), |value| value.as_bool());
    let sweep = Sweep { sections, seeds, timings: timings.ok_or("timings must be true or false")? };
    if sweep.len() as u64 > MOST_ROWS {
        return Err(format!(
            "these lists make more than {MOST_ROWS} combinations, which is the limit"
        ));
    }
    Ok(sweep)
}

/// The entries of a table under their `known` names. Keys may be spelt as command-line options.
fn entries<'a>(
    table: &'a Value,
    known: &[String],
    place: &str,
) -> Result<BTreeMap<String, &'a Value>, String> {
    let mut entries = BTreeMap::new();
    for (spelling, value) in table.as_object().ok_or(format!("{place} must be a table of keys"))? {
        let key = spelling.to_lowercase().replace('-', "_");
        if !known.contains(&key) {
            return Err(unknown_key(spelling, &key, known, place));
        }
        if entries.insert(key, value).is_some() {
            return Err(format!("`{spelling}` is given twice in {place}"));
        }
    }
    Ok(entries)
}

fn unknown_key(spelling: &str, key: &str, known: &[String], place: &str) -> String {
    let likeness = |name: &&String| strsim::jaro(key, name);
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|name| likeness(name) > 0.78);
    let hint = match nearest {
        _ if key.starts_with("seed") => " (write `seeds` above the first table)".into(),
        Some(name) => format!(" (did you mean `{name}`?)"),
        None => String::new(),
    };
    format!("unknown key `{spelling}` in {place}{hint}; the keys are {}", known.join(", "))
}

fn axes(section: Section, table: &Value) -> Result<Vec<Axis>, String> {
    let place = format!("[{}]", section.name());
    let mut known: Vec<String> = section.defaults().keys().cloned().collect();
    known.extend(section.is_generator().then(|| "size".into()));
    let entries = entries(table, &known, &place)?;
    if entries.contains_key("size")
        && (entries.contains_key("width") || entries.contains_key("height"))
    {
        return Err(format!("{place} gives both `size` and `width` or `height`; keep one"));
    }
    let axis = |(key, values): (&String, &&Value)| {
        let choice = |value| {
            choice(section, key, value)
                .map_err(|problem| format!("`{key}` in {place} cannot be {value}: {problem}"))
        };
        let choices = listed(values).iter().map(choice).collect::<Result<Vec<_>, _>>()?;
        distinct(choices, |choice| json!(choice).to_string())
            .ok_or(format!("`{key}` in {place} lists no values"))
    };
    entries.iter().map(axis).collect()
}

/// The settings that one value of `key` stands for.
fn choice(section: Section, key: &str, value: &Value) -> Result<Settings, String> {
    let check = |changes: Value| {
        section.check(&crate::section::fields(&changes)).map_err(|error| error.to_string())
    };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
    if key == "size" && section.is_generator() {
        let (width, height) = wayfield_io::parse_size(&text)?;
        return check(json!({"width": width, "height": height}));
    }
    // People write `"Grid"` for `"grid"`, `"8"` for `8` and `true` for `"on"`. TOML has no null.
    let other = match text.as_str() {
        "none" => Value::Null,
        "true" => "on".into(),
        "false" => "off".into(),
        _ => text.replace('-', "_").into(),
    };
    let respelt = [text.parse().unwrap_or(text.into()), other].into_iter();
    check(json!({key: value})).or_else(|error| {
        respelt.map(|value| check(json!({key: value}))).find_map(Result::ok).ok_or(error)
    })
}

fn seeds(value: &Value) -> Result<Vec<u64>, String> {
    const FORMS: &str = "seeds must be a whole number, a list of them, or { from = 1, to = 10 }";
    let seeds = match (value["from"].as_u64(), value["to"].as_u64()) {
        (Some(from), Some(to)) if value.as_object().is_some_and(|range| range.len() == 2) => {
            (from..=to).take(MOST_ROWS as usize + 1).collect()
        }
        _ => listed(value).iter().map(Value::as_u64).collect::<Option<_>>().ok_or(FORMS)?,
    };
    distinct(seeds, |&seed| seed).ok_or("seeds lists no values".into())
}

/// A single value is a list of one.
fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// `values` without repeats, or `None` if there are none.
fn distinct<T, K: Ord>(mut values: Vec<T>, key: impl Fn(&T) -> K) -> Option<Vec<T>> {
    let mut seen = std::collections::BTreeSet::new();
    values.retain(|value| seen.insert(key(value)));
    (!values.is_empty()).then_some(values)
}
