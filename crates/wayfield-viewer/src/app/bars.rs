//! What floats over the picture: tools, cameras, results and messages.

use eframe::egui::{self, Align2, Color32, Context, Key, Rect, RichText, Ui};

use super::{
    files::Request,
    picture::panes,
    style::{self, ACCENT, WARNING, gentle, grouped},
};
use crate::{Answer, Mode, Notice, Playback, Recording, Route, Tool, Viewer};

pub const TOOLS: [(Tool, &str, Key); 5] = [
    (Tool::Route, "Route", Key::Num1),
    (Tool::Bot, "Bot", Key::Num2),
    (Tool::Wall, "Wall", Key::Num3),
    (Tool::Cost, "Cost", Key::Num4),
    (Tool::Erase, "Erase", Key::Num5),
];
const CAMERAS: [(Mode, &str, &str); 3] =
    [(Mode::Orbit, "Orbit", "O"), (Mode::Map, "Map", "M"), (Mode::Follow, "Follow", "F")];
const MARGIN: f32 = 12.0;
/// The height of a bar with the gap below it.
const LINE: f32 = 42.0;

fn float(
    context: &Context,
    name: &str,
    area: Rect,
    corner: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let inner = area.shrink(MARGIN);
    let place =
        egui::Area::new(egui::Id::unique(name)).pivot(corner).fixed_pos(corner.pos_in_rect(&inner));
    place.show(context, |ui| {
        ui.set_max_width(inner.width().max(MARGIN));
        style::pill().show(ui, |ui| ui.horizontal_wrapped(contents));
    });
}

fn below(area: Rect, lines: f32) -> Rect {
    area.with_min_y(area.top() + lines * LINE)
}

pub fn show(context: &Context, area: Rect, viewer: &mut Viewer) {
    float(context, "tools", area, Align2::LEFT_TOP, |ui| tools(ui, viewer));
    let corner = if area.width() < 660.0 { below(area, 1.0) } else { area };
    float(context, "cameras", corner, Align2::RIGHT_TOP, |ui| cameras(ui, viewer));
    if viewer.tool.is_brush() {
        float(context, "brush", below(area, 1.0), Align2::LEFT_TOP, |ui| brush(ui, viewer));
    }
    match (viewer.race, viewer.searches()) {
        (Some(mut race), Some(Ok(searches))) => {
            let is_wanted = show_race(context, area, searches, &mut race);
            viewer.race = is_wanted.then_some(race);
        }
        _ => float(context, "status", area, Align2::CENTER_BOTTOM, |ui| status(ui, viewer)),
    }
}

fn tools(ui: &mut Ui, viewer: &mut Viewer) {
    for (tool, name, key) in TOOLS {
        ui.selectable_value(&mut viewer.tool, tool, name).on_hover_text(key.name());
    }
    let [undo, redo] = viewer.history().map(|strokes| strokes > 0);
    if ui.add_enabled(undo, egui::Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
        viewer.undo();
    }
    if ui.add_enabled(redo, egui::Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
        viewer.redo();
    }
}

fn cameras(ui: &mut Ui, viewer: &mut Viewer) {
    for (mode, name, key) in CAMERAS {
        if ui.selectable_label(viewer.camera.mode() == mode, name).on_hover_text(key).clicked() {
            viewer.camera.set_mode(mode);
        }
    }
    if ui.button("Fit").on_hover_text("Show the whole map (Home)").clicked() {
        viewer.camera.show_all();
    }
}

fn brush(ui: &mut Ui, viewer: &mut Viewer) {
    ui.label("Width");
    ui.add(gentle(&mut viewer.brush_width, 1..=48).logarithmic(true));
    if viewer.tool == Tool::Cost {
        ui.label("Cost");
        ui.add(gentle(&mut viewer.brush_cost, 0.25..=50.0).logarithmic(true).max_decimals(2));
    }
}

