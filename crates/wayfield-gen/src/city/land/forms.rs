//! The kinds of building, and which kind a block gets.

use std::ops::Range;

use rand::Rng;

use crate::{
    LandUse, Point,
    city::{Style, site::Site},
    random::Stream,
};

/// A kind of building. Lengths are in cells.
pub struct Form {
    pub frontage: Range<f64>,
    pub depth: Range<f64>,
    /// The distance from the pavement.
    pub setback: Range<f64>,
    /// The distance between neighbours. With none they share walls and take the shape of the block.
    pub gap: f64,
    /// The storeys on the outskirts, and how far towards the city's limit they rise downtown.
    storeys: Range<f64>,
    ambition: f64,
    pub land_use: Option<LandUse>,
}

const TOWERS: Form = Form {
    frontage: 10.0..22.0,
    depth: 12.0..24.0,
    setback: 0.0..0.01,
    gap: 0.0,
    storeys: 4.0..9.0,
    ambition: 1.0,
    land_use: Some(LandUse::Commercial),
};

const TERRACES: Form = Form {
    frontage: 5.5..12.0,
    depth: 7.0..11.5,
    setback: 0.0..0.01,
    gap: 0.0,
    storeys: 3.0..6.0,
    ambition: 0.25,
    land_use: None,
};

const FLATS: Form = Form {
    frontage: 13.0..26.0,
    depth: 6.5..9.0,
    setback: 1.5..2.2,
    gap: 4.0,
    storeys: 3.0..8.0,
    ambition: 0.45,
    land_use: None,
};

const TOWN_HOUSES: Form = Form {
    frontage: 4.2..6.0,
    depth: 6.5..9.5,
    setback: 1.0..1.5,
    gap: 1.5,
    storeys: 2.0..4.0,
    ambition: 0.0,
    land_use: None,
};

const HOUSES: Form = Form {
    frontage: 5.5..8.5,
    depth: 4.8..7.0,
    setback: 2.0..3.2,
    gap: 2.6,
    storeys: 1.0..3.0,
    ambition: 0.0,
    land_use: None,
};

const SHEDS: Form = Form {
    frontage: 14.0..32.0,
    depth: 12.0..26.0,
    setback: 1.5..3.5,
    gap: 3.5,
    storeys: 1.0..4.0,
    ambition: 0.0,
    land_use: Some(LandUse::Industrial),
};

const OFFICES: Form =
    Form { storeys: 2.0..6.0, ambition: 0.7, land_use: Some(LandUse::Commercial), ..SHEDS };

impl Form {
    /// The form of the block around `point`, in a district of `style`.
    pub fn choose(site: &Site, style: Style, point: Point, random: &mut Stream) -> &'static Self {
        let character = site.character.at(point);
        let luck = random.random_range(-0.08..0.08) + 0.6 * (site.settings.density - 0.5);
        let bustle = site.centrality(point) + luck;
        match (style, bustle) {
            (Style::Suburb, 0.86..) => &OFFICES,
            (Style::Suburb, 0.7..) => &FLATS,
            (_, ..0.35) if character + 4.0 * luck > 1.65 => &SHEDS,
            (Style::Suburb, _) => &HOUSES,
            (Style::Grid, 0.62..) | (_, 0.78..) => &TOWERS,
            (_, ..0.5) if character + 4.0 * luck < -1.2 => &FLATS,
            (Style::Grid, ..0.24) | (_, ..0.1) => &TOWN_HOUSES,
            _ => &TERRACES,
        }
    }

    /// The storeys of one building where the city is this `central`.
    pub fn draw_storeys(&self, central: f64, limit: u8, random: &mut Stream) -> u8 {
        let luck: f64 = random.random();
        let rise = self.ambition * central * central * (0.12 + 0.95 * luck * luck * luck);
        let storeys = random.random_range(self.storeys.clone()) + rise * f64::from(limit);
        (storeys as u8).clamp(1, limit)
    }
}
