//! The colours of every picture.

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const FLOOR: Self = Self::hex(0xf6f4ee);
    pub const GRID_LINE: Self = Self::hex(0xe9e6dc);
    pub const WALL: Self = Self::hex(crate::colors::WALL);
    pub const OUTLINE: Self = Self::hex(0x1c2a45).with_alpha(110);
    pub const SHADOW: Self = Self::hex(0x1c2a45).with_alpha(44);
    pub const ROUTE: Self = Self::hex(0xf2600c);
    pub const START: Self = Self::hex(0x12a150);
    pub const GOAL: Self = Self::hex(0xdc1f45);
    /// Bots take these in turn.
    pub const BOTS: [Self; 6] = [
        Self::ROUTE,
        Self::START,
        Self::hex(0x8b3fe0),
        Self::GOAL,
        Self::hex(0x00a3b4),
        Self::hex(0xe0a000),
    ];

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// The colour `share` of the way from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// The roof of a building: the higher, the darker.
    pub fn roof(storeys: u8) -> Self {
        let height = (f32::from(storeys) / 50.0).min(1.0);
        Self::hex(0x9cc2ea).mix(Self::hex(0x16336e), height)
    }
}
