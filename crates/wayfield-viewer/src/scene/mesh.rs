//! What the renderer draws: triangles, copies of a few shapes, and marks on the ground.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wayfield::Cell;
use wayfield_gen::Point;

/// How a surface is shaded. The shader knows these by their numbers.
#[derive(Clone, Copy)]
pub(crate) enum Finish {
    Plain,
    Masonry,
    Glass,
    Glow,
    Water,
    Grass,
    /// Plain, with the lines between cells.
    Tiles,
    /// Plain, and lit by lamps at night.
    Street,
}

/// A colour and a finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint([u8; 4]);

impl Paint {
    pub(crate) const fn new(rgb: u32, finish: Finish) -> Self {
        Self(rgba(rgb, finish as u8))
    }

    pub(crate) const fn plain(rgb: u32) -> Self {
        Self::new(rgb, Finish::Plain)
    }
}

pub(crate) const fn rgba(rgb: u32, alpha: u8) -> [u8; 4] {
    (rgb << 8 | alpha as u32).to_be_bytes()
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// How many windows lie before it along its wall.
    pub bay: f32,
    /// The way its face looks.
    pub normal: [i8; 4],
    /// How its face is painted.
    pub paint: Paint,
}

/// Triangles, clockwise when seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three corners for each triangle.
    pub indices: Vec<u32>,
}

/// The width of a window with its piece of wall, in cells.
const BAY: f32 = 1.35;

impl Mesh {
    /// Adds a convex face.
    pub(crate) fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let first = self.vertices.len() as u32;
        let normal = (corners[corners.len() - 1] - corners[1]).cross(corners[2] - corners[0]);
        let normal = (normal.normalize_or(Vec3::Y) * 127.0).extend(0.0).to_array().map(|n| n as i8);
        self.vertices.extend(corners.iter().map(|&position| Vertex {
            position,
            bay: 0.0,
            normal,
            paint,
        }));
        let fan = first + 1..first + corners.len() as u32 - 1;
        self.indices.extend(fan.flat_map(|corner| [first, corner, corner + 1]));
    }

    /// Adds a level, convex face.
    pub(crate) fn patch(&mut self, outline: &[Point], height: f32, paint: Paint) {
        self.face(&ring(outline, height), paint);
    }

    /// Adds the faces between two rings of as many corners, each with a whole number of windows.
    pub(crate) fn loft(&mut self, lower: &[Vec3], upper: &[Vec3], paint: Paint) {
        for a in 0..lower.len() {
            let b = (a + 1) % lower.len();
            self.face(&[lower[a], lower[b], upper[b], upper[a]], paint);
            let last = self.vertices.len() - 1;
            let bays = (lower[a].distance(lower[b]) / BAY).round();
            // Each wall counts from its own number, so that other windows are lit on each.
            let first = (last % 29 * 17) as f32;
            for (corner, bay) in [0.0, bays, bays, 0.0].into_iter().enumerate() {
                self.vertices[last - 3 + corner].bay = first + bay;
            }
        }
    }
}

/// A copy of a [`Shape`](super::Shape), moved, stretched and painted.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Prop {
    /// The middle of its foot.
    pub at: Vec3,
    /// Its width, height and depth.
    pub size: Vec3,
    /// Replaces the shape's finish and multiplies its colours.
    pub paint: Paint,
}

/// A line on the ground with round ends. It is never thinner than a few pixels.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// Its width in cells, and its least width in pixels.
    pub width: [f32; 2],
    /// Its colour and opacity.
    pub color: [u8; 4],
}

pub(crate) const WHITE: u32 = 0xffffff;

/// A line with a white edge, which shows on any ground.
pub(crate) fn edged_line(points: impl Iterator<Item = Vec2>, width: f32, color: u32) -> Vec<Mark> {
    let points = Vec::from_iter(points);
    let layer = |(width, color)| {
        let color = rgba(color, 255);
        points.windows(2).map(move |ends| Mark { from: ends[0], to: ends[1], width, color })
    };
    [([width + 0.2, 7.5], WHITE), ([width, 4.5], color)].into_iter().flat_map(layer).collect()
}

/// A bot during one tick. The shader moves and turns it, so a frame costs no work for each bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Glide {
    /// The cell that it leaves.
    pub from: [u16; 2],
    /// The cell that it enters.
    pub to: [u16; 2],
    /// The step that it faced before, and the step that it faces now.
    pub facing: [[i8; 2]; 2],
}

pub(crate) fn ring(outline: &[Point], height: f32) -> Vec<Vec3> {
    outline.iter().map(|point| Vec3::new(point.x as f32, height, point.y as f32)).collect()
}

/// The middle of a cell.
pub fn centre(cell: impl Into<[u16; 2]>) -> Vec2 {
    Vec2::from(cell.into().map(f32::from)) + 0.5
}

/// A number for a cell that looks random.
pub(crate) fn luck(cell: Cell) -> u64 {
    wayfield_gen::random::scramble(u64::from(cell.x) << 16 | u64::from(cell.y))
}
