//! Saved runs.
//!
//! A saved run is the line `wayfield run`, then the format's version and a CRC-32 of the rest, each
//! as four bytes with the lowest first, and then the map, the run and the bots' way-finding in the
//! `postcard` encoding. A change to any saved type needs a new version, and a reader for the old.

use super::{Run, Simulation, walkers::Walkers};
use crate::{
    ResumeError,
    map::{Map, SavedMap},
};

const MAGIC: &[u8] = b"wayfield run\n";
const VERSION: u32 = 1;

impl Simulation {
    /// The whole state, from which [`resume`](Self::resume) goes on exactly as this run would.
    ///
    /// ```
    /// use wayfield::Grid;
    /// use wayfield_sim::{Settings, Simulation};
    ///
    /// let mut sim = Simulation::new(Grid::new(16, 16)?, Settings::seeded(7));
    /// sim.spawn_anywhere()?;
    /// let mut copy = Simulation::resume(&sim.save())?;
    /// assert_eq!(copy.step(), sim.step());
    /// assert_eq!(copy.save(), sim.save());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        let header = [MAGIC, &VERSION.to_le_bytes(), &[0; 4]].concat();
        let body = header.len();
        let mut bytes = postcard::to_extend(&(self.map.save(), &self.run, &self.walkers), header)
            .expect("every list knows its length");
        let checksum = crc32fast::hash(&bytes[body..]);
        bytes[body - 4..body].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// The run that [`save`](Self::save) wrote.
    pub fn resume(bytes: &[u8]) -> Result<Self, ResumeError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ResumeError::NotARun)?;
        let (version, rest) = split_number(rest)?;
        if version > VERSION {
            return Err(ResumeError::Newer { found: version, known: VERSION });
        }
        let (checksum, body) = split_number(rest)?;
        if version != VERSION || checksum != crc32fast::hash(body) {
            return Err(ResumeError::Damaged);
        }
        let (map, run, walkers): (SavedMap, Run, Walkers) =
            postcard::from_bytes(body).map_err(|_| ResumeError::Damaged)?;
        let map = Map::restore(map, run.settings.moves).ok_or(ResumeError::Damaged)?;
        Ok(Self { map, run, walkers, events: Vec::new() })
    }
}

fn split_number(bytes: &[u8]) -> Result<(u32, &[u8]), ResumeError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(ResumeError::Damaged)?;
    Ok((u32::from_le_bytes(*number), rest))
}
