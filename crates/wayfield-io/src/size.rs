//! The size of a map as people type it.

/// Reads the width and height from `64x48`, or from `64` for a square.
///
/// ```
/// assert_eq!(wayfield_io::parse_size("64x48"), Ok((64, 48)));
/// ```
pub fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().map_err(|_| "expected a size such as 64x48");
    Ok((side(width)?, side(height)?))
}
