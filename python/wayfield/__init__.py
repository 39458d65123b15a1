"""Exactly shortest paths, generated worlds and crowds of bots.

A cell is `(x, y)`, from the top left. An array is indexed `[y, x]`.

>>> Finder(walls=[[0, 1, 0], [0, 0, 0]]).find((0, 0), (2, 0))
<Path from (0, 0) to (2, 0): 5 cells, cost 4.000>
"""

from . import generate
from ._core import (
    Events,
    Field,
    Finder,
    Floors,
    Itinerary,
    Path,
    Paths,
    Picture,
    Plan,
    Search,
    Simulation,
    World,
    __version__,
    load,
    load_marked_cells,
    plan,
)
from ._sweep import Sweep

__all__ = [
    "Events",
    "Field",
    "Finder",
    "Floors",
    "Itinerary",
    "Path",
    "Paths",
    "Picture",
    "Plan",
    "Search",
    "Simulation",
    "Sweep",
    "World",
    "__version__",
    "generate",
    "load",
    "load_marked_cells",
    "plan",
]
