//! Where readers get their bytes: the disk, or files that are held in memory.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::fault::{Fault, Reading, refuse};

const BUFFER_BYTES: usize = 1 << 16;

/// A stream whose first 64 kB can be looked at before it is read.
pub(crate) struct Input<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Input<'a> {
    pub fn new(mut stream: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::with_capacity(BUFFER_BYTES);
        stream.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut head)?;
        Ok(Self { head, rest: Box::new(stream) })
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::new(File::open(path)?)
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The first few lines that are not blank, with no space around them.
    pub fn first_lines(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let lines = self.head.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty()).take(32)
    }

    /// The same file as UTF-8 with no byte order mark.
    pub fn into_text(self) -> io::Result<Self> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self::new(decoder.utf8_passthru(true).strip_bom(true).build(self.into_reader()))
    }

    pub fn into_reader(self) -> impl BufRead + 'a {
        BufReader::with_capacity(BUFFER_BYTES, Cursor::new(self.head).chain(self.rest))
    }

    /// The whole of a text that is at most `megabytes` long.
    pub fn into_string(self, megabytes: u64) -> Reading<String> {
        let (limit, mut bytes) = (megabytes << 20, Vec::new());
        if self.into_reader().take(limit).read_to_end(&mut bytes)? as u64 == limit {
            refuse!("a file of this kind is at most {megabytes} MB long");
        }
        String::from_utf8(bytes).map_err(|error| {
            let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
            Fault::at(line, "this is not UTF-8 text")
        })
    }
}

/// The number of the line in which a byte of `text` stands.
pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// Where to find the files that a map names, such as its image or its tilesets.
#[derive(Clone, Copy)]
pub(crate) enum Shelf<'a> {
    Folder(&'a Path),
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Shelf<'a> {
    /// Runs `read` on the file `name`. A fault then names that file too.
    pub fn read<T>(self, name: &str, read: impl FnOnce(Input<'a>) -> Reading<T>) -> Reading<T> {
        let path = match self {
            Self::Folder(folder) => folder.join(name),
            Self::Memory(_) => name.into(),
        };
        let input = match self {
            // A device or a pipe might never end.
            Self::Folder(_) if path.exists() && !path.is_file() => {
                Err(io::Error::other("this is no regular file"))
            }
            Self::Folder(_) => Input::open(&path),
            Self::Memory(files) => {
                let file = files.iter().find(|file| last_part(file.0) == last_part(name));
                let missing = || io::Error::other("open this file together with the map");
                file.ok_or_else(missing).and_then(|file| Input::new(file.1))
            }
        };
        let outcome = input.map_err(Fault::from).and_then(read);
        outcome.map_err(|fault| Fault::Elsewhere(fault.in_file(&path).into()))
    }
}

/// Files that are dropped on a page come without their folders.
fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}
