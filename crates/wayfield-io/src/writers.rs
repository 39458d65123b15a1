//! Each format that a world is written in: its extension, its writer, and what it can hold.

use std::io::{self, Write};

use wayfield_gen::World;

use crate::{
    Overlay, image,
    model::gltf,
    movingai,
    parts::{Holds, Part},
    picture::{Drawing, png, svg},
    ros, scene,
    streets::{geojson, graphml},
    table::write::{Notation, write_drawing, write_map},
    tiled,
};

/// What a writer is given.
pub(crate) struct Job<'a> {
    pub world: &'a World,
    pub overlay: &'a Overlay,
    /// The name of the image that goes with the file, in a format that has one.
    pub image: &'a str,
}

pub(crate) type WriteFn = fn(&Job, &mut dyn Write) -> io::Result<()>;

#[derive(Clone, Copy)]
pub(crate) struct Writer {
    pub extension: &'static str,
    pub write: WriteFn,
    /// An image that is written beside the file: the end of its name, and its writer.
    pub image: Option<(&'static str, WriteFn)>,
    pub holds: Holds,
}

const fn view(extension: &'static str, write: WriteFn) -> Writer {
    Writer { extension, write, image: None, holds: Holds::ViewWithout(&[]) }
}

const fn map(extension: &'static str, holds: &'static [Part], write: WriteFn) -> Writer {
    Writer { holds: Holds::WallsAnd(holds), ..view(extension, write) }
}

const COSTS: &[Part] = &[Part::DigitCosts, Part::OtherCosts];
const TILES: WriteFn = |job, out| tiled::write::write_image(&job.world.grid, out);
const TILED: Writer = Writer {
    image: Some(("tmx.png", TILES)),
    ..map("tmx", &[Part::DigitCosts, Part::OtherCosts, Part::Offset], |job, out| {
        tiled::write::write_xml(job.world, job.image, out)
    })
};
const PGM: Writer = map("pgm", &[], |job, out| image::netpbm::write(&job.world.grid, out));
const ROS: Writer = Writer {
    image: Some((PGM.extension, PGM.write)),
    ..map("yaml", &[Part::Scale], |job, out| ros::write(job.world, job.image, out))
};
const GLB: Writer = Writer {
    holds: Holds::ViewWithout(&[Part::OpenedCells]),
    ..view("glb", |job, mut out| gltf::write_binary(job.world, &mut out))
};

/// A PNG with a pixel a cell, which is written in place of the picture when a map is wanted.
pub(crate) const PNG_MAP: Writer =
    map("png", &[], |job, out| image::png::write(&job.world.grid, out));

pub(crate) const WRITERS: &[Writer] = &[
    map("wayfield", &Part::ALL, |job, out| scene::write(job.world, out)),
    map("map", &[], |job, mut out| movingai::write(&job.world.grid, &mut out)),
    TILED,
    Writer {
        extension: "tmj",
        image: Some(("tmj.png", TILES)),
        write: |job, out| tiled::write::write_json(job.world, job.image, out),
        ..TILED
    },
    ROS,
    Writer { extension: "yml", ..ROS },
    PGM,
    map("csv", COSTS, |job, out| write_map(Notation::Csv, &job.world.grid, out)),
    map("tsv", COSTS, |job, out| write_map(Notation::Tsv, &job.world.grid, out)),
    map("npy", COSTS, |job, out| write_map(Notation::Npy, &job.world.grid, out)),
    map("json", COSTS, |job, out| write_map(Notation::Json, &job.world.grid, out)),
    map("txt", &[Part::DigitCosts], |job, out| write_drawing(&job.world.grid, out)),
    view("png", |job, out| png::write(&Drawing::still(job.world, job.overlay), out)),
    view("svg", |job, mut out| svg::write(&Drawing::still(job.world, job.overlay), &mut out)),
    view("geojson", |job, mut out| geojson::write(job.world, &mut out)),
    Writer {
        holds: Holds::ViewWithout(&[Part::AddedWalls, Part::OpenedCells]),
        ..view("graphml", |job, mut out| graphml::write(job.world, &mut out))
    },
    GLB,
    Writer {
        extension: "gltf",
        write: |job, mut out| gltf::write_json(job.world, &mut out),
        ..GLB
    },
];
