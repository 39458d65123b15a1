//! The panel's section on the generated world.

use eframe::egui::{self, Ui};
use wayfield_gen::{Blocks, City, Noise, Paths, Style};

use super::{
    platform,
    style::{choice, gentle, row, slider},
};
use crate::{Design, Generator, Notice, Origin, Viewer};

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let design = &mut viewer.design;
    let generators =
        [(Generator::City, "City"), (Generator::Blocks, "Blocks"), (Generator::Paths, "Paths")];
    choice(ui, &mut design.generator, &generators);
    match design.generator {
        Generator::City => city(ui, &mut design.city),
        Generator::Blocks => blocks(ui, &mut design.blocks),
        Generator::Paths => paths(ui, &mut design.paths),
    }
    size(ui, design);
    row(ui, "Seed", |ui| {
        let mut text = design.seed.to_string();
        if ui.add(egui::TextEdit::singleline(&mut text).desired_width(116.0)).changed() {
            design.seed =
                if text.is_empty() { 0 } else { text.trim().parse().unwrap_or(design.seed) };
        }
        if ui.button("Next").on_hover_text("N").clicked() {
            design.seed = design.seed.wrapping_add(1);
        }
    });
    ui.horizontal(|ui| share(ui, viewer));
}

fn city(ui: &mut Ui, city: &mut City) {
    let styles = [
        (Style::Mixed, "Mixed"),
        (Style::Grid, "Grid"),
        (Style::Organic, "Organic"),
        (Style::Suburb, "Suburb"),
    ];
    choice(ui, &mut city.style, &styles);
    slider(ui, "Density", &mut city.density, 0.0..=1.0);
    slider(ui, "Storeys", &mut city.storeys, 1..=150);
    ui.collapsing("More", |ui| {
        ui.spacing_mut().slider_width -= ui.spacing().indent;
        slider(ui, "Block size", &mut city.block_size, 24..=200);
        slider(ui, "Parks", &mut city.parks, 0.0..=0.5);
        ui.checkbox(&mut city.river, "River");
    });
}

fn blocks(ui: &mut Ui, blocks: &mut Blocks) {
    slider(ui, "Walls", &mut blocks.walls, 0.0..=0.7);
    slider(ui, "Buildings", &mut blocks.buildings, 0.0..=1.0);
}

fn paths(ui: &mut Ui, paths: &mut Paths) {
    let noises =
        [(Noise::Smooth, "Smooth noise"), (Noise::White, "White noise"), (Noise::None, "None")];
    choice(ui, &mut paths.noise, &noises);
    if paths.noise == Noise::White {
        slider(ui, "Noise", &mut paths.noise_deviation, 0.0..=1000.0);
    }
    slider(ui, "Paths", &mut paths.count, 1..=100);
    slider(ui, "Obstacles", &mut paths.obstacles, 0.0..=0.4);
}

/// One slider, which keeps the proportions of the map.
fn size(ui: &mut Ui, design: &mut Design) {
    let least = if design.generator == Generator::City { design.city.smallest_side() } else { 8 };
    let [width, height] = design.size_mut();
    row(ui, "Size", |ui| {
        let mut side = *width;
        if ui.add(gentle(&mut side, least..=4096).logarithmic(true)).changed() {
            *height = (height.saturating_mul(side) / (*width).max(1)).max(least);
            *width = side;
        }
    });
}

fn share(ui: &mut Ui, viewer: &mut Viewer) {
    let &Origin::Generated(design) = viewer.origin() else {
        return if ui.button("Generate").clicked() {
            viewer.generate()
        };
    };
    let texts =
        [("Copy command", Some(design.command_line())), ("Copy link", platform::link(&design))];
    for (name, text) in texts {
        if let Some(text) = text.filter(|text| ui.button(name).on_hover_text(text).clicked()) {
            viewer.notice = Some(Notice::Done(format!("Copied {text}")));
            ui.ctx().copy_text(text);
        }
    }
}
