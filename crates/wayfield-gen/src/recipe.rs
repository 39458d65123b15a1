//! How a world was generated.

use serde::{Deserialize, Serialize};

/// How a world was generated: enough to generate it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The generator, as `wayfield generate` names it.
    pub generator: String,
    /// The version of Wayfield that ran it.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// Its settings. They are untyped, so that a file stays readable when a generator changes.
    pub settings: serde_json::Value,
}

impl Recipe {
    pub(crate) fn new(generator: &str, settings: &impl Serialize, seed: u64) -> Self {
        Self {
            generator: generator.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            seed,
            settings: serde_json::to_value(settings).expect("settings are numbers and names"),
        }
    }
}
