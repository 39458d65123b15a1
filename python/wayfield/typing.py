"""The types of arguments and results, for annotations."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

CellLike: TypeAlias = Sequence[float | np.number[Any]] | NDArray[np.number[Any]]
"""One `(x, y)`, in whole numbers of any type."""
Cells: TypeAlias = NDArray[np.int32]
"""An array with a row `[x, y]` for each cell."""
Index: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Rows and columns, to index an array with."""
FilePath: TypeAlias = str | PathLike[str]
Row: TypeAlias = dict[str, Any]
"""The settings and results of one combination of a sweep, by column."""


class UnitOptions(TypedDict, total=False):
    """Who moves, and how."""

    moves: Literal[4, 8]
    traveller: Literal["walker", "cyclist", "car"] | None
    class_costs: Mapping[int, float] | None
    size: int | None
    radius: float | None


class FieldOptions(UnitOptions, total=False):
    diagonals: Literal["both", "one", "always"]
    strategy: Literal["auto", "astar", "canonical", "jumps"]
    max_cost: float | None


class QueryOptions(FieldOptions, total=False):
    partial: bool
    or_goals: ArrayLike | None
    via: ArrayLike | None
    fewest_turns: bool
    turn_penalty: float
    any_angle: bool


class Changes(TypedDict, total=False):
    """A region is a cell, an array of cells, `(x, y, width, height)` or a boolean mask."""

    block: ArrayLike
    clear: ArrayLike
    costs: tuple[ArrayLike, ArrayLike]
    classes: tuple[ArrayLike, ArrayLike]


class LoadOptions(TypedDict, total=False):
    """Each is the command-line option of that name."""

    format: str
    resolution: float
    wall_values: float | Iterable[float]
    cost_values: Mapping[float, float]
    costs: bool
    blank: float
    skip_rows: int
    skip_columns: int
    threshold: float
    invert: bool
    dark_cost: float
    allow_unknown: bool
    layers: str | Iterable[str]
    wall_layers: str | Iterable[str]
    floor_layers: str | Iterable[str]
    cost_layers: Mapping[str, float]
    wall_properties: str | Iterable[str]
    cost_property: str


class _Size(TypedDict, total=False):
    width: int
    height: int


class BlocksSettings(_Size, total=False):
    walls: float
    buildings: float


class CitySettings(_Size, total=False):
    style: Literal["grid", "organic", "suburb", "mixed"]
    block_size: int
    density: float
    storeys: int
    parks: float
    river: bool


class PathsSettings(_Size, total=False):
    obstacles: float
    count: int
    noise: Literal["white", "smooth", "none"]
    noise_mean: float
    noise_deviation: float


class Statistics(TypedDict):
    """The finished trips of a simulation, in ticks. A figure of no trips is `None`."""

    trips: int
    mean_trip: float | None
    median_trip: int | None
    p95_trip: int | None
    longest_trip: int
    mean_delay: float | None
    slowdown: float | None
