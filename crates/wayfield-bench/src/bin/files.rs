//! How long a 4096² map takes to load from each format, and how much memory that needs.
//!
//! An argument keeps only the files whose names contain it.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use peak_alloc::PeakAlloc;
use rand::Rng;
use wayfield::{Cell, Grid, Layer};
use wayfield_bench::best_of_three;
use wayfield_gen::{City, World, random::stream};
use wayfield_io::{LoadOptions, load, save_map, save_table};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const SIDE: u16 = 4096;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let bench = Bench { folder: folder.path(), only: std::env::args().nth(1).unwrap_or_default() };
    println!("| File | MB | Load, ms | Target, ms | Peak memory ÷ the world's |");
    println!("|---|--:|--:|--:|--:|");

    // Scattered walls compress worst, and defeat the prediction of branches.
    let mut random = stream(1, "files", 0);
    let walls = World::from(Grid::from_fn(SIDE.into(), SIDE.into(), |_| random.random_bool(0.8))?);
    for extension in ["map", "wayfield", "npy", "csv", "png", "pgm", "tmx", "json", "txt"] {
        bench.saved(&format!("walls.{extension}"), &walls)?;
    }
    let numbers = layer(|cell| walls.grid.is_walkable(cell).into());
    bench.run("walls-float64.npy", &walls, |path| Ok(save_table(path, &numbers)?))?;
    bench.run("walls-fortran.npy", &walls, |path| save_by_columns(path, &walls.grid))?;
    bench.run("walls-rgba.png", &walls, |path| save_rgba(path, &walls.grid))?;

    let patch = |cell: Cell| f64::from((cell.x / 37 * 7 + cell.y / 29 * 3) % 10);
    let costs = World::from(Grid::from_costs(layer(patch))?);
    for extension in ["wayfield", "npy", "csv"] {
        bench.saved(&format!("costs.{extension}"), &costs)?;
    }
    if "city.wayfield".contains(&bench.only) {
        let city = City { width: SIDE.into(), height: SIDE.into(), ..City::default() };
        bench.saved("city.wayfield", &city.generate(1)?)?;
    }
    Ok(())
}

struct Bench<'a> {
    folder: &'a Path,
    only: String,
}

impl Bench<'_> {
    fn saved(&self, name: &str, world: &World) -> Result<()> {
        self.run(name, world, |path| Ok(save_map(path, world).map(drop)?))
    }

    fn run(&self, name: &str, world: &World, write: impl Fn(&Path) -> Result<()>) -> Result<()> {
        if !name.contains(&self.only) {
            return Ok(());
        }
        let path = self.folder.join(name);
        write(&path)?;
        let extension = name.rsplit('.').next().unwrap_or(name);
        let costs = matches!(extension, "npy" | "csv" | "json");
        let options = LoadOptions { costs, ..LoadOptions::default() };

        let before = MEMORY.current_usage();
        MEMORY.reset_peak_usage();
        let loaded = load(&path, &options)?;
        let ratio =
            (MEMORY.peak_usage() - before) as f64 / (MEMORY.current_usage() - before) as f64;
        ensure!(loaded == *world, "{name} came back changed");
        drop(loaded);

        let ms = 1e3 * best_of_three(|| load(&path, &options));
        let target = match extension {
            "map" | "npy" | "wayfield" => "100",
            "csv" | "png" => "400",
            _ => "",
        };
        let megabytes = fs::metadata(&path)?.len() as f64 / 1e6;
        println!("| `{name}` | {megabytes:.1} | {ms:.0} | {target} | {ratio:.1} |");
        Ok(fs::remove_file(path)?)
    }
}

fn cells() -> impl Iterator<Item = Cell> {
    wayfield::Rect::new(0, 0, SIDE, SIDE).cells()
}

fn layer(value: impl Fn(Cell) -> f64) -> Layer<f64> {
    Layer::from_fn(SIDE, SIDE, value)
}

fn save_by_columns(path: &Path, grid: &Grid) -> Result<()> {
    let header = format!("{{'descr': '|b1', 'fortran_order': True, 'shape': ({SIDE}, {SIDE})}}\n");
    let mut bytes =
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    bytes.extend(cells().map(|cell| u8::from(grid.is_walkable((cell.y, cell.x)))));
    Ok(fs::write(path, bytes)?)
}

fn save_rgba(path: &Path, grid: &Grid) -> Result<()> {
    let color =
        |cell| if grid.is_walkable(cell) { [250, 245, 235, 255] } else { [30, 40, 60, 255] };
    let mut encoder = png::Encoder::new(fs::File::create(path)?, SIDE.into(), SIDE.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let pixels: Vec<[u8; 4]> = cells().map(color).collect();
    Ok(encoder.write_header()?.write_image_data(pixels.as_flattened())?)
}
