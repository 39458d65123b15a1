//! Places and links as people type them.

use std::str::FromStr;

use wayfield::Spot;
use wayfield_io::{Coordinates, PlaceError, Position};

/// `X,Y`, or `X,Y,FLOOR`.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub position: Position,
    pub floor: u16,
}

impl Place {
    /// Where it lies, floor or wall.
    pub fn spot(self, role: &'static str, coordinates: &Coordinates) -> Result<Spot, PlaceError> {
        Ok(Spot::new(coordinates.cell(role, self.position)?, self.floor))
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_matches(['(', ')', '[', ']']);
        let (position, floor) =
            text.rsplit_once(',').filter(|(pair, _)| pair.contains(',')).unwrap_or((text, "0"));
        let floor = floor
            .trim()
            .parse()
            .map_err(|_| "a third number is the floor, a whole number from 0")?;
        Ok(Self {
            position: position.parse().map_err(|error: PlaceError| error.to_string())?,
            floor,
        })
    }
}

/// `FROM:TO:COST`.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub from: Place,
    pub to: Place,
    pub cost: f64,
}

impl FromStr for Passage {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected two places and a cost, such as 3,4:3,4,1:2.5";
        let [from, to, cost] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err(EXPECTED.into());
        };
        Ok(Self {
            from: from.parse()?,
            to: to.parse()?,
            cost: cost.trim().parse().map_err(|_| EXPECTED)?,
        })
    }
}
