use glam::Vec2;
use wayfield::Cell;
use wayfield_viewer::{Button, Pointer, Tool, Viewer, scene::Chunk};

use crate::{FLOOR, TOWN, cost, floor_with_route, open, paint};

fn stamps(viewer: &Viewer) -> Vec<u64> {
    viewer.scene().chunks().iter().map(|chunk| chunk.stamp()).collect()
}

fn chunks(viewer: &Viewer) -> Vec<Chunk> {
    viewer.scene().chunks().iter().map(|chunk| Chunk::clone(chunk)).collect()
}

#[test]
fn a_wall_reroutes_and_undo_takes_back_a_whole_stroke() {
    let mut viewer = floor_with_route();
    paint(&mut viewer, Tool::Wall, (20, 10), (20, 30));
    let detour = cost(&viewer).unwrap();
    assert!(detour > 38.0);
    paint(&mut viewer, Tool::Wall, (20, 0), (20, 39));
    assert_eq!((cost(&viewer), viewer.history()), (None, [2, 0]));

    let mut after = |action: fn(&mut Viewer)| {
        action(&mut viewer);
        viewer.settle();
        (cost(&viewer), viewer.is_unsaved())
    };
    assert_eq!(after(Viewer::undo), (Some(detour), true));
    assert_eq!(after(Viewer::undo), (Some(30.0), false));
    assert_eq!(after(Viewer::undo), (Some(30.0), false));
    assert_eq!(after(Viewer::redo), (Some(detour), true));
    paint(&mut viewer, Tool::Erase, (15, 20), (25, 20));
    assert_eq!((cost(&viewer), viewer.history()), (Some(30.0), [2, 0]));
}

#[test]
fn costs_are_painted_and_erased() {
    let mut viewer = floor_with_route();
    paint(&mut viewer, Tool::Cost, (20, 0), (20, 39));
    assert_eq!(cost(&viewer), Some(27.0 + 3.0 * 5.0));
    paint(&mut viewer, Tool::Erase, (15, 20), (25, 20));
    assert_eq!(cost(&viewer), Some(30.0));
    viewer.undo();
    viewer.settle();
    assert_eq!(cost(&viewer), Some(42.0));
}

#[test]
fn the_thinnest_stroke_has_no_gap_at_any_slant() {
    for x in 10..30 {
        let mut viewer = floor_with_route();
        viewer.brush_width = 1;
        paint(&mut viewer, Tool::Wall, (x, 0), (39 - x, 39));
        assert_eq!(cost(&viewer), None, "from column {x}");
    }
}

#[test]
fn a_stroke_off_the_map_changes_nothing() {
    let mut viewer = open(FLOOR);
    viewer.tool = Tool::Wall;
    for [x, y] in [[-3.0, -3.0], [3.0, 3.0], [-3.0, 0.0], [0.0, 3.0]] {
        let [from, to] = [1.0, 2.0].map(|far| Pointer::Moved(Vec2::new(x, y) * far));
        for event in [from, Pointer::Pressed(Button::Tool), to, Pointer::Released] {
            viewer.pointer(event);
        }
    }
    assert_eq!(viewer.history(), [0, 0]);
}

#[test]
fn an_edit_rebuilds_only_the_chunks_that_it_touches() {
    let mut viewer = open("world=blocks&size=256x256&bots=0&camera=map");
    let (before, ground) = (stamps(&viewer), viewer.scene().ground().stamp());
    paint(&mut viewer, Tool::Wall, (100, 100), (140, 100));
    let after = stamps(&viewer);
    let rebuilt: Vec<usize> = (0..16).filter(|&chunk| before[chunk] != after[chunk]).collect();
    assert_eq!(rebuilt, [5, 6]);
    assert_eq!(viewer.scene().ground().stamp(), ground);
}

#[test]
fn blocks_cover_exactly_the_walls() {
    let mut viewer = open("world=blocks&size=100x70&walls=0.4&bots=0&camera=map");
    paint(&mut viewer, Tool::Erase, (3, 3), (90, 60));
    paint(&mut viewer, Tool::Wall, (90, 3), (3, 60));
    let mut covered = Vec::new();
    for block in viewer.scene().chunks().iter().flat_map(|chunk| &chunk.blocks) {
        let [corner, size] =
            [block.at - block.size / 2.0, block.size].map(|v| v.to_array().map(|n| n as u16));
        covered.extend(wayfield::Rect::new(corner[0], corner[2], size[0], size[2]).cells());
    }
    covered.sort_by_key(|cell| (cell.y, cell.x));
    let grid = &viewer.world().grid;
    let walls: Vec<Cell> = grid.bounds().cells().filter(|&cell| !grid.is_walkable(cell)).collect();
    assert_eq!(covered, walls);
}

#[test]
fn cutting_through_a_city_repairs_it_as_if_built_anew_and_undo_restores_it() {
    let mut viewer = open(TOWN);
    let whole = chunks(&viewer);
    // Along the edge of a chunk, so that buildings are cut from outside their own.
    paint(&mut viewer, Tool::Erase, (0, 62), (199, 62));
    let rebuilt = wayfield_viewer::scene::Scene::new(viewer.world());
    assert!(chunks(&viewer).iter().eq(rebuilt.chunks().iter().map(|chunk| &**chunk)));
    let corners = |chunks: &[Chunk]| chunks.iter().map(|c| c.mesh.vertices.len()).sum::<usize>();
    assert!(corners(&chunks(&viewer)) < corners(&whole));
    viewer.undo();
    viewer.settle();
    assert!(chunks(&viewer) == whole);
}