fn status(ui: &mut Ui, viewer: &Viewer) {
    if let Some(activity) = viewer.activity() {
        ui.spinner();
        ui.label(format!("{activity}…"));
    } else if viewer.crowd().is_gathering() {
        ui.spinner();
        ui.label("Placing the bots…");
    } else if let Some(journey) = viewer.crowd().journey().filter(|_| viewer.tool == Tool::Bot) {
        ui.label(match journey.goal {
            Some(goal) if journey.ahead.last() != Some(&goal) => {
                format!("This bot has no route to {goal}")
            }
            Some(goal) => format!("This bot is {} steps from {goal}", journey.ahead.len() - 1),
            None => "This bot has nowhere to go".to_owned(),
        });
    } else if let Some(route) = viewer.route() {
        describe(ui, route);
    } else {
        ui.label(match viewer.tool {
            Tool::Route if viewer.ends()[0].is_some() => "Point at a goal",
            Tool::Route => "Click a start.  Drag to move, right-drag to turn, scroll to zoom",
            Tool::Bot => "Click a bot to see where it is going",
            Tool::Wall | Tool::Cost | Tool::Erase => "Drag to paint.  Shift-drag to move",
        });
    }
}

fn describe(ui: &mut Ui, route: &Route) {
    ui.weak(format!("{} to {}", route.ends[0], route.ends[1]));
    match &route.path {
        Ok(Some(path)) => {
            ui.label(RichText::new(format!("cost {:.2}", path.cost())).color(Color32::WHITE));
            ui.colored_label(ACCENT, format!("found in {:.1?}", route.time));
        }
        Ok(None) => drop(ui.colored_label(WARNING, "no route")),
        Err(error) => drop(ui.colored_label(WARNING, error.to_string())),
    }
}

/// Shows the counts and the playback of a race, and tells whether it should stay.
fn show_race(
    context: &Context,
    area: Rect,
    searches: &[Recording; 2],
    race: &mut Playback,
) -> bool {
    for (search, pane) in searches.iter().zip(panes(area, 2)) {
        float(
            context,
            search.name,
            pane.with_max_y(pane.bottom() - LINE),
            Align2::CENTER_BOTTOM,
            |ui| {
                let steps = race.steps as usize;
                let color = if steps >= search.steps() { ACCENT } else { Color32::WHITE };
                ui.label(RichText::new(search.name).size(18.0));
                let touched = format!("{} cells touched", grouped(search.touched(steps)));
                ui.label(RichText::new(touched).size(18.0).color(color));
            },
        );
    }
    let mut is_wanted = true;
    float(context, "race", area, Align2::CENTER_BOTTOM, |ui| {
        race.is_playing ^= ui.add(egui::Button::new("Play").selected(race.is_playing)).clicked();
        if ui.button("Step").clicked() {
            race.step();
        }
        let last = searches[0].steps().max(searches[1].steps()) as f64;
        let steps = gentle(&mut race.steps, 0.0..=last).logarithmic(true).smallest_positive(1.0);
        race.is_playing &= !ui.add(steps.max_decimals(0)).changed();
        if ui.button("Again").clicked() {
            *race = Playback::START;
        }
        is_wanted = !ui.button("Close").on_hover_text("Esc").clicked();
    });
    is_wanted
}

/// Shows the notice and the question about unsaved edits, which are never hidden.
pub fn messages(context: &Context, area: Rect, viewer: &mut Viewer, request: &mut Option<Request>) {
    if viewer.is_asking() {
        return ask(context, viewer, request);
    }
    if let Some(notice) = viewer.notice.clone() {
        float(context, "notice", below(area, 2.0), Align2::CENTER_TOP, |ui| {
            tell(ui, &notice);
            viewer.notice.take_if(|_| ui.button("OK").clicked());
        });
    }
}

fn tell(ui: &mut Ui, notice: &Notice) {
    match notice {
        Notice::Done(text) => ui.label(text),
        Notice::Failed(text) => ui.colored_label(WARNING, text),
    };
}

fn ask(context: &Context, viewer: &mut Viewer, request: &mut Option<Request>) {
    let modal = egui::Modal::new(egui::Id::unique("unsaved")).frame(style::pill().inner_margin(18));
    let shown = modal.show(context, |ui| {
        ui.heading("Save your edits?");
        ui.label("What you painted on this map is in no file yet.");
        viewer.notice.iter().for_each(|notice| tell(ui, notice));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("Save…").selected(true)).clicked() {
                *request = Some(Request::Save);
            }
            for (answer, name) in [(Answer::Discard, "Discard"), (Answer::Cancel, "Cancel")] {
                if ui.button(name).clicked() {
                    viewer.answer(answer);
                }
            }
        });
    });
    if shown.should_close() {
        viewer.answer(Answer::Cancel);
    }
}
