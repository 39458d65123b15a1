//! An animated GIF of bots walking through a world.

use std::{
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
};

use wayfield::Cell;
use wayfield_gen::World;

use super::{
    color::Color,
    drawing::{Drawing, centre},
    palette::{Palette, UNCHANGED},
    png,
};
use crate::{AtomicFile, Error, error::extension_of};

/// A longer run skips ticks, which bounds the time and the file.
const MAX_FRAMES: u64 = 300;
/// Past this many bots, trails and goals would hide the map, and frames are large, so fewer.
const CROWD: usize = 400;
const MAX_FRAMES_OF_CROWD: u64 = 100;
/// Past this many, colours tell no bot from another, and with soft edges they only fill the file.
const THRONG: usize = 2000;
const TRAIL_TICKS: usize = 8;
/// Hundredths of a second. The last frame stays, so that one sees where the loop ends.
const DELAY: u16 = 7;
const LAST_DELAY: u16 = 100;

/// A GIF that streams to its file, at most 1,024 pixels a side and about 300 frames long.
pub struct Animation {
    path: PathBuf,
    encoder: gif::Encoder<AtomicFile>,
    palette: Palette,
    background: Vec<Color>,
    canvas: Canvas,
    /// The pixels of the frame before, or nothing yet.
    shown: Vec<Color>,
    /// Where the bots stood in the last few ticks, the present one last.
    history: VecDeque<Vec<Cell>>,
    bot_radius: f32,
    ticks: u64,
    tick: u64,
}

impl Animation {
    /// Starts the animation of a run that will last `ticks` ticks. `path` must end in `.gif`.
    pub fn create(path: impl AsRef<Path>, world: &World, ticks: u64) -> Result<Self, Error> {
        let path = path.as_ref();
        if extension_of(path) != "gif" {
            return Err(Error::extension(path, ".gif"));
        }
        let file = AtomicFile::create(path)?;
        let (drawing, background) = backdrop(world);
        let (width, height) = drawing.size();
        let palette = Palette::new(&background);
        let encoder = gif::Encoder::new(file, width as u16, height as u16, &palette.table())
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder))
            .map_err(|cause| failure(path, cause))?;
        Ok(Self {
            path: path.into(),
            encoder,
            palette,
            background,
            canvas: Canvas { width, height, scale: drawing.scale, pixels: Vec::new() },
            shown: Vec::new(),
            history: VecDeque::new(),
            bot_radius: drawing.visible(0.42, 4.5),
            ticks,
            tick: 0,
        })
    }

    /// Shows `world` from the next tick on, as after an edit. It must be of the first one's size.
    pub fn repaint(&mut self, world: &World) -> Result<(), Error> {
        let (drawing, background) = backdrop(world);
        let Canvas { width, height, scale, .. } = self.canvas;
        if (drawing.size(), drawing.scale) != ((width, height), scale) {
            return Err(Error::content(&self.path, None, "the map of an animation keeps its size"));
        }
        self.background = background;
        Ok(())
    }

    /// Adds the next tick, from tick 0: where each bot stands, and where it is going.
    pub fn record(&mut self, positions: &[Cell], goals: &[Option<Cell>]) -> Result<(), Error> {
        let is_crowd = positions.len() > CROWD;
        let most_frames = if is_crowd { MAX_FRAMES_OF_CROWD } else { MAX_FRAMES };
        let is_last = self.tick == self.ticks;
        let is_shown = is_last || self.tick.is_multiple_of(self.ticks.div_ceil(most_frames).max(1));
        self.tick += 1;
        if !is_crowd {
            if self.history.len() > TRAIL_TICKS {
                self.history.pop_front();
            }
            self.history.push_back(positions.to_vec());
        }
        if !is_shown {
            return Ok(());
        }
        self.canvas.pixels.clone_from(&self.background);
        if positions.len() > THRONG {
            self.draw_throng(positions);
        } else if is_crowd {
            self.draw_crowd(positions);
        } else {
            self.draw_trails();
            self.draw_bots(positions, goals);
        }
        self.write_frame(if is_last { LAST_DELAY } else { DELAY })
    }

    fn draw_throng(&mut self, positions: &[Cell]) {
        positions.iter().for_each(|&cell| self.canvas.fill_cell(cell, Color::GOAL));
    }

    fn draw_crowd(&mut self, positions: &[Cell]) {
        let shrink = (CROWD as f32 / positions.len() as f32).sqrt();
        let radius = (self.bot_radius * shrink).max(0.42).max(1.2 / self.canvas.scale);
        for (&cell, color) in positions.iter().zip(bot_colors()) {
            self.canvas.ring(centre(cell), 0.0, radius, color);
        }
    }

    /// Each trail is a row of discs that grow and darken towards the bot.
    fn draw_trails(&mut self) {
        let discs_per_step = self.canvas.scale.ceil().min(12.0) as usize;
        let steps = self.history.iter().zip(self.history.iter().skip(1));
        let oldest_step = TRAIL_TICKS + 1 - self.history.len();
        for (step, (before, after)) in (oldest_step..).zip(steps) {
            for disc in 0..discs_per_step {
                let along = disc as f32 / discs_per_step as f32;
                let freshness = (step as f32 + along) / TRAIL_TICKS as f32;
                let radius = self.bot_radius * (0.1 + 0.5 * freshness);
                for ((&from, &to), color) in before.iter().zip(after).zip(bot_colors()) {
                    // A leap is a bot that was moved, or that took a removed one's place in the list.
                    if from.step_towards(to) != to {
                        continue;
                    }
                    let (from, to) = (centre(from), centre(to));
                    let place = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along);
                    let tint = Color::FLOOR.mix(color, 0.2 + 0.5 * freshness);
                    self.canvas.ring(place, 0.0, radius, tint);
                }
            }
        }
    }

    fn draw_bots(&mut self, positions: &[Cell], goals: &[Option<Cell>]) {
        let radius = self.bot_radius;
        for (goal, color) in goals.iter().zip(bot_colors()) {
            if let Some(goal) = *goal {
                self.canvas.ring(centre(goal), radius * 0.45, radius * 0.75, color);
            }
        }
        for (&cell, color) in positions.iter().zip(bot_colors()) {
            self.canvas.ring(centre(cell), 0.0, radius * 1.25, Color::WHITE);
            self.canvas.ring(centre(cell), 0.0, radius, color);
        }
    }

    /// Writes the pixels that changed; the rest show through, and compress to almost nothing.
    fn write_frame(&mut self, delay: u16) -> Result<(), Error> {
        let index = |(place, &color)| match self.shown.get(place) {
            Some(&shown) if shown == color => UNCHANGED,
            _ => self.palette.index_of(color),
        };
        let frame = gif::Frame {
            width: self.canvas.width as u16,
            height: self.canvas.height as u16,
            buffer: self.canvas.pixels.iter().enumerate().map(index).collect(),
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            delay,
            ..gif::Frame::default()
        };
        std::mem::swap(&mut self.shown, &mut self.canvas.pixels);
        self.encoder.write_frame(&frame).map_err(|cause| failure(&self.path, cause))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        self.encoder.into_inner().map_err(|cause| failure(&self.path, cause))?.finish()
    }
}

