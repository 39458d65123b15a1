//! Many small maps with captions, in one picture.

use std::{io, path::Path};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use rayon::prelude::*;
use tiny_skia::{Pixmap, PixmapPaint, Transform};
use wayfield_gen::World;

use super::{color::Color, drawing::Drawing, png};
use crate::{AtomicFile, Error, error::extension_of};

const MOST_TILES: usize = 400;
const GAP: u32 = 12;
const CAPTION_LINES: usize = 3;
const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size16);
const INK: Color = Color::hex(0x1c2430);

/// A PNG of up to 400 small maps, each above a caption.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let sheet = wayfield_io::ContactSheet::create(folder.path().join("seeds.png"), 4)?;
/// let world = |seed| wayfield_gen::Blocks::default().generate(seed as u64).ok();
/// sheet.draw(|seed| (world(seed), format!("seed {seed}")))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ContactSheet {
    file: AtomicFile,
    count: u32,
}

impl ContactSheet {
    /// Starts a sheet of `count` maps. `path` must end in `.png`.
    pub fn create(path: impl AsRef<Path>, count: usize) -> Result<Self, Error> {
        let path = path.as_ref();
        if extension_of(path) != "png" {
            return Err(Error::extension(path, ".png"));
        }
        if !(1..=MOST_TILES).contains(&count) {
            let problem = format!("a contact sheet holds 1 to {MOST_TILES} maps, not {count}");
            return Err(Error::io(path, io::Error::other(problem)));
        }
        Ok(Self { file: AtomicFile::create(path)?, count: count as u32 })
    }

    /// Asks `tile` for each map and its caption, on all cores, and puts the file in its place.
    /// A tile with no map shows its caption alone.
    pub fn draw(
        mut self,
        tile: impl Fn(usize) -> (Option<World>, String) + Sync,
    ) -> Result<(), Error> {
        let columns = (self.count - 1).isqrt() + 1;
        let side = (3200 / columns).clamp(256, 512);
        let (across, down) = (side + GAP, side + GAP + CAPTION_LINES as u32 * FONT.1.val() as u32);
        let mut sheet = blank(GAP + columns * across, GAP + self.count.div_ceil(columns) * down);
        let render = |number| {
            let (world, caption) = tile(number as usize);
            let mut pixmap = blank(side, down - GAP);
            let picture = world.map(|world| thumbnail(&world, side));
            picture.iter().for_each(|picture| paste(&mut pixmap, picture, 0, 0));
            write_text(&mut pixmap, &caption, picture.map_or(0, |picture| picture.height()));
            pixmap
        };
        let tiles: Vec<Pixmap> = (0..self.count).into_par_iter().map(render).collect();
        for (number, tile) in (0..).zip(&tiles) {
            paste(&mut sheet, tile, GAP + number % columns * across, GAP + number / columns * down);
        }
        png::encode(&sheet, &mut self.file).map_err(|cause| Error::io(self.file.path(), cause))?;
        self.file.finish()
    }
}

fn blank(width: u32, height: u32) -> Pixmap {
    let mut pixmap = Pixmap::new(width, height).expect("a sheet has pixels");
    pixmap.data_mut().fill(255);
    pixmap
}

fn paste(onto: &mut Pixmap, picture: &Pixmap, x: u32, y: u32) {
    onto.draw_pixmap(
        x as i32,
        y as i32,
        picture.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}

/// The world at most `side` pixels a side. Cells stay whole; a plan, being lines, fills the tile.
fn thumbnail(world: &World, side: u32) -> Pixmap {
    let cells = u32::from(world.grid.width().max(world.grid.height()));
    let mut drawing = Drawing::of(world, (side / cells * cells) as u16, side as u16);
    if world.plan.is_some() {
        drawing.scale = side as f32 / cells as f32;
    }
    png::render(&drawing)
}

/// Writes `text` from the row `top` down, wrapped between words, for as long as there is room.
fn write_text(pixmap: &mut Pixmap, text: &str, top: u32) {
    let (width, letter_width) = (pixmap.width() as usize, get_raster_width(FONT.0, FONT.1));
    let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
    let (mut x, mut y) = (0, top as usize + 2);
    for word in text.split_inclusive(' ') {
        if x > 0 && x + word.trim_end().len() * letter_width > width {
            (x, y) = (0, y + FONT.1.val());
        }
        for glyph in word.chars().filter_map(|letter| get_raster(letter, FONT.0, FONT.1)) {
            for (line, inks) in pixels.chunks_mut(width).skip(y).zip(glyph.raster()) {
                for (pixel, &ink) in line.iter_mut().skip(x).zip(*inks) {
                    *pixel = Color::WHITE.mix(INK, f32::from(ink) / 255.0).0;
                }
            }
            x += letter_width;
        }
    }
}
