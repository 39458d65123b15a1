//! What the viewer opens with: its command line, which is also the query of its page's address.

use std::{ffi::OsString, path::PathBuf};

use clap::{CommandFactory, Parser, error::ErrorKind};
use wayfield_io::{LoadOptions, parse_size};

use crate::{Design, Mode, Overlay, scene::Light, world_options::WorldOptions};

/// The most bots that the viewer runs.
pub const MAX_BOTS: u32 = 1_000_000;
/// No bot is shown until these have run, and a page stands still meanwhile.
const MAX_FIRST_TICKS: i64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  wayfield-viewer
  wayfield-viewer --style organic --size 512x512 --seed 7 --hour 21
  wayfield-viewer my.map --bots 500 --overlay congestion
  wayfield-viewer --route --screenshot city.png";

/// Watch, edit and experiment with Wayfield's worlds in 3D
#[derive(Clone, Debug, Parser)]
#[command(name = "wayfield-viewer", version, after_help = EXAMPLES, allow_negative_numbers = true)]
#[expect(missing_docs, reason = "the groups of options have headings instead")]
pub struct Options {
    /// A map to open [default: a generated world]
    pub map: Option<PathBuf>,
    /// The same seed gives the same world, bots and route
    #[arg(long, value_name = "N", default_value_t = Design::default().seed)]
    pub seed: u64,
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
    world: WorldOptions,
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
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_FIRST_TICKS))]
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

impl Options {
    /// Reads a command line, whose first item is the program's name.
    pub fn from_args(
        args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self, clap::Error> {
        let options = Self::try_parse_from(args)?;
        match options.idle() {
            Some(problem) => Err(Self::command().error(ErrorKind::ArgumentConflict, problem)),
            None => Ok(options),
        }
    }

    /// Reads the query of an address, in which `?seed=7&paused` means `--seed=7 --paused`.
    ///
    /// Names that are no options are passed over, since sites add their own to shared links.
    pub fn from_query(query: &str) -> Result<Self, clap::Error> {
        let (mut command, mut args) = (Self::command(), vec![String::new()]);
        for (name, value) in form_urlencoded::parse(query.trim_start_matches('?').as_bytes()) {
            let name = name.replace('_', "-");
            if matches!(&*name, "screenshot" | "window") {
                let problem = format!("--{name} is only for the desktop");
                return Err(command.error(ErrorKind::UnknownArgument, problem));
            }
            if command.get_arguments().any(|option| option.get_long() == Some(&name)) {
                args.push(if value.is_empty() {
                    format!("--{name}")
                } else {
                    format!("--{name}={value}")
                });
            }
        }
        Self::from_args(args)
    }

    /// The world that the options ask for.
    pub fn design(&self) -> Design {
        self.world.design(self.seed)
    }

    /// Names an option that would make no difference.
    fn idle(&self) -> Option<String> {
        let reads_nothing = self.screenshot.is_some() && self.map.is_none();
        if reads_nothing && self.reading != LoadOptions::default() {
            return Some("the options for reading a map need one".into());
        }
        self.world.idle()
    }
}

fn parse_window(text: &str) -> Result<[u32; 2], &'static str> {
    let size: [usize; 2] = parse_size(text)?.into();
    let fits = size.iter().all(|side| (16..=8192).contains(side));
    fits.then(|| size.map(|side| side as u32)).ok_or("each side must be from 16 to 8192")
}

fn parse_hour(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|hour| Light::HOURS.contains(hour)).ok_or("it must be from 12 to 22")
}
