//! How long the viewer takes to answer, drawing aside, on maps from files.
//!
//!     cargo bench -p wayfield-viewer --no-default-features --bench maps -- FILE...

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use glam::Vec2;
use wayfield_viewer::{Button, Mode, Options, Overlay, Pointer, Tool, Viewer};

type Action = fn(&mut Viewer);

/// Each is timed until all the work that it starts is done.
const ACTIONS: [(&str, Action); 8] = [
    ("100 bots", |viewer| viewer.bots = Some(100)),
    ("10 ticks", |viewer| viewer.step(10)),
    ("Route", Viewer::random_route),
    ("Distance", |viewer| viewer.overlay = Overlay::Distance),
    ("Areas", |viewer| viewer.overlay = Overlay::Areas),
    ("Congestion", |viewer| viewer.overlay = Overlay::Congestion),
    ("Race", Viewer::start_race),
    ("Stroke", wall_from_corner_to_corner),
];
const FRAMES: u32 = 20;

fn main() {
    let names = ACTIONS.map(|(name, _)| name).join(" | ");
    println!(
        "| Map, ms | First picture | {names} | A frame |\n|---|{}",
        "--:|".repeat(ACTIONS.len() + 2)
    );
    for map in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let options = Options::from_args(["viewer", &map, "--paused", "--bots=0"]).unwrap();
        let began = Instant::now();
        let mut viewer = Viewer::new(&options);
        while viewer.activity().is_some() {
            std::thread::sleep(Duration::from_micros(200));
            viewer.update(0.0);
        }
        print!("| {} |{}", Path::new(&map).file_stem().unwrap().display(), cell(began.elapsed()));
        if let Some(notice) = &viewer.notice {
            println!(" {notice:?}");
            continue;
        }
        let mut frame = Duration::ZERO;
        for (name, action) in ACTIONS {
            let began = Instant::now();
            action(&mut viewer);
            viewer.settle();
            print!("{}", cell(began.elapsed()));
            if name == "Route" {
                frame = frame_with_a_bot_followed(&mut viewer);
            }
            (viewer.overlay, viewer.race) = (Overlay::None, None);
        }
        println!("{}", cell(frame));
    }
}

fn cell(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1e3;
    format!(" {ms:.*} |", if ms < 1.0 { 2 } else { 0 })
}

fn frame_with_a_bot_followed(viewer: &mut Viewer) -> Duration {
    viewer.camera.set_mode(Mode::Follow);
    viewer.settle();
    let began = Instant::now();
    for _ in 0..FRAMES {
        viewer.update(0.0);
        black_box(viewer.frames());
    }
    began.elapsed() / FRAMES
}

fn wall_from_corner_to_corner(viewer: &mut Viewer) {
    viewer.clear_selection();
    viewer.tool = Tool::Wall;
    let corners = [Vec2::ZERO, viewer.scene().size()];
    let [from, to] = corners.map(|corner| Pointer::Moved(viewer.camera.pose().spot_of(corner)));
    for event in [from, Pointer::Pressed(Button::Tool), to, Pointer::Released] {
        viewer.pointer(event);
    }
}
