//! The viewer's own work for a frame, drawing aside, at sixty frames a second.
//!
//!     cargo bench -p wayfield-viewer --no-default-features [-- QUERY]
//!
//! The query is that of the page's address.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use glam::Vec2;
use wayfield_viewer::{Button, Mode, Options, Overlay, Pointer, Tool, Viewer};

const USUAL: &str = "size=1024x1024&bots=20000";
const TARGET: Duration = Duration::from_millis(4);
const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 180;

fn main() {
    let query = std::env::args().find(|argument| argument.contains('='));
    let query = query.unwrap_or_else(|| USUAL.into());
    let began = Instant::now();
    let mut viewer = Viewer::new(&Options::from_query(&format!("{query}&paused&ticks=1")).unwrap());
    viewer.settle();
    println!("{query}: ready in {:.2?}; the target is {TARGET:?} a frame", began.elapsed());
    println!("{:<28}{:>9}{:>9}{:>9}{:>9}", "", "mean ms", "99% ms", "most ms", "ticks/s");
    viewer.pace.is_paused = false;

    measure("watching", &mut viewer, |_| {});
    measure("bots at a tick a frame", &mut viewer, |viewer| viewer.pace.ticks_per_second = 60.0);
    measure("route to the pointer", &mut viewer, |viewer| {
        if viewer.ends()[0].is_none() {
            viewer.pointer(Pointer::Pressed(Button::Tool));
            viewer.pointer(Pointer::Released);
        }
    });
    measure("with a distance field", &mut viewer, |viewer| viewer.overlay = Overlay::Distance);
    for (name, tool) in [("painting walls", Tool::Wall), ("erasing buildings", Tool::Erase)] {
        viewer.tool = tool;
        viewer.pointer(Pointer::Pressed(Button::Tool));
        measure(name, &mut viewer, |_| {});
        viewer.pointer(Pointer::Released);
    }
    viewer.camera.set_mode(Mode::Follow);
    measure("following a bot", &mut viewer, |_| {});
}

/// Times frames in which the pointer circles the middle of the picture once.
fn measure(name: &str, viewer: &mut Viewer, mut input: impl FnMut(&mut Viewer)) {
    let (began, ticks) = (Instant::now(), viewer.crowd().ticks());
    let frame = |number: usize| {
        let began = Instant::now();
        let turn = std::f32::consts::TAU * number as f32 / FRAMES as f32;
        viewer.pointer(Pointer::Moved(Vec2::from_angle(turn) * 0.3));
        input(viewer);
        viewer.update(FRAME.as_secs_f32());
        black_box((viewer.frames(), viewer.crowd().throughput()));
        let took = began.elapsed();
        std::thread::sleep(FRAME.saturating_sub(took));
        took.as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..FRAMES).map(frame).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / FRAMES as f64;
    let pace = (viewer.crowd().ticks() - ticks) as f64 / began.elapsed().as_secs_f64();
    let (usual, most) = (times[FRAMES * 99 / 100 - 1], times[FRAMES - 1]);
    println!("{name:<28}{mean:>9.3}{usual:>9.3}{most:>9.3}{pace:>9.0}");
}
