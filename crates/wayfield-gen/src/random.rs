//! Portable random numbers, in streams that do not disturb each other.

use rand::SeedableRng;

/// The generator behind everything that Wayfield draws.
pub type Stream = rand_pcg::Pcg64Mcg;

/// The stream of one purpose, such as `"walls"`, and one entity, such as a bot's number.
///
/// Drawing more from one stream changes no other, so results do not depend on the order of work.
///
/// ```
/// use wayfield_gen::random::stream;
///
/// assert_eq!(stream(7, "bots", 0), stream(7, "bots", 0));
/// assert_ne!(stream(7, "bots", 0), stream(7, "bots", 1));
/// ```
pub fn stream(seed: u64, purpose: &str, entity: u64) -> Stream {
    let purpose =
        purpose.bytes().fold(scramble(seed), |state, byte| scramble(state ^ u64::from(byte)));
    Stream::seed_from_u64(scramble(purpose ^ entity))
}

/// One step of SplitMix64: nearby numbers give unrelated results.
#[doc(hidden)]
#[inline]
pub fn scramble(number: u64) -> u64 {
    let z = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}
