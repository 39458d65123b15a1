//! The combinations of a specification, in order.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Job,
    section::{Section, Settings},
    stages,
};

/// The settings whose columns come first. The rest follow by name.
const LEADING_KEYS: [&str; 8] =
    ["width", "height", "style", "noise", "queries", "bots", "ticks", "moves"];

/// The values that one key takes. Most set one setting; a size sets two.
pub(crate) type Axis = Vec<Settings>;

/// Every combination of the values in a specification.
///
/// The rows of one world are next to each other: simulation options change fastest, then routing
/// options, seeds, and the generator's options.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) sections: BTreeMap<Section, Vec<Axis>>,
    pub(crate) seeds: Vec<u64>,
    pub(crate) timings: bool,
}

impl Sweep {
    /// The number of combinations, which is at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a sweep never is")]
    pub fn len(&self) -> usize {
        self.world_count().saturating_mul(self.rows_per_world())
    }

    /// The combination at `index`, from 0.
    pub fn job(&self, index: usize) -> Option<Job> {
        let mut rest = index;
        let mut next = |count: usize| {
            let chosen = rest % count;
            rest /= count;
            chosen
        };
        let [simulate, route] = [Section::Simulate, Section::Route]
            .map(|section| self.settings(section, next(self.count(section))));
        let seed = self.seeds[next(self.seeds.len())];
        for generator in self.generators() {
            if rest < self.count(generator) {
                let world = self.settings(generator, rest)?;
                return Some(Job {
                    generator,
                    world,
                    seed,
                    route,
                    simulate,
                    timings: self.timings,
                });
            }
            rest -= self.count(generator);
        }
        None
    }

    /// All combinations, in order.
    pub fn jobs(&self) -> impl Iterator<Item = Job> + '_ {
        (0..).map_while(|index| self.job(index))
    }

    /// The names of the columns. A [`Row`](crate::Row) leaves out those that do not apply to it.
    pub fn columns(&self) -> Vec<String> {
        let mut columns: Vec<String> = ["id", "generator", "seed"].map(String::from).into();
        for &section in self.sections.keys() {
            let mut keys: Vec<String> = section.defaults().keys().cloned().collect();
            keys.sort_by_key(|key| {
                (
                    LEADING_KEYS.iter().position(|lead| lead == key).unwrap_or(usize::MAX),
                    key.clone(),
                )
            });
            columns.extend(keys.iter().map(|key| column(section, key)));
        }
        let results =
            self.sections.keys().flat_map(|&section| stages::columns(section, self.timings));
        columns.extend(results.chain(["error".into()]));
        let mut seen = BTreeSet::new();
        columns.retain(|name| seen.insert(name.clone()));
        columns
    }

    pub(crate) fn world_count(&self) -> usize {
        let counts = self.generators().map(|generator| self.count(generator));
        counts.fold(0, usize::saturating_add).saturating_mul(self.seeds.len())
    }

    pub(crate) fn rows_per_world(&self) -> usize {
        self.count(Section::Route).saturating_mul(self.count(Section::Simulate))
    }

    fn generators(&self) -> impl Iterator<Item = Section> + '_ {
        self.sections.keys().copied().filter(|section| section.is_generator())
    }

    fn count(&self, section: Section) -> usize {
        self.sections
            .get(&section)
            .into_iter()
            .flatten()
            .map(Vec::len)
            .fold(1, usize::saturating_mul)
    }

    /// Combination `index` of one section, if the specification has that section.
    fn settings(&self, section: Section, mut index: usize) -> Option<Settings> {
        let mut settings = section.defaults();
        for axis in self.sections.get(&section)?.iter().rev() {
            settings.extend(axis[index % axis.len()].clone());
            index /= axis.len();
        }
        Some(settings)
    }
}

/// The column of a setting. Generators share columns, such as `width`.
pub(crate) fn column(section: Section, key: &str) -> String {
    if section.is_generator() { key.into() } else { format!("{}_{key}", section.name()) }
}
