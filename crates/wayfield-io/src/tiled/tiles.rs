//! The tiles of a layer, in each encoding and compression. They are decoded a row at a time, so
//! data that inflates past its stated size is never held.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use wayfield::Grid;

use super::{Budget, node::Node};
use crate::fault::{Fault, Reading, quoted, refuse};

/// The four bits above these flip and turn a tile, which leaves it the same tile.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;

/// Takes where a row starts, by Tiled's numbers, and the ids of its tiles, 0 where there is none.
type Visit<'a> = dyn FnMut([i64; 2], &[u32]) -> Reading<()> + 'a;

/// A rectangle of tiles: a whole layer, or a piece of an infinite one.
pub(super) struct Chunk<'a> {
    pub corner: [i64; 2],
    pub size: [usize; 2],
    /// The element that states the encoding.
    data: &'a Node<'a>,
    /// The element that holds the text.
    node: &'a Node<'a>,
}

impl<'a> Chunk<'a> {
    /// The chunks of `layer`, moved by `offset` if that is whole tiles. Any other offset is for
    /// the eye.
    pub fn all_of(layer: &'a Node<'a>, map: &Node, offset: [f64; 2]) -> Reading<Vec<Self>> {
        let data = layer.child("data").ok_or_else(|| layer.fault("the layer has no data"))?;
        let [width, height] = ["width", "height"].map(|side| map.number(side, None).ok());
        let is_whole = offset.iter().all(|tiles| (tiles - tiles.round()).abs() < 1e-9);
        let shift = offset.map(|tiles| if is_whole { tiles.round() as i64 } else { 0 });
        let chunk = |node: &'a Node<'a>, placed: &Node| {
            let size = [placed.number("width", width)?, placed.number("height", height)?];
            Grid::check_size(size[0], size[1]).map_err(|error| placed.fault(error))?;
            let corner: [i32; 2] = [placed.number("x", Some(0))?, placed.number("y", Some(0))?];
            let corner = [0, 1].map(|axis| i64::from(corner[axis]) + shift[axis]);
            Ok(Self { corner, size, data, node })
        };
        if data.child("chunk").is_some() || (map.is_set("infinite") && data.text.trim().is_empty())
        {
            data.all("chunk").map(|node| chunk(node, node)).collect()
        } else {
            Ok(vec![chunk(data, layer)?])
        }
    }

    pub fn for_each_row(&self, budget: &mut Budget, visit: &mut Visit) -> Reading<()> {
        budget.spend(self.size[0] * self.size[1])?;
        let read = match self.data.get("encoding").unwrap_or("csv") {
            "csv" => self.read_csv(visit),
            "base64" => self.read_base64(visit),
            other => Err(Fault::new(format!("the encoding {} is unknown", quoted(other)))),
        };
        read.map_err(|fault| fault.on_line(self.node.line))
    }

    fn read_csv(&self, visit: &mut Visit) -> Reading<()> {
        let mut fields = self.node.text.trim().split_terminator([',']).map(str::trim_ascii);
        self.read_rows(visit, |y, ids| {
            for (x, id) in ids.iter_mut().enumerate() {
                let field = fields.next().ok_or_else(|| self.ends_in(y))?;
                let refusal =
                    |_| Fault::new(format!("{} at ({x}, {y}) is no tile id", quoted(field)));
                *id = field.parse().map_err(refusal)?;
            }
            Ok(())
        })?;
        fields.next().map_or(Ok(()), |_| Err(self.runs_on()))
    }

    fn read_base64(&self, visit: &mut Visit) -> Reading<()> {
        let packed = STANDARD.decode(self.node.text.split_ascii_whitespace().collect::<String>());
        let packed =
            packed.map_err(|error| Fault::new(format!("the data is not Base64: {error}")))?;
        let damaged = |cause| Fault::reading("its compressed data", cause);
        let mut stream: Box<dyn Read> = match self.data.get("compression").unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                StreamingDecoder::new(&packed[..]).map_err(io::Error::other).map_err(damaged)?,
            ),
            other => refuse!("the compression {} is unknown", quoted(other)),
        };
        let mut bytes = vec![[0; 4]; self.size[0]];
        self.read_rows(visit, |y, ids| {
            stream.read_exact(bytes.as_flattened_mut()).map_err(|cause| match cause.kind() {
                io::ErrorKind::UnexpectedEof => self.ends_in(y),
                _ => damaged(cause),
            })?;
            ids.iter_mut().zip(&bytes).for_each(|(id, &bytes)| *id = u32::from_le_bytes(bytes));
            Ok(())
        })?;
        if stream.read(&mut [0]).map_err(damaged)? == 0 { Ok(()) } else { Err(self.runs_on()) }
    }

    fn read_rows(
        &self,
        visit: &mut Visit,
        mut fill: impl FnMut(usize, &mut [u32]) -> Reading<()>,
    ) -> Reading<()> {
        let mut ids = vec![0; self.size[0]];
        (0..self.size[1]).try_for_each(|y| {
            fill(y, &mut ids)?;
            ids.iter_mut().for_each(|id| *id &= ID_BITS);
            visit([self.corner[0], self.corner[1] + y as i64], &ids)
        })
    }

    fn ends_in(&self, y: usize) -> Fault {
        let [width, height] = self.size;
        Fault::new(format!("the data ends within row {y} of its {width}x{height} tiles"))
    }

    fn runs_on(&self) -> Fault {
        let [width, height] = self.size;
        Fault::new(format!("the data runs on past its {width}x{height} tiles"))
    }
}
