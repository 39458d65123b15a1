//! What can be wrong with a map or a query.

use std::fmt;

use thiserror::Error;

use crate::{Cell, Grid, Rect};

/// Why a grid could not be made.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is 0, or the map is past the limits.
    #[error(
        "a map of {width}x{height} cells is not possible: a side is 1 to {} cells, and a map at most {} in all",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A row differs in length from the first.
    #[error("row {row} has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A drawing holds a character that stands for no kind of cell.
    #[error(
        "'{symbol}' at {cell} is neither floor ('.', or a cost from 1 to 9) nor wall ('#' or '@')"
    )]
    Symbol {
        /// The character.
        symbol: char,
        /// Where it stands.
        cell: Cell,
    },
    /// A cell's cost is not a finite number above 0.
    #[error("the cost of {cell} is {cost}, but a cost is a finite number above 0")]
    Cost {
        /// The cost.
        cost: f64,
        /// The cell.
        cell: Cell,
    },
    /// A cost in a [`CostTable`](crate::CostTable) is negative or not a number.
    #[error("the cost of class {class} is {cost}, but a cost is above 0, or 0 to close the class")]
    ClassCost {
        /// The cost.
        cost: f64,
        /// The terrain class.
        class: u8,
    },
    /// A layer differs in size from its map.
    #[error("a layer of {}x{} cells does not fit a map of {}x{}", layer.width, layer.height, map.width, map.height)]
    LayerSize {
        /// The layer's bounds.
        layer: Rect,
        /// The map's bounds.
        map: Rect,
    },
}

/// One end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Where the route begins.
    Start,
    /// Where it is to arrive.
    Goal,
    /// A stop on the way.
    Stop,
    /// Either end of a [`Link`](crate::Link).
    Link,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Stop => "stop",
            Self::Link => "end of a link",
        })
    }
}

/// Why a query makes no sense. "No route" is an answer, not one of these.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum QueryError {
    /// An end lies outside the map.
    #[error("{end} is off the map: {cell} is outside {width}x{height}")]
    OffMap {
        /// Which end.
        end: End,
        /// Where it lies.
        cell: Cell,
        /// The map's width.
        width: u16,
        /// The map's height.
        height: u16,
    },
    /// An end is floor, but the unit is too large for the place or may not enter its class.
    #[error("{end} is closed to this unit, by its size or its cost table: {cell}")]
    Closed {
        /// Which end.
        end: End,
        /// Where it lies.
        cell: Cell,
    },
    /// An end lies on a floor that is not there.
    #[error("{end} is on floor {floor}, but the top floor is {top}")]
    NoFloor {
        /// Which end.
        end: End,
        /// Its floor.
        floor: u16,
        /// The highest floor that there is.
        top: u16,
    },
    /// A number is out of its range.
    #[error("the {what} cannot be {value}: it must be {range}")]
    Value {
        /// What it stands for.
        what: &'static str,
        /// The number.
        value: f64,
        /// What it may be.
        range: &'static str,
    },
    /// Two options cannot be served together.
    #[error("{0} cannot be combined with {1}")]
    Conflict(&'static str, &'static str),
    /// There is a path, but its cost is too great for a float.
    #[error("the cost of the path is above {:e}", f64::MAX)]
    Overflow,
    /// A paused search was resumed after an edit, or on another map.
    #[error("the map has changed since the search began")]
    Stale,
    /// An end lies in a wall.
    #[error("{end} is a wall: {cell}")]
    Wall {
        /// Which end.
        end: End,
        /// Where it lies.
        cell: Cell,
    },
}

/// Why an edit was refused. The map is then as it was.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum EditError {
    /// A cost is not a finite number above 0.
    #[error("the cost of {cell} cannot be {cost}: a cost is a finite number above 0")]
    Cost {
        /// The cost.
        cost: f64,
        /// The first of the cells to be edited.
        cell: Cell,
    },
    /// Some of the cells lie outside the map.
    #[error(
        "the {}x{} cells at ({}, {}) reach off the {width}x{height} map",
        rect.width, rect.height, rect.x, rect.y
    )]
    OffMap {
        /// The cells to be edited.
        rect: Rect,
        /// The map's width.
        width: u16,
        /// The map's height.
        height: u16,
    },
}
