//! PNG images of every colour type and depth, interlaced or not.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};
use wayfield::Grid;

use super::{Pixel, Shader, canvas};
use crate::{
    canvas::{Canvas, pack_row},
    fault::{Fault, Reading, refuse},
};

/// The first column and row of each pass of an interlaced image, and the steps from them.
const PASSES: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub(super) fn read(stream: impl BufRead, cost_of: &dyn Fn(Pixel) -> f64) -> Reading<Canvas> {
    let mut decoder = Decoder::new(Forward(stream));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(|error| fault("its header", error))?;
    let (mut canvas, is_interlaced) = (canvas(header.width, header.height)?, header.interlaced);
    let mut reader = decoder.read_info().map_err(|error| fault("its header", error))?;
    let (color, depth) = reader.output_color_type();
    let white = if depth == BitDepth::Sixteen { u16::MAX } else { u8::MAX.into() };
    let mut shader = Shader::new(color.samples(), white, cost_of);

    let [width, height] = canvas.size();
    let passes = if is_interlaced { &PASSES[..] } else { &[[0, 0, 1, 1]] };
    for &[left, top, step, rise] in passes.iter().filter(|pass| pass[0] < width) {
        for y in (top..height).step_by(rise) {
            let row = reader.next_row().map_err(|error| fault(&format!("row {y}"), error))?;
            let Some(row) = row else { refuse!("the image ends before row {y}") };
            let costs = shader.shade(row.data());
            if !is_interlaced {
                canvas.put_row(y, costs)?;
                continue;
            }
            for (x, &cost) in (left..width).step_by(step).zip(costs) {
                canvas.set_floor([x, y], true);
                canvas.charge([x, y], cost)?;
            }
        }
    }
    reader.finish().map_err(|error| fault("its last chunks", error))?;
    Ok(canvas)
}

fn fault(place: &str, error: DecodingError) -> Fault {
    Fault::reading(place, error.into())
}

/// Writes a bit a cell: white for floor and black for wall.
pub(crate) fn write(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let bits: Vec<u8> =
        (0..grid.height()).flat_map(|y| pack_row(grid, y)).map(u8::reverse_bits).collect();
    encode_grey([grid.width(), grid.height()], BitDepth::One, &bits, out)
}

pub(crate) fn encode_grey(
    [width, height]: [u16; 2],
    depth: BitDepth,
    samples: &[u8],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    Ok(writer.finish()?)
}

/// A stream for the decoder, which asks for one that can seek but reads straight on.
struct Forward<R>(R);

impl<R: Read> Read for Forward<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl<R: BufRead> BufRead for Forward<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl<R> Seek for Forward<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
