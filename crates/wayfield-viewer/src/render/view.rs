//! The numbers that the shaders read, and which chunks they can see.

use bytemuck::{Pod, Zeroable};
use glam::{
    Mat4, Vec2, Vec3, Vec4,
    camera::rh::{proj::directx::orthographic, view::look_to_mat4},
};

use crate::{
    Frame, Pose, Stamped,
    camera::on_ground,
    scene::{Mark, Prop, Shape},
};

pub const SHADOW_SIZE: u32 = 4096;
/// No building is higher.
const CEILING: f32 = 480.0;

/// As `View` in common.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct View {
    pub matrix: Mat4,
    pub sun_matrix: Mat4,
    rest: [Vec4; 9],
}

impl View {
    pub fn new(frame: &Frame, [width, height]: [u32; 2]) -> Self {
        let Frame { pose, light, scene, .. } = frame;
        let (middle, radius) = shadowed(pose, scene.size());
        let depth = radius + CEILING / light.sun.y;
        let sun_matrix = orthographic(-radius, radius, -radius, radius, -depth, depth)
            * look_to_mat4(on_ground(middle), -light.sun, Vec3::Y);
        let has_overlay = f32::from(u8::from(frame.overlay.is_some()));
        let searched = frame.search.map_or(0.0, |(_, shown)| shown as f32);
        Self {
            matrix: pose.matrix(width as f32 / height as f32),
            sun_matrix,
            rest: [
                pose.eye().extend(pose.span / pose.distance() / height as f32),
                on_ground(pose.target).extend(pose.span),
                light.sun.extend(light.night),
                light.direct.extend(2.0 * radius / SHADOW_SIZE as f32),
                light.ambient.extend(frame.squash),
                light.haze.extend(frame.glide),
                light.depths.extend(frame.time),
                scene.size().extend(has_overlay).extend(searched),
                Vec4::splat(scene.storey()),
            ],
        }
    }
}

/// All that decides what a frame looks like, so that the same picture is not drawn twice.
#[derive(PartialEq)]
pub struct Likeness {
    view: View,
    stamps: [Option<u64>; 5],
    marks: Vec<Mark>,
    markers: Vec<(Shape, Prop)>,
}

impl Likeness {
    pub fn new(frame: &Frame, view: View) -> Self {
        let stamps = [
            frame.scene.chunks().iter().map(Stamped::stamp).max(),
            Some(frame.bots.stamp()),
            frame.overlay.map(Stamped::stamp),
            frame.route.map(Stamped::stamp),
            frame.search.map(|(marks, _)| marks.stamp()),
        ];
        Self { view, stamps, marks: frame.marks.clone(), markers: frame.markers.clone() }
    }
}

/// The middle and radius of the ground that gets shadows. They change in steps, so that shadows
/// are seldom drawn anew and do not crawl as the camera moves.
fn shadowed(pose: &Pose, map: Vec2) -> (Vec2, f32) {
    let radius = (pose.span * 2.2).max(160.0).log2().ceil().exp2();
    let whole_map = map.length() / 2.0 + 40.0;
    if radius >= whole_map {
        return (map / 2.0, whole_map);
    }
    let ahead = pose.target + pose.heading() * pose.pitch.cos() * radius * 0.3;
    ((ahead * 8.0 / radius).round() * radius / 8.0, radius)
}

/// A test of whether any of a box may lie in the picture that `matrix` makes.
pub fn sight(matrix: Mat4) -> impl Fn(&[Vec3; 2]) -> bool {
    let [x, y, w] = [0, 1, 3].map(|row| matrix.row(row));
    let planes = [w + x, w - x, w + y, w - y];
    move |&[low, high]| {
        let farthest = |plane: Vec4| Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high, low);
        planes.iter().all(|&plane| plane.dot(farthest(plane).extend(1.0)) >= 0.0)
    }
}
