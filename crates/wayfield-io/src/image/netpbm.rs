//! PBM, PGM and PPM images, in text or in binary.

use std::io::{self, BufRead, Write};

use wayfield::Grid;

use super::{Pixel, Shader, canvas};
use crate::{
    canvas::Canvas,
    fault::{Fault, Reading, refuse},
    table::write::write_rows,
};

pub(super) fn read(stream: impl BufRead, cost_of: &dyn Fn(Pixel) -> f64) -> Reading<Canvas> {
    let mut image = Image { stream, kind: 0, white: 1 };
    let [width, height] =
        image.read_header().map_err(|cause| Fault::reading("its header", cause))?;
    let mut canvas = canvas(width, height)?;
    let channels = if matches!(image.kind, b'3' | b'6') { 3 } else { 1 };
    let mut shader = Shader::new(channels, image.white, cost_of);
    let mut row = vec![0; width as usize * channels * image.sample_bytes()];
    for y in 0..height as usize {
        image.read_row(&mut row).map_err(|cause| Fault::reading(format_args!("row {y}"), cause))?;
        let brightest = match image.sample_bytes() {
            1 => row.iter().copied().max().map(u16::from),
            _ => row.as_chunks().0.iter().copied().map(u16::from_be_bytes).max(),
        };
        if brightest > Some(image.white) {
            refuse!("row {y} has a value above the image's greatest, {}", image.white);
        }
        canvas.put_row(y, shader.shade(&row))?;
    }
    Ok(canvas)
}

struct Image<R> {
    stream: R,
    /// The digit after the `P`.
    kind: u8,
    white: u16,
}

impl<R: BufRead> Image<R> {
    fn sample_bytes(&self) -> usize {
        if self.white > u8::MAX.into() { 2 } else { 1 }
    }

    fn read_header(&mut self) -> io::Result<[u32; 2]> {
        [_, self.kind] = [self.byte()?, self.byte()?];
        let size = [self.number()?, self.number()?];
        if !matches!(self.kind, b'1' | b'4') {
            let white = u16::try_from(self.number()?).ok().filter(|&white| white > 0);
            self.white = white.ok_or_else(|| invalid("the greatest value must be 1 to 65535"))?;
        }
        Ok(size)
    }

    /// Fills `row` with samples as a binary PGM or PPM has them.
    fn read_row(&mut self, row: &mut [u8]) -> io::Result<()> {
        match self.kind {
            b'1' => row.iter_mut().try_for_each(|sample| {
                *sample = b'1'.wrapping_sub(self.next_symbol()?);
                Ok(())
            }),
            b'2' | b'3' => row.chunks_mut(self.sample_bytes()).try_for_each(|sample| {
                let value = self.number()?;
                if value > self.white.into() {
                    return Err(invalid("a value is above the image's greatest"));
                }
                sample.copy_from_slice(&value.to_be_bytes()[4 - sample.len()..]);
                Ok(())
            }),
            b'4' => row.chunks_mut(8).try_for_each(|eight| {
                let white_bits = !self.byte()?;
                eight.iter_mut().zip((0..8).rev()).for_each(|(s, bit)| *s = white_bits >> bit & 1);
                Ok(())
            }),
            _ => self.stream.read_exact(row),
        }
    }

    fn byte(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.stream.read_exact(&mut byte).map(|()| byte[0])
    }

    /// The next byte that is neither space nor comment.
    fn next_symbol(&mut self) -> io::Result<u8> {
        loop {
            match self.byte()? {
                b'#' => _ = self.stream.skip_until(b'\n')?,
                space if space.is_ascii_whitespace() => {}
                symbol => return Ok(symbol),
            }
        }
    }

    /// Reads a number and the one space or comment that ends it.
    fn number(&mut self) -> io::Result<u32> {
        let (mut number, mut symbol) = (0u32, self.next_symbol()?);
        loop {
            let digit =
                char::from(symbol).to_digit(10).ok_or_else(|| invalid("expected a number"))?;
            number = number.saturating_mul(10).saturating_add(digit);
            symbol = if self.stream.fill_buf()?.is_empty() { b' ' } else { self.byte()? };
            match symbol {
                b'#' => return self.stream.skip_until(b'\n').map(|_| number),
                space if space.is_ascii_whitespace() => return Ok(number),
                _ => {}
            }
        }
    }
}

fn invalid(problem: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem)
}

/// Writes a binary PGM with the greys that ROS gives to free and occupied cells.
pub(crate) fn write(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "P5\n{} {}\n255", grid.width(), grid.height())?;
    write_rows([grid.width(), grid.height()], ["", ""], out, |row, cell| {
        row.push(if grid.is_walkable(cell) { 254 } else { 0 });
    })
}
