//! Images as maps, a pixel a cell. They are read a row at a time.

pub(crate) mod netpbm;
pub(crate) mod png;

use wayfield::Grid;

use crate::{
    LoadOptions,
    canvas::{Canvas, WALL},
    fault::{Reading, quoted, refuse},
    input::Input,
};

/// A pixel with its colour made grey. Both values are from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Pixel {
    pub brightness: f64,
    pub opacity: f64,
}

/// Reads an image in which dark is wall.
pub(crate) fn read(input: Input, options: &LoadOptions) -> Reading<Grid> {
    let has_costs = options.costs || options.dark_cost.is_some();
    let usual = if has_costs { f64::MIN_POSITIVE } else { 0.5 };
    let threshold = options.threshold.map_or(usual, |t| if t > 1.0 { t / 255.0 } else { t });
    read_pixels(input, &|Pixel { brightness, opacity }| {
        // What is transparent shows the floor, whichever colour that has.
        let lightness = if options.invert { 1.0 - brightness } else { brightness };
        let lightness = lightness * opacity + (1.0 - opacity);
        match lightness < threshold {
            true => WALL,
            false if has_costs => options.graded_cost(1.0 - lightness),
            false => 1.0,
        }
    })
}

/// Reads an image of any kind as the map whose costs `cost_of` gives.
pub(crate) fn read_pixels(input: Input, cost_of: &dyn Fn(Pixel) -> f64) -> Reading<Grid> {
    match input.head() {
        [0x89, b'P', b'N', b'G', ..] => png::read(input.into_reader(), cost_of),
        [b'P', b'1'..=b'6', ..] => netpbm::read(input.into_reader(), cost_of),
        [] => refuse!("the file is empty"),
        head => refuse!(
            "this is no PNG, PGM, PBM or PPM image: it starts with {}",
            quoted(&head[..head.len().min(8)])
        ),
    }?
    .finish()
}

/// Turns rows of samples into rows of costs.
struct Shader<'a> {
    cost_of: &'a dyn Fn(Pixel) -> f64,
    /// Grey, grey and alpha, RGB, or RGB and alpha.
    channels: usize,
    white: u16,
    /// The cost of each opaque grey.
    opaque: Vec<f64>,
    costs: Vec<f64>,
}

impl<'a> Shader<'a> {
    fn new(channels: usize, white: u16, cost_of: &'a dyn Fn(Pixel) -> f64) -> Self {
        let pixel = |grey| Pixel { brightness: f64::from(grey) / f64::from(white), opacity: 1.0 };
        let opaque = (0..=white).map(pixel).map(cost_of).collect();
        Self { cost_of, channels, white, opaque, costs: Vec::new() }
    }

    /// The costs of a row of samples, none above white, each of one byte or two big-endian ones.
    fn shade(&mut self, bytes: &[u8]) -> &[f64] {
        if self.white > u8::MAX.into() {
            self.shade_samples(bytes.as_chunks().0, u16::from_be_bytes);
        } else {
            self.shade_samples(bytes, u16::from);
        }
        &self.costs
    }

    fn shade_samples<T: Copy>(&mut self, samples: &[T], level: impl Fn(T) -> u16 + Copy) {
        let Self { cost_of, channels, white, ref opaque, ref mut costs } = *self;
        let solid = |grey: u16| opaque[usize::from(grey)];
        let share = |level: u16| f64::from(level) / f64::from(white);
        let blended = |grey, alpha| match alpha == white {
            true => solid(grey),
            false => cost_of(Pixel { brightness: share(grey), opacity: share(alpha) }),
        };
        costs.clear();
        match channels {
            1 => costs.extend(pixels(samples, level).map(|[grey]| solid(grey))),
            2 => costs.extend(pixels(samples, level).map(|[grey, alpha]| blended(grey, alpha))),
            3 => costs.extend(pixels(samples, level).map(|rgb| solid(luma(rgb)))),
            _ => {
                costs.extend(pixels(samples, level).map(|[r, g, b, a]| blended(luma([r, g, b]), a)))
            }
        }
    }
}

fn pixels<T: Copy, const CHANNELS: usize>(
    samples: &[T],
    level: impl Fn(T) -> u16 + Copy,
) -> impl Iterator<Item = [u16; CHANNELS]> {
    samples.as_chunks().0.iter().map(move |pixel: &[T; CHANNELS]| pixel.map(level))
}

/// The grey of a colour, by the weights of Rec. 601.
#[inline]
fn luma(color: [u16; 3]) -> u16 {
    let [red, green, blue] = color.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u16
}

/// A canvas for an image's size, which a header gives.
fn canvas(width: u32, height: u32) -> Reading<Canvas> {
    Canvas::new(width as usize, height as usize)
}
