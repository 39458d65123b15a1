//! Triangles from outlines and lines.

use wayfield_gen::{Point, geometry};

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// Triangles, anticlockwise seen from outside. `x` is the map's, `y` is up, and `z` is the map's `y`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners, in cells.
    pub positions: Vec<[f32; 3]>,
    /// The unit normal at each corner.
    pub normals: Vec<[f32; 3]>,
    /// Indexes into `positions`.
    pub triangles: Vec<[u32; 3]>,
}

/// The triangles that fill `outline`, which need not be convex: clockwise, as indexes into it.
pub fn triangulate(outline: &[Point]) -> Vec<[u32; 3]> {
    let turn = |corners: [u32; 3]| geometry::area(&corners.map(|corner| outline[corner as usize]));
    // Most outlines are convex, and a fan fills those.
    let fan: Vec<_> = (2..outline.len() as u32).map(|corner| [0, corner - 1, corner]).collect();
    if fan.iter().all(|&corners| turn(corners) >= 0.0) {
        return fan;
    }
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        outline.iter().map(|&point| [point.x, point.y]),
        &[],
        &mut corners,
    );
    let clockwise =
        |&[a, b, c]: &[u32; 3]| if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
    corners.as_chunks().0.iter().map(clockwise).collect()
}

impl Mesh {
    /// Adds the level surface inside `outline`, which need not be convex, at `height`.
    pub(super) fn add_surface(&mut self, outline: &[Point], height: f32) {
        let first = self.positions.len() as u32;
        outline.iter().for_each(|&point| self.add_corner(point, height, UP));
        self.triangles.extend(
            triangulate(outline).into_iter().map(|[a, b, c]| [first + a, first + c, first + b]),
        );
    }

    /// Adds the walls and roof of a block on a clockwise `outline`.
    pub(super) fn add_prism(&mut self, outline: &[Point], height: f32) {
        self.add_surface(outline, height);
        for (from, to) in geometry::sides(outline).filter(|(from, to)| from != to) {
            let (first, outwards) = (self.positions.len() as u32, -(to - from).unit().right());
            for (point, level) in [(from, 0.0), (from, height), (to, height), (to, 0.0)] {
                self.add_corner(point, level, [outwards.x as f32, 0.0, outwards.y as f32]);
            }
            self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
    }

    fn add_corner(&mut self, point: Point, height: f32, normal: [f32; 3]) {
        self.positions.push([point.x as f32, height, point.y as f32]);
        self.normals.push(normal);
    }
}
