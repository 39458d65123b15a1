//! Which world to generate, and the command that generates the same one.

use clap::ValueEnum;
use wayfield_gen::{Blocks, City, Noise, Paths, World};

use crate::Error;

/// A kind of generated world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Generator {
    /// Streets, buildings, parks and a river.
    #[default]
    City,
    /// Scattered walls and high-rises.
    Blocks,
    /// Paths that wander from one side to another.
    Paths,
}

/// The settings of every generator, so that each keeps its own while another is chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Design {
    /// The generator in use.
    pub generator: Generator,
    /// Its seed.
    pub seed: u64,
    /// The settings of a city.
    pub city: City,
    /// The settings of a world of blocks.
    pub blocks: Blocks,
    /// The settings of wandering paths.
    pub paths: Paths,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            generator: Generator::City,
            seed: 1,
            city: City::default(),
            blocks: Blocks::default(),
            paths: Paths { count: 12, noise: Noise::Smooth, ..Paths::default() },
        }
    }
}

impl Design {
    /// The width and height of the generator in use.
    pub fn size_mut(&mut self) -> [&mut usize; 2] {
        match self.generator {
            Generator::City => [&mut self.city.width, &mut self.city.height],
            Generator::Blocks => [&mut self.blocks.width, &mut self.blocks.height],
            Generator::Paths => [&mut self.paths.width, &mut self.paths.height],
        }
    }

    /// The command that writes this world to a file.
    pub fn command_line(&self) -> String {
        let options = self.options("--", " ").join(" ");
        format!("wayfield generate {} {options} -o world.map", self.name())
    }

    /// What follows `?` in the address of a page that shows this world.
    pub fn query(&self) -> String {
        format!("world={}&{}", self.name(), self.options("", "=").join("&"))
    }

    pub(crate) fn name(&self) -> &'static str {
        ["city", "blocks", "paths"][self.generator as usize]
    }

    pub(crate) fn generate(mut self) -> Result<World, Error> {
        let [width, height] = self.size_mut().map(|side| *side);
        Error::check_size(width, height)?;
        Ok(match self.generator {
            Generator::City => self.city.generate(self.seed)?,
            Generator::Blocks => self.blocks.generate(self.seed)?,
            Generator::Paths => self.paths.generate(self.seed)?,
        })
    }

    /// The options that `wayfield generate` and the viewer both take.
    fn options(mut self, prefix: &str, joint: &str) -> Vec<String> {
        let option = |name: &str, value: &dyn ToString| {
            format!("{prefix}{name}{joint}{}", value.to_string())
        };
        let [width, height] = self.size_mut().map(|side| *side);
        let mut options = vec![option("size", &format!("{width}x{height}"))];
        let Self { city, blocks, paths, .. } = self;
        match self.generator {
            Generator::City => {
                options.extend([
                    option("style", &city.style.name()),
                    option("block-size", &city.block_size),
                    option("density", &city.density),
                    option("storeys", &city.storeys),
                    option("parks", &city.parks),
                ]);
                options.extend((!city.river).then(|| format!("{prefix}no-river")));
            }
            Generator::Blocks => options
                .extend([option("walls", &blocks.walls), option("buildings", &blocks.buildings)]),
            Generator::Paths => options.extend([
                option("count", &paths.count),
                option("obstacles", &paths.obstacles),
                option("noise", &paths.noise.name()),
            ]),
        }
        if (self.generator, paths.noise) == (Generator::Paths, Noise::White) {
            options.push(option("noise-mean", &paths.noise_mean));
            options.push(option("noise-deviation", &paths.noise_deviation));
        }
        options.push(option("seed", &self.seed));
        options
    }
}
