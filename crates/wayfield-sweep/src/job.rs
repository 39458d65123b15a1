//! One combination, and the row that it gives.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wayfield_gen::{World, random::scramble};

use crate::{
    section::{Section, Settings, fields, typed},
    stages::{self, Failure, Routing, Walk},
    sweep::column,
};

/// One combination, with every setting spelt out. It can be run anywhere, to the same row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub(crate) generator: Section,
    pub(crate) world: Settings,
    pub(crate) seed: u64,
    pub(crate) route: Option<Settings>,
    pub(crate) simulate: Option<Settings>,
    pub(crate) timings: bool,
}

/// The settings and results of one job, by column. A job that failed has an `error`.
pub type Row = serde_json::Map<String, Value>;

/// The last world made, and how long it took, for the next job that needs the same one.
#[derive(Default)]
pub(crate) struct LastWorld(Option<(Value, World, f64)>);

impl Job {
    /// A short name that depends on all the settings and on the version of Wayfield.
    pub fn id(&self) -> String {
        // Sorted by hand, as other crates can make serde's maps keep the order of insertion.
        let mut facts: Vec<String> =
            self.settings().iter().map(|(key, value)| format!("{key}={value};")).collect();
        facts.sort_unstable();
        let text = facts.concat() + env!("CARGO_PKG_VERSION");
        // The letter keeps spreadsheets from reading it as a number.
        format!("r{:016x}", text.bytes().fold(0, |hash, byte| scramble(hash ^ u64::from(byte))))
    }

    /// Generates the world alone, or says why it cannot be made.
    pub fn world(&self) -> Result<World, Failure> {
        stages::generate(self.generator, &self.world, self.seed)
    }

    /// Generates, routes and simulates. The row keeps the results from before any failure.
    pub fn run(&self) -> Row {
        self.run_after(&mut LastWorld::default())
    }

    pub(crate) fn run_after(&self, last: &mut LastWorld) -> Row {
        let mut row = self.settings();
        row.insert("id".into(), self.id().into());
        let outcome = catch_unwind(AssertUnwindSafe(|| self.measure(last, &mut row)));
        if let Err(error) =
            outcome.unwrap_or_else(|_| Err("a fault in Wayfield stopped this row".into()))
        {
            // A row is one line, so that an unfinished one is easy to tell.
            row.insert("error".into(), error.to_string().replace(['\r', '\n'], " ").into());
        }
        row.retain(|name, value| !value.is_null() && (self.timings || !stages::is_timing(name)));
        row
    }

    fn settings(&self) -> Row {
        let mut row = Row::from_iter([
            ("generator".into(), json!(self.generator)),
            ("seed".into(), self.seed.into()),
        ]);
        let sections = [
            (self.generator, Some(&self.world)),
            (Section::Route, self.route.as_ref()),
            (Section::Simulate, self.simulate.as_ref()),
        ];
        for (section, settings) in sections {
            row.extend(
                settings
                    .into_iter()
                    .flatten()
                    .map(|(key, value)| (column(section, key), value.clone())),
            );
        }
        row
    }

    fn measure(&self, last: &mut LastWorld, row: &mut Row) -> Result<(), Failure> {
        let recipe = json!([self.generator, self.world, self.seed]);
        let (_, world, generate_ms) = match last.0.take().filter(|(made, ..)| *made == recipe) {
            Some(same) => last.0.insert(same),
            None => {
                let (world, ms) = stages::timed(|| self.world());
                last.0.insert((recipe, world?, ms))
            }
        };
        row.extend(stages::describe(world, *generate_ms));
        if let Some(settings) = &self.route {
            row.extend(fields(&typed::<Routing>(settings)?.run(world, self.seed)?));
        }
        if let Some(settings) = &self.simulate {
            row.extend(fields(&typed::<Walk>(settings)?.run(world, self.seed)?));
        }
        Ok(())
    }
}
