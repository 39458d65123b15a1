//! The sun and the sky through an afternoon and evening.

use std::ops::RangeInclusive;

use glam::{Vec3, vec3};

/// The light at one time of day. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The way to the sun, or at night to the moon.
    pub sun: Vec3,
    /// Its colour and strength.
    pub direct: Vec3,
    /// The light from the rest of the sky.
    pub ambient: Vec3,
    /// The colour of the haze, and of the backdrop's top.
    pub haze: Vec3,
    /// The colour of the backdrop's bottom.
    pub depths: Vec3,
    /// From 0 by day to 1 when all lamps are on.
    pub night: f32,
}

/// An hour, the sun's bearing and height in radians, how far night has come, and the four colours.
type Key = (f32, [f32; 3], [[f32; 3]; 4]);

#[rustfmt::skip]
const KEYS: [Key; 5] = [
    (12.0, [3.4, 1.05, 0.0], [[0.72, 0.68, 0.60], [0.42, 0.48, 0.58], [0.52, 0.70, 0.94], [0.22, 0.38, 0.66]]),
    (16.0, [3.9, 0.68, 0.0], [[1.10, 0.92, 0.68], [0.33, 0.41, 0.56], [0.58, 0.72, 0.92], [0.22, 0.36, 0.62]]),
    (18.5, [4.1, 0.36, 0.15], [[1.65, 0.88, 0.42], [0.24, 0.27, 0.44], [0.90, 0.62, 0.48], [0.24, 0.24, 0.42]]),
    (20.0, [4.3, 0.30, 0.9], [[0.30, 0.14, 0.15], [0.06, 0.08, 0.19], [0.16, 0.11, 0.22], [0.025, 0.03, 0.08]]),
    (22.0, [4.4, 0.70, 1.0], [[0.05, 0.07, 0.13], [0.03, 0.04, 0.09], [0.012, 0.018, 0.045], [0.004, 0.006, 0.015]]),
];

impl Light {
    /// The hours that have a light.
    pub const HOURS: RangeInclusive<f32> = KEYS[0].0..=KEYS[KEYS.len() - 1].0;

    /// The light at `hour`.
    pub fn at(hour: f32) -> Self {
        let next = KEYS.partition_point(|key| key.0 < hour).clamp(1, KEYS.len() - 1);
        let (before, after) = (KEYS[next - 1], KEYS[next]);
        let share = ((hour - before.0) / (after.0 - before.0)).clamp(0.0, 1.0);
        let blend = |a: [f32; 3], b: [f32; 3]| Vec3::from(a).lerp(b.into(), share);
        let [bearing, height, night] = blend(before.1, after.1).into();
        let [direct, ambient, haze, depths] =
            std::array::from_fn(|color| blend(before.2[color], after.2[color]));
        let sun = vec3(bearing.sin() * height.cos(), height.sin(), -bearing.cos() * height.cos());
        Self { sun, direct, ambient, haze, depths, night }
    }

    /// The same light at a share of its strength, so that what is drawn on the ground stands out.
    pub fn dimmed(self, share: f32) -> Self {
        let share = share + (1.0 - share) * self.night;
        let (direct, ambient) = (self.direct * share * share, self.ambient * share);
        let [haze, depths] = [self.haze, self.depths].map(|color| color * share * share);
        Self { direct, ambient, haze, depths, ..self }
    }
}
