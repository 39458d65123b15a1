//! The options of a query beyond its ends, and which of them go together.

use crate::{
    Cell, CostTable, Diagonals, Moves, Query, QueryError, Size, Spot, Strategy, moves::Rule,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    pub diagonals: Diagonals,
    pub table: Option<CostTable>,
    pub size: Option<Size>,
    pub partial: bool,
    /// Besides the query's own.
    pub goals: Vec<Spot>,
    pub stops: Vec<Spot>,
    pub fewest_turns: bool,
    pub turn_penalty: f64,
    pub any_angle: bool,
    pub limit: f64,
    /// Those of the start and the goal.
    pub floors: [u16; 2],
}

static PLAIN: Options = Options {
    diagonals: Diagonals::BothSidesFree,
    table: None,
    size: None,
    partial: false,
    goals: Vec::new(),
    stops: Vec::new(),
    fewest_turns: false,
    turn_penalty: 0.0,
    any_angle: false,
    limit: f64::INFINITY,
    floors: [0, 0],
};

impl Default for Options {
    fn default() -> Self {
        PLAIN.clone()
    }
}

/// An option or a circumstance: whether it applies, and what to call it in an error.
pub(crate) type Feature = (bool, &'static str);

/// Fails if `feature` applies together with any of `others`.
#[inline]
pub(crate) fn refuse(feature: Feature, others: &[Feature]) -> Result<(), QueryError> {
    match others.iter().find(|other| feature.0 && other.0) {
        Some(other) => Err(QueryError::Conflict(feature.1, other.1)),
        None => Ok(()),
    }
}

#[inline]
pub(crate) fn require(
    holds: bool,
    what: &'static str,
    value: f64,
    range: &'static str,
) -> Result<(), QueryError> {
    if holds { Ok(()) } else { Err(QueryError::Value { what, value, range }) }
}

impl Options {
    pub fn minds_turns(&self) -> bool {
        self.fewest_turns || self.turn_penalty > 0.0
    }

    pub fn has_limit(&self) -> bool {
        self.limit < f64::INFINITY
    }
}

impl Query {
    #[inline]
    pub(crate) fn options(&self) -> &Options {
        self.options.as_deref().unwrap_or(&PLAIN)
    }

    pub(crate) fn rule(&self) -> Rule {
        match self.options().diagonals {
            Diagonals::BothSidesFree => self.moves.into(),
            Diagonals::OneSideFree => Rule::OneSideFree,
            Diagonals::Always => Rule::Always,
        }
    }

    pub(crate) fn start_spot(&self) -> Spot {
        Spot::new(self.start, self.options().floors[0])
    }

    pub(crate) fn goal_spots(&self) -> impl Iterator<Item = Spot> {
        let own = Spot::new(self.goal, self.options().floors[1]);
        [own].into_iter().chain(self.options().goals.iter().copied())
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = Cell> {
        self.goal_spots().map(|spot| spot.cell)
    }

    /// Refuses numbers out of range, and options that cannot be served together.
    pub(crate) fn check_options(&self) -> Result<(), QueryError> {
        let options = self.options();
        let Options { turn_penalty: turn, limit, .. } = *options;
        require(turn >= 0.0 && turn.is_finite(), "turn penalty", turn, "finite, and 0 or more")?;
        require(limit >= 0.0, "cost limit", limit, "0 or more")?;
        options.size.map_or(Ok(()), Size::check)?;

        let cutting = (self.rule().cuts_corners(), "a diagonal rule that cuts corners");
        let (turns, penalty) =
            ((options.minds_turns(), "options on turns"), (turn > 0.0, "a turn penalty"));
        let jumps = (self.strategy == Strategy::Jumps, "the jump strategy");
        let any_angle = (options.any_angle, "any-angle waypoints");
        refuse(cutting, &[(self.moves == Moves::Four, "four-way moves"), jumps, any_angle])?;
        refuse(turns, &[jumps, (self.strategy == Strategy::Canonical, "the canonical strategy")])?;
        refuse(penalty, &[any_angle])
    }
}
