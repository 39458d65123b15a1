//! The options that describe a generated world.

use wayfield_gen::{Noise, Style};
use wayfield_io::{Choice, parse_size};

use crate::{Design, Generator};

/// Changes to the default [`Design`].
#[derive(Clone, Debug, clap::Args)]
#[group(conflicts_with = "map")]
pub struct WorldOptions {
    /// The generator [default: city]
    #[arg(long, value_enum, ignore_case = true)]
    world: Option<Generator>,
    /// Columns and rows
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// City: the pattern of the streets
    #[arg(long, ignore_case = true, value_parser = Style::parser())]
    style: Option<Style>,
    /// City: the usual distance between streets
    #[arg(long, value_name = "CELLS")]
    block_size: Option<u16>,
    /// City: how much is built
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,
    /// City: the height of the tallest towers
    #[arg(long, value_name = "N")]
    storeys: Option<u8>,
    /// City: how much of the land is park
    #[arg(long, value_name = "SHARE")]
    parks: Option<f64>,
    /// City: leave out the river
    #[arg(long)]
    no_river: bool,
    /// Blocks: the share of cells that are blocked
    #[arg(long, value_name = "SHARE")]
    walls: Option<f64>,
    /// Blocks: the share of the blocked cells that are buildings
    #[arg(long, value_name = "SHARE")]
    buildings: Option<f64>,
    /// Paths: how many
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// Paths: the share of cells that they must go around
    #[arg(long, value_name = "SHARE")]
    obstacles: Option<f64>,
    /// Paths: what makes them wander
    #[arg(long, ignore_case = true, value_parser = Noise::parser())]
    noise: Option<Noise>,
    /// Paths: the mean of white noise
    #[arg(long, value_name = "CELLS")]
    noise_mean: Option<f64>,
    /// Paths: the standard deviation of white noise
    #[arg(long, value_name = "CELLS")]
    noise_deviation: Option<f64>,
}

impl WorldOptions {
    /// The world that the options ask for.
    pub fn design(&self, seed: u64) -> Design {
        fn set<T>(setting: &mut T, option: Option<T>) {
            option.into_iter().for_each(|value| *setting = value);
        }
        let mut design = Design { seed, ..Design::default() };
        set(&mut design.generator, self.world);
        for (side, wanted) in
            design.size_mut().into_iter().zip(self.size.into_iter().flat_map(<[_; 2]>::from))
        {
            *side = wanted;
        }
        let Design { city, blocks, paths, .. } = &mut design;
        set(&mut city.style, self.style);
        set(&mut city.block_size, self.block_size);
        set(&mut city.density, self.density);
        set(&mut city.storeys, self.storeys);
        set(&mut city.parks, self.parks);
        city.river &= !self.no_river;
        set(&mut blocks.walls, self.walls);
        set(&mut blocks.buildings, self.buildings);
        set(&mut paths.count, self.count);
        set(&mut paths.obstacles, self.obstacles);
        set(&mut paths.noise, self.noise);
        set(&mut paths.noise_mean, self.noise_mean);
        set(&mut paths.noise_deviation, self.noise_deviation);
        design
    }

    /// Names an option that the chosen generator would pass over.
    pub fn idle(&self) -> Option<String> {
        let Design { generator, paths, .. } = self.design(0);
        let city = (generator == Generator::City, "--world city");
        let blocks = (generator == Generator::Blocks, "--world blocks");
        let wandering = (generator == Generator::Paths, "--world paths");
        let white = (wandering.0 && paths.noise == Noise::White, "--world paths --noise white");
        let uses = [
            ("style", self.style.is_some(), city),
            ("block-size", self.block_size.is_some(), city),
            ("density", self.density.is_some(), city),
            ("storeys", self.storeys.is_some(), city),
            ("parks", self.parks.is_some(), city),
            ("no-river", self.no_river, city),
            ("walls", self.walls.is_some(), blocks),
            ("buildings", self.buildings.is_some(), blocks),
            ("count", self.count.is_some(), wandering),
            ("obstacles", self.obstacles.is_some(), wandering),
            ("noise", self.noise.is_some(), wandering),
            ("noise-mean", self.noise_mean.is_some(), white),
            ("noise-deviation", self.noise_deviation.is_some(), white),
        ];
        let idle = uses.into_iter().find(|&(_, is_given, (applies, _))| is_given && !applies);
        idle.map(|(name, _, (_, needed))| format!("--{name} needs {needed}"))
    }
}
