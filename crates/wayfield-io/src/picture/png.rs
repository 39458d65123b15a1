//! Renders a drawing to pixels, and those to PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::{
    color::Color,
    drawing::{Drawing, Shape},
};

pub(crate) fn write(drawing: &Drawing, out: impl Write) -> io::Result<()> {
    encode(&render(drawing), out)
}

/// The drawing as opaque pixels.
pub(super) fn render(drawing: &Drawing) -> Pixmap {
    let (width, height) = drawing.size();
    let mut canvas = Pixmap::new(width, height).expect("a drawing has pixels");
    canvas.data_mut().as_chunks_mut().0.fill(drawing.background.0);
    let to_pixels = Transform::from_scale(drawing.scale, drawing.scale);
    for shape in &drawing.shapes {
        match *shape {
            Shape::Fill { ref path, color } => {
                canvas.fill_path(path, &paint(color), FillRule::Winding, to_pixels, None);
            }
            Shape::Stroke { ref path, color, width } => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
                canvas.stroke_path(path, &paint(color), &stroke, to_pixels, None);
            }
            Shape::Pixels { ref pixmap, cells_per_pixel } => {
                let zoom = (drawing.scale * cells_per_pixel).round();
                let zoom = Transform::from_scale(zoom, zoom);
                canvas.draw_pixmap(0, 0, pixmap.as_ref(), &Default::default(), zoom, None);
            }
        }
    }
    canvas
}

fn paint(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub(super) fn encode(pixmap: &Pixmap, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours repeat exactly, which filters would only hide from the compressor.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let rgb: Vec<[u8; 3]> =
        pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    Ok(writer.finish()?)
}
