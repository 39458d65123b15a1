//! All the names in a map: to check the options by, and to offer when there are none.

use std::collections::BTreeSet;

use super::{
    Budget,
    map::{Content, Layer, Map},
    properties::{Properties, TileProperties},
};
use crate::{
    LoadOptions,
    fault::{Reading, listed, quoted, refuse},
};

/// With no option, a map must have just one layer or property of these names.
const WALL_NAMES: [&str; 12] = [
    "wall",
    "walls",
    "collision",
    "collisions",
    "collides",
    "collidable",
    "obstacle",
    "obstacles",
    "blocked",
    "blocking",
    "solid",
    "impassable",
];
const OTHER_WALL_RULES: [&str; 2] = ["walkable=false", "passable=false"];

pub(super) struct Survey<'a> {
    pub map: &'a Map<'a>,
    pub tiles: &'a TileProperties,
}

impl Survey<'_> {
    fn all_properties(&self) -> impl Iterator<Item = &Properties> {
        let of_layers = self.map.layers.iter().flat_map(|layer| {
            let objects =
                if let Content::Objects(objects) = &layer.content { &objects[..] } else { &[] };
            objects.iter().map(|object| &object.properties).chain([&layer.properties])
        });
        self.tiles.values().chain(of_layers)
    }

    fn property_names(&self) -> BTreeSet<&str> {
        self.all_properties().flat_map(Properties::names).collect()
    }

    fn has_layer(&self, name: &str) -> bool {
        self.map.layers.iter().any(|layer| layer.is_called(name))
    }

    pub fn check_names(&self, options: &LoadOptions) -> Reading<()> {
        let layers = [&options.layers, &options.wall_layers, &options.floor_layers];
        let priced = options.cost_layers.iter().map(|priced| &priced.0);
        if let Some(name) =
            layers.into_iter().flatten().chain(priced).find(|name| !self.has_layer(name))
        {
            let known = listed(self.map.layers.iter().map(|layer| quoted(&layer.path)));
            refuse!("no layer is called {}; the layers are {known}", quoted(name));
        }
        for rule in options.wall_properties.iter().chain(&options.cost_property) {
            let name = rule.split('=').next().unwrap_or(rule);
            if self.all_properties().all(|properties| properties.get(name).is_none()) {
                let known = listed(self.property_names().iter().map(quoted));
                refuse!("nothing has the property {}; the properties are {known}", quoted(name));
            }
        }
        Ok(())
    }

    /// Refuses a value of the property `name` that is no cost.
    pub fn check_costs(&self, name: &str) -> Reading<()> {
        let is_bad = |value: &&str| !value.parse().is_ok_and(|cost: f64| cost >= 0.0);
        let bad_value = |properties: &Properties| properties.get(name).filter(is_bad).map(quoted);
        let of_tile = |(id, properties)| Some((format!("the tile {id}"), bad_value(properties)?));
        let of_other =
            || Some(("a layer or an object".into(), self.all_properties().find_map(bad_value)?));
        if let Some((owner, value)) = self.tiles.iter().find_map(of_tile).or_else(of_other) {
            refuse!("the {name} of {owner} is {value}, but a cost is above 0, or 0 for a wall");
        }
        Ok(())
    }

    /// Adds the rule for walls that the map's names make plain, or asks for one.
    pub fn choose_walls(&self, options: &mut LoadOptions) -> Reading<()> {
        let layers = WALL_NAMES.into_iter().filter(|name| self.has_layer(name));
        options.wall_layers = layers.map(String::from).collect();
        let is_met = |rule: &&str| self.all_properties().any(|properties| properties.meet(rule));
        let rules = WALL_NAMES.into_iter().chain(OTHER_WALL_RULES).filter(is_met);
        options.wall_properties = rules.map(String::from).collect();
        let has_costs = options.cost_property.is_some()
            || !options.cost_layers.is_empty()
            || !options.cost_values.is_empty();
        match options.wall_layers.len() + options.wall_properties.len() {
            0 | 1 if has_costs => {}
            1 => {
                options.cost_property =
                    self.property_names().contains("cost").then(|| "cost".into())
            }
            _ => refuse!(
                "the map does not make clear what a wall is\n  layers:{}\n  properties:{}\n\
                 add --wall-layer NAME, --floor-layer NAME, --wall-values ID,ID or \
                 --wall-property NAME[=VALUE]",
                self.describe_layers()?,
                lines(self.property_names().iter().map(|name| self.describe_property(name))),
            ),
        }
        Ok(())
    }

    fn describe_layers(&self) -> Reading<String> {
        let mut budget = Budget::new();
        let describe = |layer: &Layer| {
            let content = describe_content(&layer.content, &mut budget)
                .map_err(|fault| layer.blame(fault))?;
            Ok(format!("{} ({content})", quoted(&layer.path)))
        };
        Ok(lines(self.map.layers.iter().map(describe).collect::<Reading<Vec<_>>>()?))
    }

    fn describe_property(&self, name: &str) -> String {
        let values: BTreeSet<_> =
            self.all_properties().filter_map(|properties| properties.get(name)).collect();
        format!("{} (values: {})", quoted(name), listed(values.iter().map(quoted)))
    }
}

/// The first of `items`, each on a line of its own.
fn lines(items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().take(100).map(|item| format!("\n    {item}")).collect();
    if lines.is_empty() { " none".into() } else { lines }
}

fn describe_content(content: &Content, budget: &mut Budget) -> Reading<String> {
    const ENOUGH_IDS: usize = 100;
    let chunks = match content {
        Content::Objects(objects) => return Ok(format!("objects: {}", objects.len())),
        Content::Tiles(chunks) => chunks,
    };
    let mut ids = BTreeSet::new();
    for chunk in chunks {
        chunk.for_each_row(budget, &mut |_, row| {
            if ids.len() < ENOUGH_IDS {
                ids.extend(row.chunk_by(u32::eq).map(|run| run[0]).filter(|&id| id != 0));
            }
            Ok(())
        })?;
    }
    Ok(format!("tile ids: {}", listed(ids)))
}
