//! Which tiles and objects are walls, and what the others cost.

use std::collections::BTreeMap;

use super::{
    map::{Content, Layer, Map, Object},
    properties::{self, Properties},
    survey::Survey,
};
use crate::{LoadOptions, Span, canvas::WALL, fault::Reading, input::Shelf};

pub(super) struct Rules {
    options: LoadOptions,
    /// What its properties make of each tile.
    tile_costs: BTreeMap<u32, f64>,
}

impl Rules {
    /// The rules that `options` give, or else the ones that the map's own names make plain.
    pub fn settle(map: &Map, shelf: Shelf, options: &LoadOptions) -> Reading<Self> {
        let mut options = options.clone();
        let wall_lists = [&options.wall_layers, &options.floor_layers, &options.wall_properties];
        let has_walls =
            !options.wall_values.is_empty() || wall_lists.iter().any(|list| !list.is_empty());
        if options.costs {
            options.cost_property.get_or_insert("cost".into());
        }
        // Tilesets are opened only for their properties, so a map can be read without them.
        let needs_tiles =
            !has_walls || !options.wall_properties.is_empty() || options.cost_property.is_some();
        let tiles =
            if needs_tiles { properties::of_tiles(map.root, shelf)? } else { BTreeMap::new() };
        let survey = Survey { map, tiles: &tiles };
        survey.check_names(&options)?;
        if !has_walls {
            survey.choose_walls(&mut options)?;
        }
        options.cost_property.iter().try_for_each(|name| survey.check_costs(name))?;
        let mut rules = Self { options, tile_costs: BTreeMap::new() };
        let priced = |(&id, properties)| Some((id, rules.cost_by_properties(properties)?));
        rules.tile_costs = tiles.iter().filter_map(priced).collect();
        Ok(rules)
    }

    /// Whether cells are wall unless a floor layer covers them. Id 0 stands for no tile.
    pub fn bounds_the_floor(&self) -> bool {
        let is_empty_a_wall = self.options.wall_values.iter().any(|span| span.contains(0.0));
        is_empty_a_wall || !self.options.floor_layers.is_empty()
    }

    pub fn is_floor(&self, layer: &Layer) -> bool {
        match &self.options.floor_layers[..] {
            [] => self.is_searched(layer) && matches!(layer.content, Content::Tiles(_)),
            names => names.iter().any(|name| layer.is_called(name)),
        }
    }

    fn is_searched(&self, layer: &Layer) -> bool {
        let names = &self.options.layers;
        names.is_empty() || names.iter().any(|name| layer.is_called(name))
    }

    /// The cost of what lies in `layer`, or `None` if no rule bears on it.
    pub fn pricing(&self, layer: &Layer) -> Option<impl Fn(u32, Option<&Object>) -> Option<f64>> {
        let LoadOptions { wall_layers, cost_layers, wall_values, cost_values, .. } = &self.options;
        let is_searched = self.is_searched(layer);
        let whole = prevailing([
            wall_layers.iter().any(|name| layer.is_called(name)).then_some(WALL),
            cost_layers.iter().rfind(|priced| layer.is_called(&priced.0)).map(|priced| priced.1),
            self.cost_by_properties(&layer.properties).filter(|_| is_searched),
        ]);
        let cost_of = move |id: u32, object: Option<&Object>| {
            if !is_searched {
                return whole;
            }
            let is_listed = |span: &Span| id != 0 && span.contains(id.into());
            prevailing([
                wall_values.iter().any(is_listed).then_some(WALL),
                object.and_then(|object| self.cost_by_properties(&object.properties)),
                cost_values.iter().rfind(|priced| is_listed(&priced.0)).map(|priced| priced.1),
                self.tile_costs.get(&id).copied(),
                whole,
            ])
        };
        (is_searched || whole.is_some()).then_some(cost_of)
    }

    fn cost_by_properties(&self, properties: &Properties) -> Option<f64> {
        let is_wall = self.options.wall_properties.iter().any(|rule| properties.meet(rule));
        let cost = || properties.get(self.options.cost_property.as_ref()?)?.parse().ok();
        if is_wall { Some(WALL) } else { cost() }
    }
}

/// A wall if any is, and otherwise the first cost.
fn prevailing<const N: usize>(costs: [Option<f64>; N]) -> Option<f64> {
    if costs.contains(&Some(WALL)) { Some(WALL) } else { costs.into_iter().flatten().next() }
}
