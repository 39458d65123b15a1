//! Buildings raised from their outlines: houses with hipped roofs, blocks, and stepped towers.

use glam::{Vec3, vec3};
use wayfield::Cell;
use wayfield_gen::{Building, Point, geometry};

use super::mesh::{Finish, Mesh, Paint, Prop, luck, ring};

/// The height of a storey in a city, in cells: lower than life, so that the streets show.
pub const STOREY: f32 = 1.2;
/// From this many storeys on, a building is a tower of glass.
const TOWER: u8 = 14;

const RENDER: [u32; 8] =
    [0xf3ead8, 0xefe0c4, 0xf4f1ea, 0xe9cfae, 0xe3b79a, 0xf0e6d6, 0xdcdcd6, 0xe8d9c8];
const GLASS: [u32; 6] = [0x8fb6d4, 0xb7cbd8, 0x7aa3c4, 0x9cc4c8, 0xd8dde0, 0xd9cbb0];
const TILES: [u32; 7] = [0xc9694a, 0xd27d58, 0xb85f47, 0xcf8a62, 0xc2725a, 0x77808e, 0x8c6f66];
const FLAT_ROOFS: [u32; 4] = [0xcfcac2, 0xb9b9b8, 0xdedad2, 0xa9adb2];
const PLANT: Paint = Paint::plain(0xe4e4e2);

fn pick(colors: &[u32], luck: u64) -> u32 {
    colors[(luck % colors.len() as u64) as usize]
}

/// The paint of the walls of a building.
pub fn facade(storeys: u8, luck: u64) -> Paint {
    if storeys >= TOWER {
        Paint::new(pick(&GLASS, luck), Finish::Glass)
    } else {
        Paint::new(pick(&RENDER, luck), Finish::Masonry)
    }
}

/// Adds `building` to `mesh`, and what stands on its roof to `blocks`.
pub fn raise(building: &Building, mesh: &mut Mesh, blocks: &mut Vec<Prop>) {
    let Building { outline, storeys, door } = building;
    let (luck, height) = (luck(*door), f32::from(*storeys) * STOREY);
    let walls = facade(*storeys, luck);
    let middle = geometry::centroid(outline);
    let is_compact = geometry::sides(outline).all(|(a, b)| (b - a).cross(middle - a) > 0.0);
    let depth = 4.0 * geometry::area(outline) / geometry::perimeter(outline);
    let roof = Paint::plain(pick(&FLAT_ROOFS, luck >> 8));

    if is_compact && *storeys <= 6 && depth < 11.0 {
        mesh.loft(&ring(outline, 0.0), &ring(outline, height), walls);
        hip(mesh, outline, height, Paint::plain(pick(&TILES, luck >> 8)));
    } else if is_compact && *storeys >= TOWER + 6 && !(luck >> 16).is_multiple_of(4) {
        let shoulder = (f32::from(*storeys) * (0.6 + (luck >> 24 & 3) as f32 * 0.09)).round();
        prism(mesh, outline, [0.0, shoulder * STOREY], walls, roof);
        prism(mesh, &shrunk(outline, middle, 0.72), [shoulder * STOREY, height], walls, roof);
        prism(mesh, &shrunk(outline, middle, 0.4), [height, height + 1.2], PLANT, roof);
        if *storeys >= 36 {
            let at = ring(&[middle], height)[0];
            blocks.push(Prop { at, size: vec3(0.35, height * 0.16, 0.35), paint: PLANT });
        }
    } else {
        prism(mesh, outline, [0.0, height], walls, roof);
        if is_compact {
            let plant =
                shrunk(outline, middle.towards(outline[(luck >> 32) as usize % 3], 0.4), 0.3);
            prism(mesh, &plant, [height, height + 0.8], PLANT, PLANT);
        }
    }
}

/// The cells whose middles lie inside `outline`.
pub fn cells_in(outline: &[Point]) -> impl Iterator<Item = Cell> {
    let geometry::Bounds { min, max } = geometry::Bounds::of(outline);
    (min.y as u16..=max.y as u16)
        .flat_map(move |y| (min.x as u16..=max.x as u16).map(move |x| Cell::new(x, y)))
        .filter(|&cell| geometry::contains(outline, Point::centre_of(cell)))
}

/// Adds a level face of any outline.
pub fn cap(mesh: &mut Mesh, outline: &[Point], height: f32, paint: Paint) {
    for triangle in wayfield_io::model::triangulate(outline) {
        mesh.patch(&triangle.map(|corner| outline[corner as usize]), height, paint);
    }
}

fn prism(mesh: &mut Mesh, outline: &[Point], [foot, top]: [f32; 2], walls: Paint, roof: Paint) {
    mesh.loft(&ring(outline, foot), &ring(outline, top), walls);
    cap(mesh, outline, top, roof);
}

fn shrunk(outline: &[Point], towards: Point, scale: f64) -> Vec<Point> {
    outline.iter().map(|&corner| towards.towards(corner, scale)).collect()
}

/// A roof that slopes up from every side to a ridge along the longest.
fn hip(mesh: &mut Mesh, outline: &[Point], eaves: f32, paint: Paint) {
    let sides = geometry::sides(outline).map(|(a, b)| b - a);
    let Some(longest) = sides.max_by(|a, b| a.length().total_cmp(&b.length())) else { return };
    let (middle, along) = (geometry::centroid(outline), longest.unit());
    let half_width = geometry::area(outline) / longest.length() / 2.0;
    let reach = (longest.length() / 2.0 - 0.6 * half_width).max(0.0);
    let on_ridge =
        |&corner: &Point| middle + along * (corner - middle).dot(along).clamp(-reach, reach);
    let ridge: Vec<Point> = outline.iter().map(on_ridge).collect();
    let lower: Vec<Vec3> = ring(&shrunk(outline, middle, 1.06), eaves - 0.05);
    mesh.loft(&lower, &ring(&ridge, eaves + (half_width as f32 * 0.6).min(2.2)), paint);
}
