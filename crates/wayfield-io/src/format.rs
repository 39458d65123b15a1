//! The formats of maps, and how a file's name and first bytes tell them apart.

use std::{fmt, path::Path, str::FromStr};

use serde::Deserialize;

use crate::{
    Error,
    error::extension_of,
    fault::{Reading, refuse},
    input::Input,
    scene,
};

/// A format that maps are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Format {
    /// Wayfield's own scene file.
    Scene,
    /// A MovingAI map.
    MovingAi,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// A ROS occupancy map: YAML that names an image.
    Ros,
    /// A PNG or Netpbm image.
    Image,
    /// Numbers with commas, tabs, semicolons or spaces between.
    Csv,
    /// A NumPy array.
    Npy,
    /// A JSON array of rows.
    Json,
    /// A drawing in `#` and `.`, or else a table of numbers.
    Text,
}

/// The first bytes of files that people bring and no reader takes, and what to tell them.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a ZIP archive, as .xlsx, .ods and .npz files are; save it as CSV or .npy"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip; unpack it"),
    (b"\xff\xd8\xff", "a JPEG image; save it as PNG"),
    (b"GIF8", "a GIF image; save it as PNG"),
    (b"II*\0", "a TIFF image; save it as PNG"),
    (b"MM\0*", "a TIFF image; save it as PNG"),
    (b"%PDF-", "a PDF document; save the drawing as PNG"),
];

impl Format {
    /// Each extension that [`load`](crate::load) knows, with its format.
    pub const EXTENSIONS: [(&str, Self); 17] = [
        ("wayfield", Self::Scene),
        ("map", Self::MovingAi),
        ("tmx", Self::Tiled),
        ("tmj", Self::Tiled),
        ("xml", Self::Tiled),
        ("yaml", Self::Ros),
        ("yml", Self::Ros),
        ("png", Self::Image),
        ("pgm", Self::Image),
        ("pbm", Self::Image),
        ("ppm", Self::Image),
        ("pnm", Self::Image),
        ("csv", Self::Csv),
        ("tsv", Self::Csv),
        ("npy", Self::Npy),
        ("json", Self::Json),
        ("txt", Self::Text),
    ];

    /// The format that the extension of `path` names. A `.json` file may prove to be Tiled's.
    pub(crate) fn of(path: impl AsRef<Path>) -> Option<Self> {
        extension_of(path.as_ref()).parse().ok()
    }

    /// The format of the regular file at `path`, by its extension and how it starts.
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        let path = Some(path.as_ref()).filter(|path| path.is_file())?;
        Self::settle(Self::of(path), Input::open(path).ok()?).ok().map(|(format, _)| format)
    }

    pub(crate) fn unknown_extension(path: &Path) -> Error {
        Error::extension(path, dotted(Self::EXTENSIONS.map(|(extension, _)| extension)))
    }

    /// The format of a file that is `named` as one, and the file ready for that format's reader.
    pub(crate) fn settle(named: Option<Self>, input: Input) -> Reading<(Self, Input)> {
        let foreign = FOREIGN.iter().find(|(start, _)| input.head().starts_with(start));
        if let Some((_, advice)) = foreign {
            refuse!("this is {advice}");
        }
        let (found, input) = match Self::of_binary(input.head()) {
            Some(format) => (Some(format), input),
            None => {
                let text = input.into_text()?;
                let Some(first_line) = text.first_lines().next() else {
                    refuse!("the file is empty");
                };
                (Self::of_text(first_line), text)
            }
        };
        let format = match (named, found) {
            (None | Some(Self::Text), Some(found)) => found,
            (None, None) => Self::Text,
            (Some(Self::Json), Some(Self::Tiled)) => Self::Tiled,
            (Some(named), Some(found)) if named != found => {
                refuse!(
                    "this is named as {named} but looks like {found}; rename it, or add --format"
                )
            }
            (Some(named), _) => named,
        };
        Ok((format, input))
    }

    fn of_binary(head: &[u8]) -> Option<Self> {
        match head {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Image),
            [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => Some(Self::Image),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            _ => head.starts_with(scene::SIGNATURE.as_bytes()).then_some(Self::Scene),
        }
    }

    fn of_text(line: &[u8]) -> Option<Self> {
        let words: Vec<_> =
            line.split(u8::is_ascii_whitespace).map(<[u8]>::to_ascii_lowercase).take(2).collect();
        match line {
            [b'{', ..] | [b'<', b'?' | b'm', ..] => Some(Self::Tiled),
            [b'['] | [b'[', b'[' | b' ' | b'"' | b']', ..] => Some(Self::Json),
            _ => (words == [&b"type"[..], b"octile"]).then_some(Self::MovingAi),
        }
    }
}

/// Extensions as a message lists them.
pub(crate) fn dotted(extensions: impl IntoIterator<Item = &'static str>) -> String {
    let dotted: Vec<_> = extensions.into_iter().map(|extension| format!(".{extension}")).collect();
    format!("one of {}", dotted.join(" "))
}

/// Reads an extension, such as `csv`.
impl FromStr for Format {
    type Err = String;

    fn from_str(extension: &str) -> Result<Self, String> {
        let extension = extension.trim_start_matches('.');
        let known = Self::EXTENSIONS.iter().find(|known| known.0.eq_ignore_ascii_case(extension));
        let expected = || format!("expected {}", dotted(Self::EXTENSIONS.map(|known| known.0)));
        known.map(|known| known.1).ok_or_else(expected)
    }
}

impl TryFrom<String> for Format {
    type Error = String;

    fn try_from(extension: String) -> Result<Self, String> {
        extension.parse()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scene => "a Wayfield scene",
            Self::MovingAi => "a MovingAI map",
            Self::Tiled => "a Tiled map",
            Self::Ros => "a ROS map",
            Self::Image => "an image",
            Self::Csv => "a CSV table",
            Self::Npy => "a NumPy array",
            Self::Json => "a JSON array of rows",
            Self::Text => "a text file",
        })
    }
}
