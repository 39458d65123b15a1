//! The saved form of a layer, which leaves out the cells that hold the default value.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use wayfield::{Grid, Layer};

/// The width, the height, and the values, each after the number of cells left out before it.
type Saved<T> = (u16, u16, Vec<(u32, T)>);

pub fn serialize<T, S>(layer: &Layer<T>, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + Default + PartialEq + Serialize,
    S: Serializer,
{
    let (mut values, mut gap) = (Vec::new(), 0);
    for &value in layer.values() {
        if value == T::default() {
            gap += 1;
        } else {
            values.push((std::mem::take(&mut gap), value));
        }
    }
    Saved::serialize(&(layer.width(), layer.height(), values), serializer)
}

pub fn deserialize<'de, T, D>(deserializer: D) -> Result<Layer<T>, D::Error>
where
    T: Copy + Default + Deserialize<'de>,
    D: Deserializer<'de>,
{
    let (width, height, values) = Saved::<T>::deserialize(deserializer)?;
    Grid::check_size(width.into(), height.into()).map_err(Error::custom)?;
    let mut layer = Layer::filled(width, height, T::default());
    let mut cells = layer.values_mut().iter_mut();
    for (gap, value) in values {
        *cells.nth(gap as usize).ok_or_else(|| Error::custom("a value is off the map"))? = value;
    }
    Ok(layer)
}
