//! Writes a drawing as SVG, in units of cells.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use tiny_skia::{Path, PathSegment, Pixmap, Point};

use super::{
    color::Color,
    drawing::{Drawing, Shape},
    png,
};

pub(crate) fn write(drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let ((width, height), Drawing { columns, rows, .. }) = (drawing.size(), drawing);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    let background = paint("fill", drawing.background);
    writeln!(out, r#"<rect width="{columns}" height="{rows}" {background}/>"#)?;
    for shape in &drawing.shapes {
        match shape {
            Shape::Fill { path, color } => write_path(out, path, &paint("fill", *color))?,
            Shape::Stroke { path, color, width } => {
                let stroke = paint("stroke", *color);
                write_path(
                    out,
                    path,
                    &format!(r#"fill="none" {stroke} stroke-width="{width:.3}""#),
                )?;
            }
            Shape::Pixels { pixmap, cells_per_pixel } => {
                write_image(out, pixmap, *cells_per_pixel)?
            }
        }
    }
    writeln!(out, "</svg>")
}

fn paint(property: &str, Color([red, green, blue, alpha]): Color) -> String {
    let color = format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}""##);
    match alpha {
        255 => color,
        _ => format!(r#"{color} {property}-opacity="{:.2}""#, f32::from(alpha) / 255.0),
    }
}

fn write_path(out: &mut impl Write, path: &Path, style: &str) -> io::Result<()> {
    write!(out, r#"<path {style} d=""#)?;
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => write_command(out, 'M', &[to]),
            PathSegment::LineTo(to) => write_command(out, 'L', &[to]),
            PathSegment::QuadTo(control, to) => write_command(out, 'Q', &[control, to]),
            PathSegment::CubicTo(first, second, to) => {
                write_command(out, 'C', &[first, second, to])
            }
            PathSegment::Close => write!(out, "Z"),
        }?;
    }
    writeln!(out, r#""/>"#)
}

fn write_command(out: &mut impl Write, command: char, points: &[Point]) -> io::Result<()> {
    let rounded = |length: f32| (f64::from(length) * 100.0).round() / 100.0;
    let leads = std::iter::once(command).chain(std::iter::repeat(' '));
    leads.zip(points).try_for_each(|(lead, point)| {
        write!(out, "{lead}{} {}", rounded(point.x), rounded(point.y))
    })
}

fn write_image(out: &mut impl Write, pixmap: &Pixmap, cells_per_pixel: f32) -> io::Result<()> {
    let mut bytes = Vec::new();
    png::encode(pixmap, &mut bytes)?;
    let [width, height] =
        [pixmap.width(), pixmap.height()].map(|side| side as f32 * cells_per_pixel);
    writeln!(
        out,
        r#"<image width="{width}" height="{height}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(bytes)
    )
}
