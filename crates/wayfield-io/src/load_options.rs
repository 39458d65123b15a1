//! The choices that formats leave to their users.

use std::str::FromStr;

use serde::Deserialize;

use crate::{
    Format,
    fault::{Reading, refuse},
};

/// How to read a map whose format leaves a choice. Each field is the command-line option of that
/// name, and one that does not apply to the file is an error.
///
/// ```
/// use wayfield_io::{LoadOptions, load_bytes};
///
/// let options = LoadOptions { wall_values: vec![1.0.into()], ..LoadOptions::default() };
/// assert_eq!(load_bytes("room.csv", b"0,1,0\n0,0,0\n", &options)?.grid.walkable_count(), 5);
/// # Ok::<(), wayfield_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct LoadOptions {
    /// The format by its extension, such as csv, in place of the file's own.
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXT", help_heading = HEADING))]
    pub format: Option<Format>,
    /// The side of a cell, which gives any map a scale.
    #[cfg_attr(feature = "clap", arg(long, value_name = "METRES", help_heading = HEADING))]
    pub resolution: Option<f64>,
    /// Tables, Tiled: the numbers or global tile ids that are walls, such as 1,395,10..20.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N,N"))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub wall_values: Vec<Span>,
    /// Tables, Tiled: the costs of numbers or global tile ids, such as 2=5,7..9=1.5.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N=COST", value_parser = priced::<Span>))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub cost_values: Vec<(Span, f64)>,
    /// Take a table's numbers (0 a wall), an image's greys or tiles' cost properties as costs.
    #[cfg_attr(feature = "clap", arg(long, help_heading = HEADING))]
    pub costs: bool,
    /// CSV: the number that an empty field stands for.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub blank: Option<f64>,
    /// CSV: lines to leave out at the top.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = HEADING))]
    pub skip_rows: Option<usize>,
    /// CSV: columns to leave out at the left.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = HEADING))]
    pub skip_columns: Option<usize>,
    /// Images: darker than this is wall; from 0 to 1, or a grey up to 255 (0.5 unless set).
    #[cfg_attr(feature = "clap", arg(long, value_name = "LEVEL", help_heading = HEADING))]
    pub threshold: Option<f64>,
    /// Images: light is wall.
    #[cfg_attr(feature = "clap", arg(long, help_heading = HEADING))]
    pub invert: bool,
    /// Images, ROS: the cost of the darkest grey, or of full occupancy (10 unless set).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COST", help_heading = HEADING))]
    pub dark_cost: Option<f64>,
    /// ROS: unknown cells are floor.
    #[cfg_attr(feature = "clap", arg(long, help_heading = HEADING))]
    pub allow_unknown: bool,
    /// Tiled: look for tile ids and properties in this layer alone; may repeat.
    #[cfg_attr(feature = "clap", arg(long = "layer", value_name = "NAME", help_heading = HEADING))]
    pub layers: Vec<String>,
    /// Tiled: the tiles or objects of this layer are walls; may repeat.
    #[cfg_attr(feature = "clap", arg(long = "wall-layer", value_name = "NAME"))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub wall_layers: Vec<String>,
    /// Tiled: what this layer does not cover is wall; may repeat.
    #[cfg_attr(feature = "clap", arg(long = "floor-layer", value_name = "NAME"))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub floor_layers: Vec<String>,
    /// Tiled: the cost of the tiles or objects of a layer; may repeat.
    #[cfg_attr(feature = "clap", arg(long = "cost-layer", value_name = "NAME=COST"))]
    #[cfg_attr(feature = "clap", arg(value_parser = priced::<String>, help_heading = HEADING))]
    pub cost_layers: Vec<(String, f64)>,
    /// Tiled: the property that marks a wall, as NAME or NAME=VALUE; may repeat.
    #[cfg_attr(feature = "clap", arg(long = "wall-property", value_name = "NAME"))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub wall_properties: Vec<String>,
    /// Tiled: the property that holds a cost.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = HEADING))]
    pub cost_property: Option<String>,
}

#[cfg(feature = "clap")]
const HEADING: &str = "Reading the map";

