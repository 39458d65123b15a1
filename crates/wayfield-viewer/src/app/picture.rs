//! The 3D picture in the window, and the pointer over it.

use eframe::{
    egui::{self, Color32, Event, Key, PointerButton, Pos2, Rect, Sense, TextureId, pos2},
    egui_wgpu::RenderState,
};
use glam::Vec2;
use image::RgbaImage;

use crate::{
    Button, Pointer, Viewer,
    render::{Canvas, Gpu, Renderer},
    work::Pending,
};

/// How much a point of scrolling magnifies.
const ZOOM_RATE: f32 = 0.004;
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::X),
    (Key::ArrowRight, Vec2::NEG_X),
    (Key::ArrowUp, Vec2::Y),
    (Key::ArrowDown, Vec2::NEG_Y),
];

pub struct Picture {
    graphics: RenderState,
    renderer: Renderer,
    /// A canvas for each frame that is shown, and egui's name for it.
    panes: Vec<(Canvas, TextureId)>,
}

impl Picture {
    pub fn new(graphics: RenderState) -> Self {
        let gpu = Gpu { device: graphics.device.clone(), queue: graphics.queue.clone() };
        Self { graphics, renderer: Renderer::new(gpu), panes: Vec::new() }
    }

    /// Takes the rest of the window, and passes on what the pointer does there.
    pub fn listen(&self, ui: &mut egui::Ui, viewer: &mut Viewer) -> Rect {
        let area = ui.available_rect_before_wrap();
        let is_over = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG).contains_pointer();
        let (events, is_pinching) =
            ui.input(|input| (input.events.clone(), input.multi_touch().is_some()));
        let is_on_picture = |position| {
            let layer = ui.ctx().layer_id_at(position);
            area.contains(position) && layer.is_none_or(|layer| layer == ui.layer_id())
        };
        for event in events {
            match event {
                _ if is_pinching || viewer.is_asking() => viewer.pointer(Pointer::Left),
                Event::PointerMoved(to) if viewer.is_dragging() || is_on_picture(to) => {
                    viewer.pointer(Pointer::Moved(self.spot(area, to)));
                }
                Event::PointerButton { pressed: false, .. } => viewer.pointer(Pointer::Released),
                Event::PointerButton { pos, button, modifiers, .. } if is_on_picture(pos) => {
                    viewer.pointer(Pointer::Moved(self.spot(area, pos)));
                    viewer.pointer(Pointer::Pressed(match button {
                        PointerButton::Secondary => Button::Orbit,
                        PointerButton::Primary if modifiers.alt => Button::Orbit,
                        PointerButton::Primary if !modifiers.shift => Button::Tool,
                        _ => Button::Pan,
                    }));
                }
                Event::PointerMoved(_) | Event::PointerGone => viewer.pointer(Pointer::Left),
                _ => {}
            }
        }
        if is_over {
            let is_typing = ui.ctx().egui_wants_keyboard_input();
            ui.input(|input| self.steer(input, area, is_typing, viewer));
        }
        area
    }

    /// The wheel, two fingers and the arrow keys.
    fn steer(&self, input: &egui::InputState, area: Rect, is_typing: bool, viewer: &mut Viewer) {
        let factor = input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_RATE).exp();
        if let Some(position) = input.pointer.hover_pos().filter(|_| factor != 1.0) {
            viewer.camera.zoom(factor, self.spot(area, position));
        }
        if let Some(touch) = input.multi_touch() {
            viewer
                .camera
                .orbit(Vec2::new(-touch.rotation_delta, touch.translation_delta.y / area.height()));
        }
        for (_, way) in ARROWS.iter().filter(|(key, _)| !is_typing && input.key_down(*key)) {
            viewer.camera.drag(Vec2::ZERO, way * input.stable_dt.min(0.1) * 0.7);
        }
    }

    fn spot(&self, area: Rect, position: Pos2) -> Vec2 {
        let panes = panes(area, self.panes.len());
        let nearest =
            panes.min_by_key(|pane| pane.distance_to_pos(position) as u32).unwrap_or(area);
        let offset = (position - nearest.center()) / area.height();
        Vec2::new(offset.x, offset.y)
    }

    pub fn show(&mut self, ui: &egui::Ui, area: Rect, viewer: &Viewer) {
        let frames = viewer.frames();
        let points = area.size() / egui::vec2(frames.len() as f32, 1.0);
        let most = self.graphics.device.limits().max_texture_dimension_2d;
        let pixels = |points: f32| ((points * ui.pixels_per_point()).round() as u32).clamp(1, most);
        self.provide(frames.len(), [pixels(points.x), pixels(points.y)]);
        for ((frame, (canvas, id)), rect) in
            frames.iter().zip(&mut self.panes).zip(panes(area, frames.len()))
        {
            self.renderer.draw(frame, canvas);
            ui.painter().image(
                *id,
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if frames.len() > 1 {
            ui.painter().vline(area.center().x, area.y_range(), (3.0, ui.visuals().panel_fill));
        }
    }

    fn provide(&mut self, count: usize, size: [u32; 2]) {
        if self.panes.len() == count && self.panes.iter().all(|pane| pane.0.size() == size) {
            return;
        }
        let mut egui = self.graphics.renderer.write();
        self.panes.drain(..).for_each(|(_, id)| egui.free_texture(&id));
        self.panes.resize_with(count, || {
            let canvas = Canvas::new(&self.renderer.gpu, size);
            let filter = wgpu::FilterMode::Linear;
            let id = egui.register_native_texture(&self.graphics.device, &canvas.view(), filter);
            (canvas, id)
        });
    }

    /// The pixels of what was last shown, without the controls.
    pub fn read(&self) -> Pending<Option<RgbaImage>> {
        self.renderer.gpu.read(&self.panes.iter().map(|pane| &pane.0).collect::<Vec<_>>())
    }
}

/// `area` in equal parts, side by side.
pub fn panes(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let size = area.size() / egui::vec2(count as f32, 1.0);
    (0..count).map(move |pane| {
        Rect::from_min_size(area.min + egui::vec2(size.x * pane as f32, 0.0), size)
    })
}
