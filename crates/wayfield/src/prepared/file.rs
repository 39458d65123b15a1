//! An index as bytes. It is a cache, not a format to keep: only the same release reads it back.
//!
//! A line that names the release, then 64-bit numbers (the map's fingerprint, the kind of index,
//! the count of sections and their lengths), the sections, and a checksum of all that.

use thiserror::Error;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &str = "wayfield index ";
/// The second number changes with any table's layout. The tables are in the machine's byte order.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " 2");
const BYTE_ORDER: &str =
    if cfg!(target_endian = "little") { " little-endian\n" } else { " big-endian\n" };

/// Why an index was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The bytes do not begin as an index does.
    #[error("this is not a Wayfield index")]
    NotAnIndex,
    /// Another release, or another kind of processor, made it.
    #[error("the index was made by another version of Wayfield")]
    OtherVersion,
    /// It is cut short or altered.
    #[error("the index is damaged")]
    Damaged,
    /// It belongs to another map, to this one before an edit, or to other queries.
    #[error("the index was made for another map, movement rule or kind of unit")]
    OtherMap,
}

pub(super) struct Contents<'a> {
    pub fingerprint: u64,
    pub kind: u64,
    pub sections: Vec<&'a [u8]>,
}

impl<'a> Contents<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let lengths = self.sections.iter().map(|section| section.len() as u64);
        let numbers = [self.fingerprint, self.kind, self.sections.len() as u64]
            .into_iter()
            .chain(lengths.clone());
        let mut bytes = [MAGIC, RELEASE, BYTE_ORDER].concat().into_bytes();
        bytes.extend(numbers.flat_map(u64::to_le_bytes));
        bytes.reserve_exact(lengths.sum::<u64>() as usize + size_of::<u64>());
        self.sections.iter().for_each(|section| bytes.extend_from_slice(section));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, IndexError> {
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(IndexError::NotAnIndex)?;
        let rest = rest
            .strip_prefix([RELEASE, BYTE_ORDER].concat().as_bytes())
            .ok_or(IndexError::OtherVersion)?;
        let (rest, checksum) = rest.split_last_chunk::<8>().ok_or(IndexError::Damaged)?;
        let is_whole =
            xxh3_64(&bytes[..bytes.len() - checksum.len()]) == u64::from_le_bytes(*checksum);
        is_whole.then(|| Self::parse(rest)).flatten().ok_or(IndexError::Damaged)
    }

    fn parse(mut rest: &'a [u8]) -> Option<Self> {
        let mut number = || Some(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?));
        let (fingerprint, kind, count) = (number()?, number()?, number()?);
        let lengths: Vec<u64> = (0..count).map(|_| number()).collect::<Option<_>>()?;
        let sections = lengths
            .into_iter()
            .map(|length| rest.split_off(..length as usize))
            .collect::<Option<_>>()?;
        Some(Self { fingerprint, kind, sections })
    }
}
