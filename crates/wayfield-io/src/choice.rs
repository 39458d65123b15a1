//! The names by which people choose among a few values.

use serde::{Deserialize, Deserializer, Serializer, de::Error};
use wayfield::{Diagonals, Moves, Strategy};
use wayfield_gen::{Noise, Style, Traveller};

/// A value that is chosen by name. The names are the same on the command line, in sweeps and in
/// Python.
///
/// ```
/// use wayfield::Diagonals;
/// use wayfield_io::Choice;
///
/// assert_eq!(Diagonals::named("one"), Ok(Diagonals::OneSideFree));
/// assert_eq!(Diagonals::named("two").unwrap_err(), r#"expected one of both, one, always, not "two""#);
/// ```
pub trait Choice: Copy + Send + Sync + 'static {
    /// Every value.
    const ALL: &[Self];

    /// Its name, in lower case.
    fn name(self) -> &'static str;

    /// The value called `name` in any letter case, or a message that lists the names.
    fn named(name: &str) -> Result<Self, String> {
        let mut all = Self::ALL.iter().copied();
        all.find(|value| value.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().copied().map(Self::name).collect();
            format!("expected one of {}, not {name:?}", names.join(", "))
        })
    }

    /// Reads the value of a command-line option, and lists the names in its help.
    #[cfg(feature = "clap")]
    fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        let names = Self::ALL.iter().copied().map(Self::name);
        PossibleValuesParser::new(names).try_map(|name| Self::named(&name))
    }
}

impl Choice for Moves {
    const ALL: &[Self] = &[Self::Eight, Self::Four];

    fn name(self) -> &'static str {
        match self {
            Self::Eight => "8",
            Self::Four => "4",
        }
    }
}

impl Choice for Diagonals {
    const ALL: &[Self] = &[Self::BothSidesFree, Self::OneSideFree, Self::Always];

    fn name(self) -> &'static str {
        match self {
            Self::BothSidesFree => "both",
            Self::OneSideFree => "one",
            Self::Always => "always",
        }
    }
}

impl Choice for Strategy {
    const ALL: &[Self] = &[Self::Auto, Self::AStar, Self::Canonical, Self::Jumps];

    fn name(self) -> &'static str {
        match self {
            Self::AStar => "astar",
            Self::Canonical => "canonical",
            Self::Jumps => "jumps",
            _ => "auto",
        }
    }
}

macro_rules! by_their_own_names {
    ($($kind:ty),*) => {$(
        impl Choice for $kind {
            const ALL: &[Self] = &<$kind>::ALL;

            fn name(self) -> &'static str {
                <$kind>::name(self)
            }
        }
    )*};
}
by_their_own_names!(Noise, Style, Traveller);

/// Writes the name, as a number if it is one.
pub(crate) fn serialize<S: Serializer>(value: &impl Choice, out: S) -> Result<S::Ok, S::Error> {
    match value.name().parse() {
        Ok(number) => out.serialize_u8(number),
        Err(_) => out.serialize_str(value.name()),
    }
}

pub(crate) fn deserialize<'de, T: Choice, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let name = serde_json::Value::deserialize(from)?;
    T::named(&name.as_str().map_or_else(|| name.to_string(), String::from)).map_err(Error::custom)
}
