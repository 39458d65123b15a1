//! The panel beside the picture.

use eframe::egui::{self, Color32, RichText, Ui};
use wayfield::Moves;

use super::{
    files::Request,
    style::{self, WARNING, choice, gentle, grouped, row, section, slider},
    world_panel,
};
use crate::{MAX_BOTS, Overlay, Readiness, Viewer, scene::Light};

const WIDTH: f32 = 296.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, request: &mut Option<Request>) {
    let frame = egui::Frame::new().fill(style::PANEL).inner_margin(egui::Margin::symmetric(14, 10));
    let panel = egui::Panel::left("controls").exact_size(WIDTH).resizable(false).frame(frame);
    // On a phone the panel would leave no room for the picture.
    if ui.available_width() < 2.0 * WIDTH {
        return;
    }
    panel.show_separator_line(false).show(ui, |ui| {
        header(ui, viewer, request);
        egui::ScrollArea::vertical().show(ui, |ui| {
            section(ui, "World", |ui| world_panel::show(ui, viewer));
            section(ui, "Route", |ui| route(ui, viewer));
            section(ui, "Bots", |ui| bots(ui, viewer));
            section(ui, "View", |ui| view(ui, viewer));
        });
    });
}

fn header(ui: &mut Ui, viewer: &Viewer, request: &mut Option<Request>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Wayfield").size(22.0).color(Color32::WHITE));
        let grid = &viewer.world().grid;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.weak(format!("{} × {} cells", grid.width(), grid.height()));
        });
    });
    ui.horizontal(|ui| {
        let buttons = [
            (Request::Open, "Open…", "Ctrl+O, or drop a file on the window"),
            (Request::Save, "Save…", "Ctrl+S"),
            (Request::Screenshot, "Screenshot…", "P"),
        ];
        for (wish, name, hint) in buttons {
            if ui.button(name).on_hover_text(hint).clicked() {
                *request = Some(wish);
            }
        }
    });
}

fn route(ui: &mut Ui, viewer: &mut Viewer) {
    let rules = &mut viewer.rules;
    row(ui, "Moves", |ui| {
        choice(ui, &mut rules.moves, &[(Moves::Eight, "Eight-way"), (Moves::Four, "Four-way")])
    });
    slider(ui, "Unit size", &mut rules.unit_size, 1..=12);
    row(ui, "", |ui| drop(ui.checkbox(&mut rules.any_angle, "Any angle")));
    ui.horizontal(|ui| {
        if ui.button("Random").on_hover_text("Choose a start and a goal (R)").clicked() {
            viewer.random_route();
        }
        let watch = egui::Button::new("Watch search").selected(viewer.race.is_some());
        let is_clicked = ui.add(watch).on_hover_text("A* beside the fast strategy (G)").clicked();
        if is_clicked && viewer.race.take().is_none() {
            viewer.start_race();
        }
        prepare(ui, viewer);
    });
}

fn prepare(ui: &mut Ui, viewer: &mut Viewer) {
    match viewer.readiness() {
        Readiness::Live => {
            let hint = "Build an index that answers in microseconds, until the next edit";
            if ui.button("Prepare").on_hover_text(hint).clicked() {
                viewer.prepare();
            }
        }
        Readiness::Preparing(percent) => {
            ui.add(egui::ProgressBar::new(f32::from(percent) / 100.0).show_percentage());
        }
        Readiness::Prepared(took) => {
            ui.colored_label(style::ACCENT, "Prepared").on_hover_text(format!("In {took:.1?}"));
        }
    }
}

fn bots(ui: &mut Ui, viewer: &mut Viewer) {
    let mut count = viewer.bots_wanted();
    row(ui, "Number", |ui| {
        if ui.add(gentle(&mut count, 0..=MAX_BOTS).logarithmic(true)).changed() {
            viewer.bots = Some(count);
        }
    });
    row(ui, "Ticks/s", |ui| {
        ui.add(
            gentle(&mut viewer.pace.ticks_per_second, 1.0..=600.0)
                .logarithmic(true)
                .max_decimals(0),
        );
    });
    ui.horizontal(|ui| {
        let pause = egui::Button::new("Pause").selected(viewer.pace.is_paused);
        viewer.pace.is_paused ^= ui.add(pause).on_hover_text("Space").clicked();
        if ui.button("Step").on_hover_text("Full stop").clicked() {
            viewer.step(1);
        }
        let crowd = viewer.crowd();
        ui.small(format!(
            "{} bots, tick {}",
            grouped(crowd.glides().len()),
            grouped(crowd.ticks())
        ));
    });
    let throughput = viewer.crowd().throughput();
    let [now, all] =
        [throughput.last().map_or(0, |&now| now as u64), viewer.crowd().goals_reached()];
    let caption = format!("{} goals in 100 ticks, {} in all", grouped(now), grouped(all));
    style::chart(ui, throughput, &caption);
}

fn view(ui: &mut Ui, viewer: &mut Viewer) {
    let overlays = [
        (Overlay::None, "Plain"),
        (Overlay::Distance, "Distance"),
        (Overlay::Congestion, "Congestion"),
        (Overlay::Areas, "Areas"),
    ];
    choice(ui, &mut viewer.overlay, &overlays);
    match viewer.painting() {
        Some(Ok(painting)) => {
            if !painting.scale.is_empty() {
                style::scale(ui, painting.scale);
            }
            ui.small(&painting.caption);
        }
        Some(Err(error)) => drop(ui.colored_label(WARNING, error.to_string())),
        None => {}
    }
    row(ui, "Time of day", |ui| {
        drop(ui.add(gentle(&mut viewer.hour, Light::HOURS).max_decimals(1)))
    });
    row(ui, "", |ui| drop(ui.checkbox(&mut viewer.has_low_buildings, "Low buildings")));
}
