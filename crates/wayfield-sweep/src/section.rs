//! The tables of a specification. Their keys are the serde fields of the settings types, so an
//! option that a generator or the simulation gains can be swept at once.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use wayfield_gen::{Blocks, City, Paths};

use crate::stages::{Routing, Walk};

/// Settings by name.
pub type Settings = serde_json::Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Blocks,
    Paths,
    City,
    Route,
    Simulate,
}

impl Section {
    pub const ALL: [Self; 5] = [Self::Blocks, Self::Paths, Self::City, Self::Route, Self::Simulate];

    pub fn name(self) -> &'static str {
        ["blocks", "paths", "city", "route", "simulate"][self as usize]
    }

    pub fn is_generator(self) -> bool {
        self < Self::Route
    }

    pub fn defaults(self) -> Settings {
        let mut defaults = match self {
            Self::Blocks => fields(&Blocks::default()),
            Self::Paths => fields(&Paths::default()),
            Self::City => fields(&City::default()),
            Self::Route => fields(&Routing::default()),
            Self::Simulate => fields(&Walk::default()),
        };
        // One seed serves the whole row.
        defaults.remove("seed");
        defaults
    }

    /// Checks the types of `changes`, and spells each as its settings type does.
    pub fn check(self, changes: &Settings) -> serde_json::Result<Settings> {
        let mut settings = self.defaults();
        settings.extend(changes.clone());
        let mut checked = match self {
            Self::Blocks => fields(&typed::<Blocks>(&settings)?),
            Self::Paths => fields(&typed::<Paths>(&settings)?),
            Self::City => fields(&typed::<City>(&settings)?),
            Self::Route => fields(&typed::<Routing>(&settings)?),
            Self::Simulate => fields(&typed::<Walk>(&settings)?),
        };
        checked.retain(|key, _| changes.contains_key(key));
        Ok(checked)
    }
}

pub fn fields(settings: &impl Serialize) -> Settings {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("settings are structs of plain values"),
    }
}

pub fn typed<T: DeserializeOwned>(settings: &Settings) -> serde_json::Result<T> {
    T::deserialize(settings)
}
