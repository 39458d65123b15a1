use std::time::Duration;

use wayfield::{Cell, Moves};
use wayfield_viewer::{Mode, Overlay, Tool, Viewer, scene::centre};

use crate::{click, open, paint};

fn crowded(bots: u32) -> Viewer {
    open(&format!("world=blocks&size=40x40&walls=0&camera=map&bots={bots}"))
}

fn step(viewer: &mut Viewer, ticks: u32) {
    viewer.step(ticks);
    viewer.settle();
}

fn cell([x, y]: [u16; 2]) -> Cell {
    Cell::new(x, y)
}

#[test]
fn the_number_of_bots_changes_at_once_and_stops_at_a_full_map() {
    let mut viewer = crowded(30);
    for (wanted, found) in [(100, 100), (7, 7), (5000, 1600), (0, 0)] {
        viewer.bots = Some(wanted);
        viewer.settle();
        assert_eq!((viewer.crowd().glides().len(), viewer.crowd().ticks()), (found, 0));
    }
}

#[test]
fn bots_glide_from_cell_to_cell_and_face_their_way() {
    let mut viewer = crowded(50);
    viewer.rules.moves = Moves::Four;
    step(&mut viewer, 1);
    let before = viewer.crowd().glides().to_vec();
    step(&mut viewer, 1);
    let moved = before.iter().zip(viewer.crowd().glides().iter()).filter(|(before, now)| {
        assert_eq!((now.from, now.facing[0]), (before.to, before.facing[1]));
        let (dx, dy) = cell(now.from).delta_to(cell(now.to));
        assert!(dx.abs() + dy.abs() <= 1);
        (dx, dy) != (0, 0) && now.facing[1] == [dx as i8, dy as i8]
    });
    assert!(moved.count() > 40);
}

#[test]
fn time_passes_at_the_chosen_pace_and_not_while_paused() {
    let mut viewer = crowded(5);
    viewer.update(10.0);
    viewer.settle();
    assert_eq!(viewer.crowd().ticks(), 0);

    viewer.pace.is_paused = false;
    viewer.pace.ticks_per_second = 2.0;
    while viewer.crowd().ticks() == 0 {
        viewer.update(0.0);
        std::thread::sleep(Duration::from_millis(1));
    }
    for glide in [0.25, 0.5, 0.75] {
        viewer.update(0.125);
        assert_eq!((viewer.frames()[0].glide, viewer.crowd().ticks()), (glide, 1));
    }
}

#[test]
fn a_selected_bot_shows_its_way_and_goes_round_a_new_wall() {
    let mut viewer = crowded(1);
    viewer.tool = Tool::Bot;
    let place = cell(viewer.crowd().glides()[0].to);
    click(&mut viewer, place);
    while viewer.crowd().journey().unwrap().ahead.len() < 16 {
        step(&mut viewer, 1);
    }
    let journey = viewer.crowd().journey().unwrap().clone();
    assert_eq!(journey.ahead.last(), journey.goal.as_ref());
    assert_eq!(viewer.frames()[0].markers.len(), 2);

    let obstacle = journey.ahead[8];
    paint(&mut viewer, Tool::Wall, obstacle, obstacle);
    let ahead = &viewer.crowd().journey().unwrap().ahead;
    assert_eq!(ahead.last(), journey.goal.as_ref());
    assert!(ahead.iter().all(|&cell| viewer.world().grid.is_walkable(cell)));
}

#[test]
fn no_bot_is_left_in_a_wall() {
    let mut viewer = crowded(400);
    viewer.brush_width = 9;
    paint(&mut viewer, Tool::Wall, (20, 0), (20, 39));
    for _ in 0..20 {
        let glides = viewer.crowd().glides();
        assert_eq!(glides.len(), 400);
        assert!(glides.iter().all(|glide| viewer.world().grid.is_walkable(cell(glide.to))));
        step(&mut viewer, 1);
    }
}

#[test]
fn throughput_and_congestion_come_from_the_run() {
    let mut viewer = crowded(500);
    viewer.overlay = Overlay::Congestion;
    step(&mut viewer, 100);
    let (chart, goals) = (viewer.crowd().throughput(), viewer.crowd().goals_reached());
    assert!(goals > 100);
    assert_eq!((chart.len(), chart[9]), (10, goals as f32));
    let colors = viewer.frames()[0].overlay.unwrap().values();
    assert!(colors.iter().filter(|color| color[3] > 0).count() > 100);
}

#[test]
fn the_camera_follows_a_bot() {
    let mut viewer = crowded(3);
    viewer.camera.set_mode(Mode::Follow);
    step(&mut viewer, 5);
    viewer.settle();
    let bot = viewer.crowd().journey().expect("the nearest bot is selected").ahead[0];
    assert_eq!(viewer.camera.pose().target, centre(bot));
}
