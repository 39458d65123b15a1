//! NumPy's `.npy` arrays, in versions 1 to 3.

use std::io::{self, BufRead, Read, Write};

use wayfield::Grid;

use super::Table;
use crate::{
    LoadOptions,
    fault::{Fault, Reading, quoted, refuse},
    input::Input,
};

const SIGNATURE: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 1 << 16;

pub(crate) fn read(input: Input, options: &LoadOptions) -> Reading<Grid> {
    if !input.head().starts_with(SIGNATURE) {
        refuse!("this is no NumPy array: it starts with {}", quoted(input.head()));
    }
    let mut stream = input.into_reader();
    let header = read_header(&mut stream)?;
    let ([height, width], kind) = (shape(&header)?, Kind::of(&header)?);
    let is_by_column = match entry(&header, "fortran_order")? {
        order if order.starts_with("True") => true,
        order if order.starts_with("False") => false,
        _ => refuse!("fortran_order is neither True nor False"),
    };
    let mut table = Table::new(options);
    table.expect(width, height, is_by_column)?;
    table.round_like(kind.round);
    let (line, count, length) =
        if is_by_column { ("column", width, height) } else { ("row", height, width) };
    let (mut bytes, mut values) = (vec![0; length * kind.size], vec![0.0; length]);
    for index in 0..count {
        let place = |cause| Fault::reading(format_args!("{line} {index} of {count}"), cause);
        stream.read_exact(&mut bytes).map_err(place)?;
        if kind.is_big_endian {
            bytes.chunks_exact_mut(kind.size).for_each(<[u8]>::reverse);
        }
        (kind.decode)(&bytes, &mut values);
        table.push(&values)?;
    }
    if !stream.fill_buf()?.is_empty() {
        refuse!("more bytes follow the array of shape ({height}, {width})");
    }
    table.finish()
}

/// The dictionary that describes the array, with no spaces and one kind of quote.
fn read_header(stream: &mut impl Read) -> Reading<String> {
    let mut read = |bytes: &mut [u8]| {
        stream.read_exact(bytes).map_err(|cause| Fault::reading("its header", cause))
    };
    let (mut start, mut length) = ([0; 8], [0; 4]);
    read(&mut start)?;
    match start[6] {
        1 => read(&mut length[..2])?,
        2 | 3 => read(&mut length)?,
        version => refuse!("version {version} of the .npy format is unknown; 1 to 3 are read"),
    }
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_HEADER_BYTES {
        refuse!("the header claims {length} bytes, and no table of numbers has such");
    }
    let mut header = vec![0; length];
    read(&mut header)?;
    Ok(String::from_utf8_lossy(&header).replace(char::is_whitespace, "").replace('"', "'"))
}

/// The header from the value of `key` onwards.
fn entry<'a>(header: &'a str, key: &str) -> Reading<&'a str> {
    let value = header.split_once(&format!("'{key}':")).map(|(_, value)| value);
    value.ok_or_else(|| Fault::new(format!("the header has no {key}")))
}

/// Rows and columns. Further axes are taken if they have length 1.
fn shape(header: &str) -> Reading<[usize; 2]> {
    let tuple = entry(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let tuple = tuple.map_or("?", |(tuple, _)| tuple);
    let axes = tuple.split_terminator(',').map(|axis| axis.trim_end_matches('L').parse().ok());
    match axes.collect::<Option<Vec<usize>>>().as_deref() {
        Some(&[height, width] | &[height, width, 1] | &[1, height, width]) => Ok([height, width]),
        _ => refuse!("a map has two axes, rows and columns, but the shape is {}", quoted(tuple)),
    }
}

/// Turns little-endian bytes into numbers.
type Decode = fn(&[u8], &mut [f64]);

/// A type of number.
struct Kind {
    size: usize,
    is_big_endian: bool,
    decode: Decode,
    /// The nearest number of this type.
    round: fn(f64) -> f64,
}

impl Kind {
    fn of(header: &str) -> Reading<Self> {
        let Some(descr) = entry(header, "descr")?.strip_prefix('\'') else {
            refuse!("the array has named fields; save one of them alone");
        };
        let descr = descr.split('\'').next().unwrap_or(descr);
        let code = descr.trim_start_matches(['<', '>', '|', '=']);
        let decode: Decode = match code {
            "b1" => |from, to| each(from, to, |[byte]| (byte != 0).into()),
            "u1" => |from, to| each(from, to, |bytes| u8::from_le_bytes(bytes).into()),
            "i1" => |from, to| each(from, to, |bytes| i8::from_le_bytes(bytes).into()),
            "u2" => |from, to| each(from, to, |bytes| u16::from_le_bytes(bytes).into()),
            "i2" => |from, to| each(from, to, |bytes| i16::from_le_bytes(bytes).into()),
            "u4" => |from, to| each(from, to, |bytes| u32::from_le_bytes(bytes).into()),
            "i4" => |from, to| each(from, to, |bytes| i32::from_le_bytes(bytes).into()),
            "u8" => |from, to| each(from, to, |bytes| u64::from_le_bytes(bytes) as f64),
            "i8" => |from, to| each(from, to, |bytes| i64::from_le_bytes(bytes) as f64),
            "f2" => |from, to| each(from, to, half),
            "f4" => |from, to| each(from, to, |bytes| f32::from_le_bytes(bytes).into()),
            "f8" => |from, to| each(from, to, f64::from_le_bytes),
            _ => refuse!(
                "the array's type is {}, but a map is of booleans, integers or floats of up to \
                 64 bits; save array.astype(float)",
                quoted(descr)
            ),
        };
        let round: fn(f64) -> f64 = match code {
            "f2" => nearest_half,
            "f4" => |value| f64::from(value as f32),
            _ => |value| value,
        };
        let size = usize::from(code.as_bytes()[1] - b'0');
        Ok(Self { size, is_big_endian: descr.starts_with('>'), decode, round })
    }
}

#[inline]
fn each<const SIZE: usize>(from: &[u8], to: &mut [f64], decode: impl Fn([u8; SIZE]) -> f64) {
    to.iter_mut().zip(from.as_chunks().0).for_each(|(value, &bytes)| *value = decode(bytes));
}

/// A 16-bit float has the bits of a 32-bit one, but for the bias of its exponent.
fn half(bytes: [u8; 2]) -> f64 {
    const REBIAS: f32 = f32::from_bits((127 + 112) << 23);
    let bits = u32::from(u16::from_le_bytes(bytes));
    let shifted = (bits & 0x8000) << 16 | (bits & 0x7fff) << 13;
    let is_finite = bits & 0x7c00 != 0x7c00;
    (f32::from_bits(if is_finite { shifted } else { shifted | 0x7f80_0000 }) * REBIAS).into()
}

fn nearest_half(value: f64) -> f64 {
    const DROPPED_BITS: u32 = 52 - 10;
    let rounded = value.to_bits().wrapping_add(1 << (DROPPED_BITS - 1)) >> DROPPED_BITS;
    if value.is_finite() { f64::from_bits(rounded << DROPPED_BITS) } else { value }
}

/// Writes what comes before an array of `descr`, row by row.
pub(super) fn write_header(
    descr: &str,
    [width, height]: [u16; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    // NumPy pads the header so that the numbers start at a multiple of 64 bytes.
    const LENGTH: u16 = 128 - 10;
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(&[SIGNATURE, &[1, 0], &LENGTH.to_le_bytes()].concat())?;
    writeln!(out, "{header:0$}", usize::from(LENGTH) - 1)
}
