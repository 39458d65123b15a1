//! ROS occupancy maps, as Nav2's map server reads them: YAML that names an image.

mod fields;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use wayfield_gen::{Metric, World};

use self::fields::Fields;
use crate::{
    LoadOptions,
    canvas::WALL,
    fault::Reading,
    image::{Pixel, read_pixels},
    input::{Input, Shelf},
};

const OCCUPIED: f32 = 100.0;

pub(crate) fn read(yaml: Input, shelf: Shelf, options: &LoadOptions) -> Reading<World> {
    let fields = Fields::parse(&yaml.into_string(1)?)?;
    let image =
        fields.one("image", "the name of a file", |name| (!name.is_empty()).then_some(name))?;
    let (metric, scale) = (metric(&fields)?, Scale::of(&fields)?);
    let cost_of = |pixel| match scale.occupancy(pixel) {
        None if options.allow_unknown => 1.0,
        None | Some(OCCUPIED) => WALL,
        Some(occupancy) => options.graded_cost(f64::from(occupancy) / f64::from(OCCUPIED)),
    };
    let mut world = World::from(shelf.read(image, |image| read_pixels(image, &cost_of))?);
    world.frame.metric = Some(metric);
    Ok(world)
}

/// The image that the YAML at `path` names, if it names one.
pub(crate) fn image_of(path: &Path) -> Option<PathBuf> {
    let yaml = Input::open(path).and_then(Input::into_text).ok()?.into_string(1).ok()?;
    Some(path.with_file_name("").join(Fields::parse(&yaml).ok()?.one("image", "", Some).ok()?))
}

fn metric(fields: &Fields) -> Reading<Metric> {
    let resolution = fields.one("resolution", "a number of metres above 0", |text| {
        finite(text).filter(|&resolution| resolution > 0.0)
    })?;
    let [x, y, yaw] = fields.get("origin", "three finite numbers, [x, y, yaw]", |values| {
        values.iter().map(|text| finite(text)).collect::<Option<Vec<_>>>()?.try_into().ok()
    })?;
    Ok(Metric { resolution, origin: [x, y], yaw })
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= 1e15)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How pixels become occupancy. The sums are in `f32` as Nav2's are, so that a grey on a
/// threshold falls on the same side.
struct Scale {
    mode: Mode,
    is_negated: bool,
    free: f32,
    occupied: f32,
}

impl Scale {
    fn of(fields: &Fields) -> Reading<Self> {
        let mode = |name: &str| match name.to_ascii_lowercase().as_str() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let truth = |word: &str| match word.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            number => number.parse().ok().map(|number: i64| number != 0),
        };
        let threshold = |key| {
            let share = |text| finite(text).filter(|share| (0.0..=1.0).contains(share));
            fields.one(key, "a number from 0 to 1", share).map(|share| share as f32)
        };
        let mode = fields.has("mode").then(|| fields.one("mode", "trinary, scale or raw", mode));
        Ok(Self {
            mode: mode.transpose()?.unwrap_or(Mode::Trinary),
            is_negated: fields.one("negate", "0 or 1", truth)?,
            free: threshold("free_thresh")?,
            occupied: threshold("occupied_thresh")?,
        })
    }

    /// From 0 to 100, or `None` where it is unknown.
    fn occupancy(&self, pixel: Pixel) -> Option<f32> {
        let grey = (pixel.brightness * 255.0).round() as f32;
        let share = if self.is_negated { grey / 255.0 } else { 1.0 - grey / 255.0 };
        match self.mode {
            Mode::Raw => (grey <= OCCUPIED).then_some(grey),
            _ if pixel.opacity < 1.0 => None,
            _ if share <= self.free => Some(0.0),
            _ if share >= self.occupied => Some(OCCUPIED),
            Mode::Scale => {
                Some(((share - self.free) / (self.occupied - self.free) * OCCUPIED).round())
            }
            Mode::Trinary => None,
        }
    }
}

/// Writes the YAML of a map whose PGM is called `image`.
pub(crate) fn write(world: &World, image: &str, out: &mut dyn Write) -> io::Result<()> {
    let Metric { resolution, origin: [x, y], yaw } =
        world.metric().unwrap_or(Metric::at_origin(1.0));
    // A JSON string is a YAML string too.
    writeln!(out, "image: {}\nmode: trinary", serde_json::Value::from(image))?;
    writeln!(out, "resolution: {resolution}\norigin: [{x}, {y}, {yaw}]")?;
    writeln!(out, "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196")
}
