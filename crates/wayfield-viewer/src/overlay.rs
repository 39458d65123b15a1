//! Colours on the ground that tell something of each cell.

use std::collections::BTreeMap;

use glam::Vec4;
use wayfield::{Cell, Finder, Layer, Query};

use crate::{Stamped, scene::mesh::rgba};

/// What colours the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Overlay {
    /// Nothing.
    #[default]
    None,
    /// The cost of the way to the goal.
    Distance,
    /// Where bots have had to wait.
    Congestion,
    /// The parts of the map that are cut off from each other.
    Areas,
}

const NEAR_TO_FAR: [u32; 6] = [0xfff07a, 0xffa63f, 0xf0506e, 0xa63fb8, 0x4b48c8, 0x2388c8];
const CALM_TO_JAMMED: [u32; 4] = [0xffe45c, 0xff9a2e, 0xf03a2e, 0xb0126e];
/// The largest area is the first.
const AREAS: [u32; 8] =
    [0x35b8a6, 0xff5d73, 0xffc233, 0x8f6bff, 0xff8a33, 0x3f9bff, 0xf06bd8, 0xa5dc3c];
const CONTOURS: f32 = 24.0;
const CLEAR: [u8; 4] = [0; 4];

/// An overlay as it is drawn.
#[derive(Debug)]
pub struct Painting {
    /// A colour and an opacity for each cell.
    pub colors: Stamped<Layer<[u8; 4]>>,
    /// What the colours mean.
    pub caption: String,
    /// The scale of colours, from the least, if there is one.
    pub scale: &'static [u32],
}

impl Painting {
    /// The distance field of `query`.
    pub(crate) fn distance(finder: &Finder, query: &Query) -> Result<Self, wayfield::QueryError> {
        let field = finder.field(query)?;
        let farthest = field.cells().map(|(_, cost)| cost).fold(1.0, f64::max);
        let palette: [[u8; 4]; 256] = std::array::from_fn(|shade| {
            let share = shade as f32 / 255.0;
            ramp(&NEAR_TO_FAR, share, if (share * CONTOURS).fract() < 0.15 { 150 } else { 240 })
        });
        let color = |distance: f64| palette[(distance / farthest * 255.0) as usize];
        let colors = paint(finder, |cell| field.cost(cell).map_or(CLEAR, color));
        let caption = format!("Cost of the way to {}: 0 to {farthest:.0}", query.start());
        Ok(Self { colors, caption, scale: &NEAR_TO_FAR })
    }

    /// Each cell shows the waits on it and around it, so that jams show as patches, not specks.
    pub(crate) fn congestion(finder: &Finder, waits: &Layer<u32>) -> Self {
        let bounds = waits.bounds();
        let mut heat = Layer::filled(bounds.width, bounds.height, 0_u32);
        for (cell, &waits) in bounds.cells().zip(waits.values()).filter(|(_, waits)| **waits > 0) {
            let around = (0..9).map(|near| cell.offset(near % 3 - 1, near / 3 - 1));
            for near in around.filter(|&near| bounds.contains(near)) {
                heat[near] = heat[near].saturating_add(waits);
            }
        }
        let worst = heat.values().iter().copied().max().unwrap_or(0);
        let color = |waits: u32| {
            let share = (waits as f32 / worst.max(16) as f32).powf(0.4);
            ramp(&CALM_TO_JAMMED, share, (600.0 * share) as u8)
        };
        let colors = paint(finder, |cell| if heat[cell] == 0 { CLEAR } else { color(heat[cell]) });
        let caption = format!("Ticks lost on and around a cell: 0 to {worst}");
        Self { colors, caption, scale: &CALM_TO_JAMMED }
    }

    pub(crate) fn areas(finder: &Finder) -> Self {
        let areas: Vec<_> = finder.grid().bounds().cells().map(|cell| finder.area(cell)).collect();
        let mut sizes = BTreeMap::new();
        for run in areas.chunk_by(PartialEq::eq) {
            run[0].into_iter().for_each(|area| *sizes.entry(area).or_insert(0) += run.len());
        }
        let largest = sizes.iter().max_by_key(|(_, size)| **size).map(|(area, _)| *area);
        let color = |(number, &area)| {
            let number = if Some(area) == largest { 0 } else { 1 + number % (AREAS.len() - 1) };
            (area, rgba(AREAS[number], 215))
        };
        let palette: BTreeMap<_, _> = sizes.keys().enumerate().map(color).collect();
        let mut areas = areas.into_iter();
        let colors = paint(finder, |_| areas.next().flatten().map_or(CLEAR, |area| palette[&area]));
        let caption = match sizes.len() {
            1 => "All the floor is connected".to_owned(),
            count => format!("{count} areas that are cut off from each other"),
        };
        Self { colors, caption, scale: &[] }
    }
}

fn paint(finder: &Finder, mut color: impl FnMut(Cell) -> [u8; 4]) -> Stamped<Layer<[u8; 4]>> {
    let grid = finder.grid();
    let mut layer = Layer::filled(grid.width(), grid.height(), CLEAR);
    grid.bounds().cells().zip(layer.values_mut()).for_each(|(cell, texel)| *texel = color(cell));
    layer.into()
}

/// The colour `share` of the way along `stops`.
pub fn ramp(stops: &[u32], share: f32, alpha: u8) -> [u8; 4] {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let stop = |at: f32| Vec4::from(rgba(stops[at as usize], alpha).map(f32::from));
    stop(place.floor()).lerp(stop(place.ceil()), place.fract()).round().to_array().map(|c| c as u8)
}
