//! The window: the picture, the panel beside it and the bars over it.

mod bars;
mod files;
mod panel;
mod picture;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod platform;
mod style;
mod world_panel;

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, ViewportCommand};

pub use platform::run;

use crate::{Mode, Options, Origin, Viewer};
use files::{Files, Request};
use picture::Picture;

/// After a stall, time does not leap by more than this many seconds.
const LONGEST_FRAME: f32 = 0.25;

struct App {
    viewer: Viewer,
    picture: Picture,
    files: Files,
    shows_controls: bool,
    title: String,
    was_animated: bool,
}

impl App {
    fn creator(options: Options) -> eframe::AppCreator<'static> {
        Box::new(move |context| {
            style::apply(&context.egui_ctx);
            let graphics = context.wgpu_render_state.clone().ok_or("wgpu did not start")?;
            Ok(Box::new(Self {
                viewer: Viewer::new(&options),
                picture: Picture::new(graphics),
                files: Files::default(),
                shows_controls: !options.no_panel,
                title: String::new(),
                was_animated: true,
            }))
        })
    }

    fn read_keys(&mut self, input: &mut egui::InputState) {
        let mut chord =
            |modifiers, key| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key));
        let (viewer, command) = (&mut self.viewer, Modifiers::COMMAND);
        if chord(command | Modifiers::SHIFT, Key::Z) || chord(command, Key::Y) {
            viewer.redo();
        } else if chord(command, Key::Z) {
            viewer.undo();
        } else if chord(command, Key::O) {
            self.files.request = Some(Request::Open);
        } else if chord(command, Key::S) {
            self.files.request = Some(Request::Save);
        }
        for event in &input.events {
            match event {
                egui::Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => {
                    self.press(*key);
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, key: Key) {
        let viewer = &mut self.viewer;
        match key {
            Key::Space => viewer.pace.is_paused ^= true,
            Key::Period => viewer.step(1),
            Key::O => viewer.camera.set_mode(Mode::Orbit),
            Key::M => viewer.camera.set_mode(Mode::Map),
            Key::F => viewer.camera.set_mode(Mode::Follow),
            Key::Home => viewer.camera.show_all(),
            Key::Escape => viewer.clear_selection(),
            Key::R => viewer.random_route(),
            Key::G => viewer.start_race(),
            Key::N => viewer.design.seed = viewer.design.seed.wrapping_add(1),
            Key::H => self.shows_controls ^= true,
            Key::P => self.files.request = Some(Request::Screenshot),
            _ => {
                let tool = bars::TOOLS.iter().find(|tool| tool.2 == key);
                viewer.tool = tool.map_or(viewer.tool, |tool| tool.0);
            }
        }
    }

    /// Keeps the window's title true, and the window open while there is something to ask.
    fn tend_window(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.viewer.has_quit() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.viewer.quit();
        }
        if self.viewer.has_quit() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        let mark = if self.viewer.is_unsaved() { "*" } else { "" };
        let title = match self.viewer.origin() {
            Origin::Blank => "Wayfield".to_owned(),
            Origin::Generated(design) => {
                format!("{mark}{} {} - Wayfield", design.name(), design.seed)
            }
            Origin::File(name) => format!("{mark}{name} - Wayfield"),
        };
        if title != self.title {
            platform::announce(context, &title, self.viewer.is_unsaved());
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.tend_window(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if !context.egui_wants_keyboard_input() && !self.viewer.is_asking() {
            context.input_mut(|input| self.read_keys(input));
        }
        if self.shows_controls {
            panel::show(ui, &mut self.viewer, &mut self.files.request);
        }
        let area = self.picture.listen(ui, &mut self.viewer);
        if self.shows_controls {
            bars::show(&context, area, &mut self.viewer);
        }
        bars::messages(&context, area, &mut self.viewer, &mut self.files.request);
        self.viewer.update(context.input(|input| input.stable_dt).min(LONGEST_FRAME));
        self.picture.show(ui, area, &self.viewer);
        self.files.update(&context, &mut self.viewer, &self.picture);
        // The controls were drawn before the update, so they need one more frame after the last.
        let is_animated = self.viewer.is_animated() || self.files.is_busy();
        if std::mem::replace(&mut self.was_animated, is_animated) || is_animated {
            context.request_repaint();
        }
    }
}
