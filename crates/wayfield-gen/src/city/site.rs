//! The ground that a city is built on: its size, its river and where it is busiest.

use rand::Rng;

use super::{City, river::River};
use crate::{Point, field::Field, random::stream};

pub struct Site<'a> {
    pub settings: &'a City,
    pub seed: u64,
    /// The far corner of the map.
    pub size: Point,
    /// The length of a typical block.
    pub block: f64,
    pub river: Option<River>,
    /// Downtown first, then any lesser centres.
    pub hubs: Vec<Hub>,
    /// Gives each neighbourhood a character of its own.
    pub character: Field,
}

pub struct Hub {
    pub centre: Point,
    radius: f64,
    strength: f64,
}

impl<'a> Site<'a> {
    pub fn new(settings: &'a City, seed: u64) -> Self {
        let size = Point::new(settings.width as f64, settings.height as f64);
        let block = f64::from(settings.block_size);
        let has_river = settings.river && size.x.min(size.y) >= 8.0 * block;
        let river = has_river.then(|| River::new(size, &mut stream(seed, "river", 0)));
        let character = Field::new(seed, "character", 5.0 * block);
        let mut site = Self { settings, seed, size, block, river, hubs: Vec::new(), character };
        site.found_hubs();
        site
    }

    fn found_hubs(&mut self) {
        let mut random = stream(self.seed, "hubs", 0);
        let span = (self.size.x * self.size.y).sqrt();
        let radius = (0.3 * span).min(7.0 * self.block + 0.08 * span).max(2.8 * self.block);
        let mut place = |margin: f64| {
            let mut share = || random.random_range(margin..1.0 - margin);
            Point::new(share() * self.size.x, share() * self.size.y)
        };
        let places: Vec<Point> = (0..24).map(|_| place(0.32)).collect();
        let dry = places.iter().find(|&&place| self.river_gap(place) > 2.2 * self.block);
        self.hubs.push(Hub { centre: *dry.unwrap_or(&places[0]), radius, strength: 1.0 });
        let spacing = 16.0 * self.block;
        for _ in 0..(2.0 * span * span / (spacing * spacing)).min(400.0) as u32 {
            let centre = place(0.08);
            if self.hubs.iter().all(|hub| hub.centre.distance(centre) > spacing + hub.radius / 2.0)
            {
                self.hubs.push(Hub { centre, radius: 6.0 * self.block, strength: 0.8 });
            }
        }
    }

    /// Whether the map is long, and too narrow for a river or for main roads side by side.
    pub fn is_strip(&self) -> bool {
        let (width, length) = (self.size.x.min(self.size.y), self.size.x.max(self.size.y));
        width < 8.0 * self.block && length > 4.0 * width
    }

    /// How many typical blocks the map would hold.
    pub fn block_count(&self) -> f64 {
        self.size.x * self.size.y / (self.block * self.block)
    }

    /// How central `point` is, from 0 on the outskirts to 1 downtown.
    pub fn centrality(&self, point: Point) -> f64 {
        let pull = |hub: &Hub| {
            let away = (point - hub.centre) * (1.0 / hub.radius);
            let falloff = 1.0 + away.dot(away) / 2.0;
            hub.strength / (falloff * falloff)
        };
        self.hubs.iter().map(pull).fold(0.0, f64::max)
    }

    /// About how far `point` is from the roads along the river: negative between them.
    pub fn river_gap(&self, point: Point) -> f64 {
        self.river.as_ref().map_or(f64::INFINITY, |river| river.gap(point))
    }

    pub fn border_gap(&self, point: Point) -> f64 {
        point.x.min(point.y).min(self.size.x - point.x).min(self.size.y - point.y)
    }
}