fn backdrop(world: &World) -> (Drawing, Vec<Color>) {
    let drawing = Drawing::of(world, 768, 1024);
    let pixels = png::render(&drawing).data().as_chunks().0.iter().copied().map(Color).collect();
    (drawing, pixels)
}

fn bot_colors() -> impl Iterator<Item = Color> {
    Color::BOTS.into_iter().cycle()
}

fn failure(path: &Path, cause: gif::EncodingError) -> Error {
    Error::io(path, io::Error::other(cause))
}

/// The pixels of one frame. Stamping a disc is far quicker than filling a path for each bot.
struct Canvas {
    width: u32,
    height: u32,
    scale: f32,
    pixels: Vec<Color>,
}

impl Canvas {
    /// Paints the pixels of `cell`, and at least two by two, so that it shows.
    fn fill_cell(&mut self, cell: Cell, color: Color) {
        let side = self.scale.max(2.0) as u32;
        let [left, top] = [cell.x, cell.y].map(|along| (f32::from(along) * self.scale) as u32);
        for row in top..self.height.min(top + side) {
            for column in left..self.width.min(left + side) {
                self.pixels[(row * self.width + column) as usize] = color;
            }
        }
    }

    /// Paints between two radii, in cells, with soft edges. An inner radius of 0 gives a disc.
    fn ring(&mut self, centre: [f32; 2], inner: f32, outer: f32, color: Color) {
        let [x, y, inner, outer] = [centre[0], centre[1], inner, outer].map(|n| n * self.scale);
        let span =
            |middle: f32, end: u32| (middle - outer) as u32..end.min((middle + outer) as u32 + 1);
        let within = |radius: f32, distance: f32| (radius + 0.5 - distance).clamp(0.0, 1.0);
        for row in span(y, self.height) {
            for column in span(x, self.width) {
                let (dx, dy) = (column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                let distance = (dx * dx + dy * dy).sqrt();
                let hole = if inner > 0.0 { within(inner, distance) } else { 0.0 };
                let pixel = &mut self.pixels[(row * self.width + column) as usize];
                *pixel = pixel.mix(color, within(outer, distance) - hole);
            }
        }
    }
}
