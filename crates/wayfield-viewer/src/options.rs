//! What the viewer opens with: its command line, which is also the query of its page's address.

use std::path::PathBuf;

use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use wayfield_gen::{Noise, Style};
use wayfield_io::{LoadOptions, parse_size};

use crate::{Design, Generator, Mode, Overlay, scene::Light};

/// The most bots that the viewer runs.
pub const MAX_BOTS: u32 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  wayfield-viewer
  wayfield-viewer --style organic --size 512x512 --seed 7 --hour 21
  wayfield-viewer warehouse.map --bots 500 --overlay congestion
  wayfield-viewer --route --screenshot city.png";

/// Watch, edit and experiment with Wayfield's worlds in 3D
#[derive(Clone, Debug, Parser)]
#[command(name = "wayfield-viewer", version, after_help = EXAMPLES, allow_negative_numbers = true)]
#[expect(missing_docs, reason = "the groups of options have headings instead")]
pub struct Options {
    /// A map to open [default: a generated world]
    pub map: Option<PathBuf>,
    /// Write a PNG picture and open no window
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// The size of the window or the screenshot, in pixels
    #[arg(long, value_name = "WxH", default_value = "1440x900", value_parser = parse_window)]
    pub window: [u32; 2],
    /// Begin with the panel hidden
    #[arg(long)]
    pub no_panel: bool,
    #[command(flatten, next_help_heading = "What to show")]
    pub show: Show,
    #[command(flatten, next_help_heading = "The generated world, as for `wayfield generate`")]
    pub world: WorldOptions,
    #[command(flatten)]
    pub reading: LoadOptions,
}

/// What to show of the world.
#[derive(Clone, Debug, clap::Args)]
pub struct Show {
    /// The number of bots [default: by the size of the map]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_BOTS)))]
    pub bots: Option<u32>,
    /// Run this many ticks first
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ticks: u32,
    /// Begin with the bots paused
    #[arg(long)]
    pub paused: bool,
    /// Show a route between two random cells
    #[arg(long)]
    pub route: bool,
    /// Show the search for that route: A* beside the fast strategy
    #[arg(long)]
    pub race: bool,
    /// How the camera moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub camera: Mode,
    /// What colours the ground
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub overlay: Overlay,
    /// The time of day, from 12 to 22
    #[arg(long, default_value = "16", value_parser = parse_hour)]
    pub hour: f32,
}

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
    /// The same seed gives the same world [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// City: the pattern of the streets
    #[arg(long, ignore_case = true, value_parser = named::<Style>(&Style::ALL.map(Style::name)))]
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
    #[arg(long, ignore_case = true, value_parser = named::<Noise>(&Noise::ALL.map(Noise::name)))]
    noise: Option<Noise>,
    /// Paths: the standard deviation of white noise
    #[arg(long, value_name = "CELLS")]
    noise_deviation: Option<f64>,
}

impl Options {
    /// Reads the query of an address, in which `?seed=7&paused` means `--seed=7 --paused`.
    ///
    /// Names that are no options are passed over, since sites add their own to shared links.
    pub fn from_query(query: &str) -> Result<Self, clap::Error> {
        let command = <Self as clap::CommandFactory>::command();
        let is_option = |pair: &&str| {
            let name = pair.split('=').next();
            command.get_arguments().any(|option| option.get_long() == name)
        };
        let pairs = query.trim_start_matches('?').split('&').filter(is_option);
        Self::try_parse_from(
            [String::new()].into_iter().chain(pairs.map(|pair| format!("--{pair}"))),
        )
    }

    /// The world that the options ask for.
    pub fn design(&self) -> Design {
        fn set<T>(setting: &mut T, option: Option<T>) {
            option.into_iter().for_each(|value| *setting = value);
        }
        let (options, mut design) = (&self.world, Design::default());
        set(&mut design.generator, options.world);
        set(&mut design.seed, options.seed);
        for (side, wanted) in
            design.size_mut().into_iter().zip(options.size.into_iter().flat_map(<[_; 2]>::from))
        {
            *side = wanted;
        }
        let Design { city, blocks, paths, .. } = &mut design;
        set(&mut city.style, options.style);
        set(&mut city.block_size, options.block_size);
        set(&mut city.density, options.density);
        set(&mut city.storeys, options.storeys);
        set(&mut city.parks, options.parks);
        city.river &= !options.no_river;
        set(&mut blocks.walls, options.walls);
        set(&mut blocks.buildings, options.buildings);
        set(&mut paths.count, options.count);
        set(&mut paths.obstacles, options.obstacles);
        set(&mut paths.noise, options.noise);
        set(&mut paths.noise_deviation, options.noise_deviation);
        design
    }
}

fn named<T>(names: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names.iter().copied())
        .try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}

fn parse_window(text: &str) -> Result<[u32; 2], &'static str> {
    let size: [usize; 2] = parse_size(text)?.into();
    let fits = size.iter().all(|side| (16..=8192).contains(side));
    fits.then(|| size.map(|side| side as u32)).ok_or("each side must be from 16 to 8192")
}

fn parse_hour(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|hour| Light::HOURS.contains(hour)).ok_or("it must be from 12 to 22")
}
