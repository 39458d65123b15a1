"""Worlds from a seed: the same on any platform, and the same as `wayfield generate` makes.

Without a seed one is drawn, which `world.recipe` tells.
"""

from typing import Unpack

from . import _core
from .typing import BlocksSettings, Cells, CitySettings, PathsSettings

__all__ = ["blocks", "city", "path_cells", "paths"]


def blocks(*, seed: int | None = None, **settings: Unpack[BlocksSettings]) -> _core.World:
    """Scattered walls and high-rise buildings.

    >>> int(blocks(width=10, height=10, walls=0.3, seed=1).walls.sum())
    30
    """
    return _core.generate("blocks", seed, {**settings})


def city(*, seed: int | None = None, **settings: Unpack[CitySettings]) -> _core.World:
    """Streets, buildings with doors, parks and a river. A cell is about two metres.

    >>> city(width=200, height=150, style="grid", seed=1)
    <World of 200x150 cells: city, seed 1>
    """
    return _core.generate("city", seed, {**settings})


def paths(*, seed: int | None = None, **settings: Unpack[PathsSettings]) -> _core.World:
    """A world whose floor is a set of paths that wander from side to side.

    >>> paths(width=40, height=30, count=3, seed=1).shape
    (30, 40)
    """
    return _core.generate("paths", seed, {**settings})


def path_cells(*, seed: int | None = None, **settings: Unpack[PathsSettings]) -> list[Cells]:
    """The cells of each path that `paths` makes from the same seed and settings.

    >>> len(path_cells(width=40, height=30, count=3, seed=1))
    3
    """
    return _core.trace_paths(seed, {**settings})
