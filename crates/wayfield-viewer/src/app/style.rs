//! The look of the controls, and the few that egui lacks.

use std::ops::RangeInclusive;

use eframe::egui::{
    self, Color32, CornerRadius, FontId, Margin, RichText, Sense, Slider, Stroke, TextStyle, Ui,
    emath::Numeric, pos2, vec2,
};

pub const PANEL: Color32 = Color32::from_rgb(0x14, 0x18, 0x21);
pub const ACCENT: Color32 = Color32::from_rgb(0x4c, 0xc2, 0xff);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x9d, 0x8a);
const TEXT: Color32 = Color32::from_rgb(0xd8, 0xde, 0xe9);
const WELL: Color32 = Color32::from_rgb(0x0d, 0x10, 0x17);
const LABEL_WIDTH: f32 = 76.0;

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 3.0);
        style.spacing.interact_size = vec2(48.0, 21.0);
        style.spacing.slider_width = 124.0;
        style.spacing.slider_rail_height = 5.0;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.selection.bg_fill = Color32::from_rgb(0x1f, 0x6f, 0xc4);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        let egui::style::Widgets { noninteractive, inactive, hovered, active, open } =
            &mut visuals.widgets;
        noninteractive.bg_stroke.color = Color32::from_rgb(0x26, 0x2d, 0x3b);
        noninteractive.fg_stroke.color = TEXT;
        for (widget, shade) in [(inactive, 0x27), (hovered, 0x36), (active, 0x42), (open, 0x36)] {
            let fill = Color32::from_rgb(shade, shade + 7, shade + 21);
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            widget.corner_radius = CornerRadius::same(5);
        }
    });
}

/// The frame of what floats over the picture.
pub fn pill() -> egui::Frame {
    let fill = PANEL.gamma_multiply(0.93);
    egui::Frame::new().fill(fill).corner_radius(9).inner_margin(Margin::symmetric(8, 6))
}

pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let title =
        RichText::new(title.to_uppercase()).size(11.5).color(ACCENT).extra_letter_spacing(1.2);
    egui::CollapsingHeader::new(title).default_open(true).show_unindented(ui, contents);
}

/// A line of controls after a label.
pub fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) =
            ui.allocate_exact_size(vec2(LABEL_WIDTH, ui.spacing().interact_size.y), Sense::hover());
        let font = TextStyle::Body.resolve(ui.style());
        ui.painter().text(rect.left_center(), egui::Align2::LEFT_CENTER, label, font, TEXT);
        contents(ui);
    });
}

/// A slider that leaves its value alone until it is touched, even one beyond its range.
pub fn gentle<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> Slider<'_> {
    Slider::new(value, range).clamping(egui::SliderClamping::Edits).update_while_editing(false)
}

pub fn slider<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>) {
    row(ui, label, |ui| {
        drop(ui.add(gentle(value, range).max_decimals(if T::INTEGRAL { 0 } else { 2 })))
    });
}

/// Buttons that fill the line, of which one is chosen.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = (ui.available_width() + 2.0) / choices.len() as f32 - 2.0;
        for &(choice, name) in choices {
            let button = egui::Button::new(name).selected(*value == choice);
            if ui.add_sized([width.floor(), ui.spacing().interact_size.y], button).clicked() {
                *value = choice;
            }
        }
    });
}

/// An area chart from 0 up, the newest value at the right.
pub fn chart(ui: &mut Ui, values: &[f32], caption: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::hover());
    let (painter, plot) = (ui.painter(), rect.shrink(4.0));
    painter.rect_filled(rect, 5.0, WELL);
    let top = values.iter().copied().fold(1.0, f32::max) * 1.5;
    let point = |(index, value): (usize, &f32)| {
        let share = index as f32 / (values.len() - 1).max(1) as f32;
        pos2(plot.left() + plot.width() * share, plot.bottom() - plot.height() * value / top)
    };
    let line: Vec<_> = values.iter().enumerate().map(point).collect();
    let fills = line.iter().map(|&point| {
        [(point, ACCENT.gamma_multiply(0.4)), (pos2(point.x, plot.bottom()), Color32::TRANSPARENT)]
    });
    painter.add(strip(fills));
    painter.line(line, Stroke::new(1.5, ACCENT));
    painter.text(
        plot.left_top(),
        egui::Align2::LEFT_TOP,
        caption,
        FontId::proportional(11.0),
        TEXT,
    );
}

/// A bar that passes through `colors`.
pub fn scale(ui: &mut Ui, colors: &[u32]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    ui.painter().add(strip(colors.iter().enumerate().map(|(index, rgb)| {
        let x = rect.left() + rect.width() * index as f32 / (colors.len() - 1) as f32;
        let [_, red, green, blue] = rgb.to_be_bytes();
        [rect.top(), rect.bottom()].map(|y| (pos2(x, y), Color32::from_rgb(red, green, blue)))
    })));
}

fn strip(rungs: impl Iterator<Item = [(egui::Pos2, Color32); 2]>) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    rungs.flatten().for_each(|(point, color)| mesh.colored_vertex(point, color));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    mesh
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
