//! The viewer's own work for a frame, drawing aside, at sixty frames a second.
//!
//!     cargo bench -p wayfield-viewer --no-default-features --bench frame [-- QUERY]
//!
//! The query is that of the page's address.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use cpu_time::{ProcessTime, ThreadTime};
use glam::Vec2;
use wayfield_viewer::{Button, Mode, Options, Overlay, Pointer, Tool, Viewer};

const USUAL: &str = "size=1024x1024&bots=20000";
const TARGET: Duration = Duration::from_millis(4);
const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 120;

fn main() {
    let query = std::env::args().find(|argument| argument.contains('='));
    let query = query.unwrap_or_else(|| USUAL.into());
    let began = Instant::now();
    let mut viewer = Viewer::new(&Options::from_query(&format!("{query}&paused&ticks=1")).unwrap());
    viewer.settle();
    println!("{query}: ready in {:.2?}; the target is {TARGET:?} a frame", began.elapsed());
    let columns = ["mean ms", "longest", "longest on CPU", "all threads", "ticks a second"];
    println!("{:<24}{}", "", columns.map(|column| format!("{column:>16}")).concat());
    viewer.pace.is_paused = false;

    measure("watching", &mut viewer, |_| {});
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
    measure("following a bot", &mut viewer, |viewer| viewer.overlay = Overlay::None);
    measure("a tick each frame", &mut viewer, |viewer| viewer.pace.ticks_per_second = 60.0);
}

/// Times frames in which the pointer circles the middle of the picture once.
fn measure(name: &str, viewer: &mut Viewer, mut input: impl FnMut(&mut Viewer)) {
    let (began, all_threads, ticks) = (Instant::now(), ProcessTime::now(), viewer.crowd().ticks());
    let frame = |number: usize| {
        let (began, own_thread) = (Instant::now(), ThreadTime::now());
        let turn = std::f32::consts::TAU * number as f32 / FRAMES as f32;
        viewer.pointer(Pointer::Moved(Vec2::from_angle(turn) * 0.3));
        input(viewer);
        viewer.update(FRAME.as_secs_f32());
        black_box(viewer.frames());
        let took = (began.elapsed(), own_thread.elapsed());
        std::thread::sleep(FRAME.saturating_sub(took.0));
        took
    };
    let (on_clock, on_cpu): (Vec<Duration>, Vec<Duration>) = (0..FRAMES).map(frame).unzip();
    let longest = |times: &[Duration]| times.iter().copied().max().unwrap_or_default();
    let [mean, all_threads] =
        [on_clock.iter().sum(), all_threads.elapsed()].map(|all: Duration| all / FRAMES as u32);
    print!("{name:<24}");
    for time in [mean, longest(&on_clock), longest(&on_cpu), all_threads] {
        print!("{:>16.2}", time.as_secs_f64() * 1000.0);
    }
    println!("{:>16.0}", (viewer.crowd().ticks() - ticks) as f64 / began.elapsed().as_secs_f64());
}
