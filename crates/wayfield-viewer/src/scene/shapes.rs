//! The few shapes of which there are many copies.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::mesh::{Finish, Mesh, Paint};

/// A shape about one cell in size, standing on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A wall, or a building that has no outline.
    Block,
    /// A tree.
    Tree,
    /// Marks a start.
    Pin,
    /// Marks a goal.
    Flag,
    /// A bot that faces along `x`.
    Bot,
}

/// Takes the colour of each copy.
const TINTED: Paint = Paint::plain(0xffffff);

impl Shape {
    /// Every shape, each at the index of its number.
    pub const ALL: [Self; 5] = [Self::Block, Self::Tree, Self::Pin, Self::Flag, Self::Bot];

    /// Its triangles.
    pub fn mesh(self) -> Mesh {
        let mut mesh = Mesh::default();
        match self {
            Self::Block => block(&mut mesh, vec3(-0.5, 0.0, -0.5), vec3(0.5, 1.0, 0.5), TINTED),
            Self::Tree => {
                lathe(&mut mesh, 3, &[[0.07, 0.0], [0.06, 0.3]], Paint::plain(0xc07868));
                let crown = [[0.2, 0.24], [0.5, 0.48], [0.36, 0.84], [0.0, 1.0]];
                lathe(&mut mesh, 6, &crown, TINTED);
            }
            Self::Pin => {
                let drop = [[0.0, 0.0], [0.4, 1.15], [0.47, 1.45], [0.4, 1.7], [0.22, 1.87]];
                lathe(&mut mesh, 16, &drop, TINTED);
                lathe(&mut mesh, 16, &[[0.22, 1.87], [0.0, 1.92]], TINTED);
            }
            Self::Flag => {
                lathe(&mut mesh, 8, &[[0.07, 0.0], [0.07, 2.3], [0.0, 2.4]], TINTED);
                let pole = [vec3(0.0, 1.3, -0.1), vec3(0.0, 2.3, -0.3), vec3(0.0, 2.3, 0.3)];
                let pole = [pole[0], pole[2], pole[1]];
                mesh.loft(&pole, &[vec3(1.4, 1.9, 0.0); 3], TINTED);
                mesh.face(&[pole[0], pole[2], pole[1]], TINTED);
            }
            Self::Bot => bot(&mut mesh),
        }
        mesh
    }
}

fn block(mesh: &mut Mesh, low: Vec3, high: Vec3, paint: Paint) {
    let corners = [[low.x, low.z], [high.x, low.z], [high.x, high.z], [low.x, high.z]];
    let [foot, top] = [low.y, high.y].map(|height| corners.map(|[x, z]| vec3(x, height, z)));
    mesh.loft(&foot, &top, paint);
    mesh.face(&top, paint);
}

/// Spins a profile of radii and heights about the upright axis.
fn lathe(mesh: &mut Mesh, sides: u8, profile: &[[f32; 2]], paint: Paint) {
    let ring = |[radius, height]: [f32; 2]| -> Vec<Vec3> {
        let spoke = |side| Vec2::from_angle(f32::from(side) * TAU / f32::from(sides)) * radius;
        (0..sides).map(spoke).map(|spoke| vec3(spoke.x, height, spoke.y)).collect()
    };
    for pair in profile.windows(2) {
        mesh.loft(&ring(pair[0]), &ring(pair[1]), paint);
    }
}

/// A hull with a pointed nose, under a cab whose windscreen shines.
fn bot(mesh: &mut Mesh) {
    let outline = [[-0.42, -0.34], [0.2, -0.34], [0.5, 0.0], [0.2, 0.34], [-0.42, 0.34]];
    let ring = |scale: f32, back: f32, height: f32| {
        outline.map(|[x, z]| vec3(x * scale - back, height, z * scale))
    };
    let (foot, deck, roof) = (ring(0.88, 0.0, 0.05), ring(1.0, 0.0, 0.36), ring(0.6, 0.1, 0.66));
    mesh.loft(&foot, &deck, TINTED);
    for side in 0..outline.len() {
        let next = (side + 1) % outline.len();
        let is_front = side == 1 || side == 2;
        let paint = if is_front { Paint::new(0xffffff, Finish::Glow) } else { TINTED };
        mesh.face(&[deck[side], deck[next], roof[next], roof[side]], paint);
    }
    mesh.face(&roof, TINTED);
}
