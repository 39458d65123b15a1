use glam::Vec2;
use wayfield_viewer::{Button, Mode, scene::centre};

use crate::{FLOOR, drag, open, spot};

#[test]
fn the_pointer_and_the_renderer_agree_on_where_a_cell_is() {
    let mut viewer = open(FLOOR);
    for mode in [Mode::Map, Mode::Orbit] {
        viewer.camera.set_mode(mode);
        viewer.settle();
        let (pose, seen, ground) = (viewer.camera.pose(), spot(&viewer, (31, 7)), centre([31, 7]));
        let drawn = pose.matrix(2.0).project_point3([ground.x, 0.0, ground.y].into());
        assert!(seen.abs_diff_eq(Vec2::new(drawn.x, -drawn.y / 2.0), 1e-3), "{mode:?}");
        assert!(pose.ground_at(seen).unwrap().abs_diff_eq(ground, 1e-2), "{mode:?}");
    }
}

#[test]
fn the_map_has_north_at_the_top_and_fits_the_picture() {
    let viewer = open(FLOOR);
    let [first, last] = [(0, 0), (39, 39)].map(|cell| spot(&viewer, cell));
    assert!(first.abs_diff_eq(Vec2::splat(-0.44), 0.01) && last.abs_diff_eq(-first, 1e-3));
}

#[test]
fn a_drag_moves_the_ground_with_the_pointer_and_sets_no_start() {
    let mut viewer = open(FLOOR);
    let end = spot(&viewer, (25, 22));
    drag(&mut viewer, Button::Tool, (20, 20), (25, 22));
    assert!(spot(&viewer, (20, 20)).abs_diff_eq(end, 1e-3));
    assert_eq!(viewer.ends(), [None; 2]);
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut viewer = open(FLOOR);
    drag(&mut viewer, Button::Orbit, (20, 30), (25, 20));
    assert_eq!(viewer.camera.mode(), Mode::Orbit);
    let (before, span) = (spot(&viewer, (30, 12)), viewer.camera.pose().span);
    viewer.camera.zoom(2.0, before);
    viewer.settle();
    assert_eq!(viewer.camera.pose().span, span / 2.0);
    assert!(spot(&viewer, (30, 12)).abs_diff_eq(before, 1e-3));
}
