//! Wayfield's own file, which holds all of a world. docs/formats.md gives its layout.

mod cells;
mod check;

use std::io::{self, BufRead, Read, Write};

use flate2::{CrcReader, CrcWriter};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use serde::{Deserialize, Serialize};
use wayfield::{Link, Spot};
use wayfield_gen::{Frame, Location, Plan, Recipe, Terrain, World};

use self::cells::{Floor, read_layer, write_layer};
use crate::fault::{Fault, Reading, quoted, refuse};

pub(crate) const SIGNATURE: &str = "wayfield scene ";
const VERSION: u32 = 1;
const MAX_HEADER_BYTES: u64 = 1 << 26;

/// The second line: the small parts of the world, and which large ones follow.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    floors: Vec<Floor>,
    links: Vec<StoredLink>,
    storeys: bool,
    terrain: bool,
    plan_bytes: Option<u64>,
    frame: Frame,
    location: Option<Location>,
    recipe: Option<Recipe>,
}

/// A link whose ends are `[x, y, floor]`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLink {
    from: [u16; 3],
    to: [u16; 3],
    cost: f64,
    two_way: bool,
}

impl From<&Link> for StoredLink {
    fn from(&Link { from, to, cost, two_way }: &Link) -> Self {
        let [from, to] = [from, to].map(|Spot { floor, cell }| [cell.x, cell.y, floor]);
        Self { from, to, cost, two_way }
    }
}

impl From<StoredLink> for Link {
    fn from(StoredLink { from, to, cost, two_way }: StoredLink) -> Self {
        let [from, to] = [from, to].map(|[x, y, floor]| Spot::new((x, y), floor));
        Self { from, to, cost, two_way }
    }
}

pub(crate) fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    // What could not be read back is refused while an older file is still whole.
    check::world(world).map_err(io::Error::other)?;
    // Every field is named, so that one added to a world cannot be left out here.
    let World { grid, floors, links, storeys, terrain, plan, location, frame, recipe } = world;
    let grids = || [grid].into_iter().chain(floors);
    let plan = plan.as_ref().map(rmp_serde::to_vec_named).transpose().map_err(io::Error::other)?;
    let header = Header {
        floors: grids().map(Floor::of).collect(),
        links: links.iter().map(StoredLink::from).collect(),
        storeys: storeys.is_some(),
        terrain: terrain.is_some(),
        plan_bytes: plan.as_ref().map(|bytes| bytes.len() as u64),
        frame: *frame,
        location: *location,
        recipe: recipe.clone(),
    };
    let line = serde_json::to_string(&header)?;
    if line.len() as u64 >= MAX_HEADER_BYTES {
        return Err(io::Error::other("the links do not fit in a header of 64 MB"));
    }
    let mut out = CrcWriter::new(out);
    writeln!(out, "{SIGNATURE}{VERSION}\n{line}")?;
    out.write_all(&plan.unwrap_or_default())?;

    let info = FrameInfo::new().block_size(BlockSize::Max256KB);
    let mut packed = FrameEncoder::with_frame_info(info, &mut out);
    grids().zip(&header.floors).try_for_each(|(grid, floor)| floor.write(grid, &mut packed))?;
    storeys.iter().try_for_each(|storeys| packed.write_all(storeys.values()))?;
    terrain.iter().try_for_each(|kinds| write_layer(kinds, |kind| [kind as u8], &mut packed))?;
    packed.finish()?;
    let checksum = out.crc().sum();
    out.into_inner().write_all(&checksum.to_le_bytes())
}

pub(crate) fn read(stream: impl BufRead) -> Reading<World> {
    let mut stream = CrcReader::new(stream);
    read_version(&mut stream)?;
    let Header { floors, links, storeys, terrain, plan_bytes, frame, location, recipe } =
        read_header(&mut stream)?;
    let plan = plan_bytes.map(|length| read_plan(&mut stream, length)).transpose()?;

    let mut packed = FrameDecoder::new(&mut stream);
    let mut floors =
        floors.iter().map(|floor| floor.read(&mut packed)).collect::<Reading<Vec<_>>>()?;
    let grid = floors.remove(0);
    let storeys = storeys.then(|| read_layer("the storeys", &grid, 256, |[n]| n, &mut packed));
    let storeys = storeys.transpose()?;
    let kinds = Terrain::ALL.len();
    let kind = |[number]: [u8; 1]| Terrain::ALL[usize::from(number).min(kinds - 1)];
    let terrain = terrain.then(|| read_layer("the terrain", &grid, kinds, kind, &mut packed));
    let terrain = terrain.transpose()?;
    if packed.read(&mut [0]).map_err(|cause| Fault::reading("its cells", cause))? != 0 {
        refuse!("the cells run on past what the header lists");
    }
    drop(packed);
    read_checksum(stream)?;
    let links = links.into_iter().map(Link::from).collect();
    let world = World { grid, floors, links, storeys, terrain, plan, location, frame, recipe };
    check::world(&world).map_err(Fault::new)?;
    Ok(world)
}

fn read_version(stream: &mut impl BufRead) -> Reading<()> {
    let mut line = Vec::new();
    stream.take(64).read_until(b'\n', &mut line)?;
    let version =
        line.strip_prefix(SIGNATURE.as_bytes()).and_then(|rest| str::from_utf8(rest).ok());
    match version.and_then(|version| version.trim().parse::<u64>().ok()) {
        Some(1) => Ok(()),
        Some(newer @ 2..) => refuse!(
            "this is version {newer} of the scene format, and Wayfield {} reads up to version \
             {VERSION}; update Wayfield",
            env!("CARGO_PKG_VERSION")
        ),
        _ => refuse!("this is no Wayfield scene: it starts with {}", quoted(line)),
    }
}

fn read_header(stream: &mut impl BufRead) -> Reading<Header> {
    let mut line = Vec::new();
    stream.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
    let header: Header = serde_json::from_slice(&line)
        .map_err(|error| Fault::new(format!("the header is cut short or damaged: {error}")))?;
    check::sizes(header.floors.iter().map(Floor::size)).map_err(Fault::new)?;
    Ok(header)
}

fn read_plan(stream: &mut impl Read, length: u64) -> Reading<Plan> {
    let mut bytes = Vec::new();
    if stream.take(length).read_to_end(&mut bytes)? as u64 != length {
        refuse!("the file ends within its streets and buildings");
    }
    let mut decoder = rmp_serde::Deserializer::from_read_ref(&bytes);
    decoder.set_max_depth(16);
    let damaged = |error| Fault::reading("its streets and buildings", io::Error::other(error));
    Plan::deserialize(&mut decoder).map_err(damaged)
}

fn read_checksum(stream: CrcReader<impl BufRead>) -> Reading<()> {
    let (expected, mut stream, mut found) = (stream.crc().sum(), stream.into_inner(), [0; 4]);
    stream.read_exact(&mut found).map_err(|cause| Fault::reading("its checksum", cause))?;
    if u32::from_le_bytes(found) != expected || !stream.fill_buf()?.is_empty() {
        refuse!("the file is damaged: its checksum does not match");
    }
    Ok(())
}