/// Reads `THING=COST`.
#[cfg(feature = "clap")]
fn priced<T: FromStr<Err: ToString>>(text: &str) -> Result<(T, f64), String> {
    let (thing, cost) = text.rsplit_once('=').ok_or("expected = and a cost, as in 3=2.5")?;
    let cost = cost.trim().parse().map_err(|_| "expected a cost after the =")?;
    Ok((thing.parse().map_err(|error: T::Err| error.to_string())?, cost))
}

impl LoadOptions {
    /// Refuses what `format` would ignore, and numbers that make no sense.
    pub(crate) fn check(&self, format: Format) -> Reading<()> {
        use Format::{Csv, Image, Json, Npy, Ros, Text, Tiled};
        let numbered: &[Format] = &[Csv, Npy, Json, Text, Tiled];
        let uses: [(&str, bool, &[Format]); 16] = [
            ("wall-values", !self.wall_values.is_empty(), numbered),
            ("cost-values", !self.cost_values.is_empty(), numbered),
            ("costs", self.costs, &[Csv, Npy, Json, Text, Tiled, Image]),
            ("blank", self.blank.is_some(), &[Csv, Text]),
            ("skip-rows", self.skip_rows.is_some(), &[Csv, Text]),
            ("skip-columns", self.skip_columns.is_some(), &[Csv, Text]),
            ("threshold", self.threshold.is_some(), &[Image]),
            ("invert", self.invert, &[Image]),
            ("dark-cost", self.dark_cost.is_some(), &[Image, Ros]),
            ("allow-unknown", self.allow_unknown, &[Ros]),
            ("layer", !self.layers.is_empty(), &[Tiled]),
            ("wall-layer", !self.wall_layers.is_empty(), &[Tiled]),
            ("floor-layer", !self.floor_layers.is_empty(), &[Tiled]),
            ("cost-layer", !self.cost_layers.is_empty(), &[Tiled]),
            ("wall-property", !self.wall_properties.is_empty(), &[Tiled]),
            ("cost-property", self.cost_property.is_some(), &[Tiled]),
        ];
        let idle =
            uses.iter().find(|(_, is_given, formats)| *is_given && !formats.contains(&format));
        if let Some((option, ..)) = idle {
            refuse!("--{option} does not apply to {format}");
        }
        self.check_numbers()
    }

    fn check_numbers(&self) -> Reading<()> {
        let ranges = [
            ("resolution", self.resolution, 1e-6, 1e6),
            ("threshold", self.threshold, 0.0, 255.0),
            ("dark-cost", self.dark_cost, 1.0, 1e12),
        ];
        for (option, value, least, most) in ranges {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                refuse!("--{option} must be from {least} to {most}, not {value}");
            }
        }
        let of_values = self.cost_values.iter().map(|priced| priced.1);
        let mut costs = of_values.chain(self.cost_layers.iter().map(|priced| priced.1));
        if let Some(cost) = costs.find(|cost| cost.is_nan() || *cost < 0.0) {
            refuse!("a cost must be above 0, or 0 for a wall, not {cost}");
        }
        Ok(())
    }

    /// The cost of a cell that is `share` of the way from free to blocked.
    pub(crate) fn graded_cost(&self, share: f64) -> f64 {
        1.0 + (self.dark_cost.unwrap_or(10.0) - 1.0) * share
    }
}

/// One number, or all from one to another. NaN stands for itself.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "f64")]
pub struct Span {
    /// The least.
    pub first: f64,
    /// The greatest.
    pub last: f64,
}

impl Span {
    #[inline]
    pub(crate) fn contains(self, value: f64) -> bool {
        // With no branches, so that a row is tested with vector instructions.
        ((self.first <= value) & (value <= self.last)) | (self.first.is_nan() & value.is_nan())
    }
}

impl From<f64> for Span {
    fn from(value: f64) -> Self {
        Self { first: value, last: value }
    }
}

/// Reads `395`, or `10..20` with both ends included.
impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str| crate::table::number(text.trim().as_bytes());
        let span = number(first).zip(number(last)).map(|(first, last)| Self { first, last });
        span.filter(|span| span.contains(span.last))
            .ok_or("expected a number such as 395, or a range such as 10..20")
    }
}
