//! The few colours that a GIF may use.

use std::{cmp::Reverse, collections::BTreeMap};

use super::color::Color;

/// The index that leaves a pixel as the frame before had it.
pub(super) const UNCHANGED: u8 = 255;
/// The steps from a bot's colour to the floor's, for trails and soft edges.
const TINTS: u8 = 12;

pub(super) struct Palette {
    colors: Vec<Color>,
    /// The nearest index for each colour of six bits a channel, or `UNCHANGED` until asked.
    nearest: Vec<u8>,
}

impl Palette {
    /// The tints of the bots, then the commonest colours of `background` that differ to the eye.
    pub fn new(background: &[Color]) -> Self {
        let mut counts = BTreeMap::<Color, usize>::new();
        for run in background.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_by_key(|&(_, count)| Reverse(count));
        let tints = |bot: Color| {
            (0..TINTS).map(move |tint| bot.mix(Color::FLOOR, f32::from(tint) / f32::from(TINTS)))
        };
        let mut colors: Vec<Color> = Color::BOTS.into_iter().flat_map(tints).collect();
        colors.push(Color::WHITE);
        for (color, _) in commonest {
            let has_room = colors.len() < UNCHANGED.into();
            if has_room && colors.iter().all(|&chosen| difference(chosen, color) > 30) {
                colors.push(color);
            }
        }
        Self { colors, nearest: vec![UNCHANGED; 1 << 18] }
    }

    /// Red, green and blue of all 256 entries.
    pub fn table(&self) -> Vec<u8> {
        let mut table: Vec<u8> =
            self.colors.iter().flat_map(|color| &color.0[..3]).copied().collect();
        table.resize(256 * 3, 0);
        table
    }

    pub fn index_of(&mut self, color: Color) -> u8 {
        let key = color.0[..3].iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        if self.nearest[key] == UNCHANGED {
            let entries = self.colors.iter().zip(0..UNCHANGED);
            let nearest = entries.min_by_key(|&(&entry, _)| difference(entry, color));
            self.nearest[key] = nearest.map_or(0, |(_, index)| index);
        }
        self.nearest[key]
    }
}

fn difference(a: Color, b: Color) -> u32 {
    a.0.iter().zip(b.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
