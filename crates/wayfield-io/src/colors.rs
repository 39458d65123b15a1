//! The colours of a city as `0xRRGGBB`, shared by its maps and its 3D model.

use wayfield_gen::{LandUse, RoadClass};

/// Land with no particular use.
pub const GROUND: u32 = 0xf1eee7;
/// A path in a park.
pub const FOOTPATH: u32 = 0xf4f1e4;
/// The sides of a bridge.
pub const PARAPET: u32 = 0x7d7770;

/// The colour of an area.
pub const fn land(kind: LandUse) -> u32 {
    match kind {
        LandUse::Commercial => 0xf5e8df,
        LandUse::Industrial => 0xe9e3ea,
        LandUse::Plaza => 0xe4e3e8,
        LandUse::Park => 0xc9e6b8,
        LandUse::Wood => 0xb3d7a3,
        LandUse::Water => 0xa6d1e6,
    }
}

/// The surface of a street, and its casing.
pub const fn road(class: RoadClass) -> (u32, u32) {
    match class {
        RoadClass::Residential => (0xffffff, 0xc6c1b9),
        RoadClass::Tertiary => (0xffffff, 0xa9a49b),
        RoadClass::Secondary => (0xfdf3bd, 0xcbbb6c),
        RoadClass::Primary => (0xfcd49a, 0xcf9c4e),
    }
}

/// The roof of a building: the higher, the darker.
pub const fn roof(storeys: u8) -> u32 {
    match storeys {
        ..4 => 0xdfd9d1,
        4..8 => 0xdcd5cd,
        8..16 => 0xd5cdc6,
        16..32 => 0xcac2bd,
        32.. => 0xbab3b2,
    }
}

/// The side of a street in the model.
pub const PAVEMENT: u32 = 0xd6d3cc;
/// A wall that is no building.
pub const WALL: u32 = 0x8f97a3;

/// The carriageway in the model: the grander, the darker.
pub const fn asphalt(class: RoadClass) -> u32 {
    [0x8e9096, 0x83858c, 0x777a82, 0x6b6e77][class as usize]
}
