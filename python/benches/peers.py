"""Wayfield from Python, beside pyastar2d, tcod and w9-pathfinding. Words choose cases by name.

Each tool gets the map in its own form and answers with every cell of the path. The reference maps
are read from $SHARED (default ../shared).
"""

import json
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from w9_pathfinding import envs, pf

import wayfield

Cell = tuple[int, int]
Trip = tuple[Cell, Cell]
Find = Callable[[Cell, Cell], object]
Costs = NDArray[np.float64]

MAPS = Path(os.environ.get("SHARED", "../shared")) / "maps"


@dataclass
class Case:
    name: str
    costs: Costs
    trips: list[Trip]
    peer_trips: int
    """The peers take milliseconds, so on large maps they answer an even sample."""

    def sample(self) -> list[Trip]:
        stride = len(self.trips) // self.peer_trips
        return sorted(self.trips, key=lambda trip: math.dist(*trip))[stride // 2 :: stride]


def as_trips(starts: Any, goals: Any) -> list[Trip]:
    trips = [(tuple(a), tuple(b)) for a, b in zip(starts.tolist(), goals.tolist(), strict=True)]
    random.Random(0).shuffle(trips)
    return trips


def generated(name: str, costs: Costs, count: int, peer_trips: int) -> Case:
    pairs = wayfield.Finder(costs=costs).random_pairs(count, seed=1)
    return Case(name, costs, as_trips(*pairs), peer_trips)


def cases() -> Iterator[Case]:
    berlin = wayfield.load(MAPS / "Berlin_0_512.map")
    queries = berlin.load_queries(MAPS / "Berlin_0_512.map.scen")
    yield Case("Berlin_0_512", berlin.costs, as_trips(*queries), 60)
    numbers = np.random.default_rng(1)
    patches = numbers.integers(1, 10, (32, 32)).repeat(16, 0).repeat(16, 1)
    yield generated("Berlin, patches of cost 1-9", berlin.costs * patches, 20, 20)
    noise = numbers.integers(1, 10, (512, 512)).astype(np.float64)
    yield generated("512², each cell 1-9", noise, 12, 12)
    small = wayfield.generate.blocks(width=32, height=32, walls=0.2, seed=1)
    yield generated("32², 20% walls", small.costs, 500, 500)


def pyastar2d_maker(costs: Costs) -> Callable[[], Find]:
    weights = costs.astype(np.float32)
    return lambda: lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1], allow_diagonal=True)


def tcod_maker(costs: Costs) -> Callable[[], Find]:
    table = np.ascontiguousarray(np.where(np.isfinite(costs), costs, 0).T, np.int8)

    def make() -> Find:
        finder = tcod.path.AStar(table, diagonal=math.sqrt(2))
        return lambda a, b: finder.get_path(*a, *b)

    return make


def w9_maker(costs: Costs) -> Callable[[], Find]:
    weights = np.where(np.isfinite(costs), costs, -1).tolist()
    rule = envs.DiagonalMovement.only_when_no_obstacle

    def make() -> Find:
        grid = envs.Grid(
            weights, diagonal_movement=rule, diagonal_movement_cost_multiplier=math.sqrt(2)
        )
        find: Find = pf.AStar(grid).find_path
        return find

    return make


def wayfield_maker(costs: Costs, prepare: bool = False) -> Callable[[], Find]:
    walls = np.isinf(costs)
    is_level = bool(np.all(costs[~walls] == 1))

    def make() -> Find:
        finder = wayfield.Finder(walls=walls) if is_level else wayfield.Finder(costs=costs)
        if prepare:
            finder.prepare()
        return lambda a, b: (path := finder.find(a, b)) and path.cells

    return make


def mean_us(find: Find, trips: Sequence[Trip], passes: int = 3) -> float:
    def one_pass() -> float:
        began = time.perf_counter()
        for start, goal in trips:
            find(start, goal)
        return time.perf_counter() - began

    return min(one_pass() for _ in range(passes)) * 1e6 / len(trips)


def anew(make: Callable[[], Find]) -> Find:
    return lambda a, b: make()(a, b)


def check(case: Case) -> None:
    """w9-pathfinding has our rule, so its paths must cost what ours do."""
    find, finder = w9_maker(case.costs)(), wayfield.Finder(costs=case.costs)
    for start, goal in case.sample()[:3]:
        cells = np.array(find(start, goal))
        cost = np.hypot(*np.diff(cells, axis=0).T) @ case.costs[cells[1:, 1], cells[1:, 0]]
        assert math.isclose(cost, finder.distance(start, goal) or 0, rel_tol=1e-6)


def print_row(name: str, peers: list[float], *ours: float) -> None:
    leads = [f"{us:,.1f} ({min(peers) / us:,.1f}×)" for us in ours]
    print(f"| {name} |", " | ".join([f"{us:,.0f}" for us in peers] + leads), "|", flush=True)


def compare(case: Case) -> None:
    check(case)
    sample = case.sample()
    makers = [maker(case.costs) for maker in (pyastar2d_maker, tcod_maker, w9_maker)]
    live, prepared = wayfield_maker(case.costs), wayfield_maker(case.costs, prepare=True)
    peers = [mean_us(make(), sample, 2) for make in makers]
    print_row(case.name, peers, mean_us(live(), case.trips), mean_us(prepared(), case.trips))
    peers = [mean_us(anew(make), sample, 1 + (len(sample) > 100)) for make in makers]
    print_row(f"{case.name}, built anew", peers, mean_us(anew(live), sample))


def compare_fields(case: Case) -> None:
    table = np.where(np.isfinite(case.costs), case.costs, 0).astype(np.int32)
    finder = wayfield.Finder(costs=case.costs)

    def by_tcod(goal: Cell, _: Cell) -> object:
        field = tcod.path.maxarray(table.shape)
        field[goal[::-1]] = 0
        return tcod.path.dijkstra2d(field, table, 1000, 1414, out=field)

    trips = case.trips[:5]
    theirs = mean_us(by_tcod, trips, 2)
    ours = mean_us(lambda goal, _: finder.field(goal).costs, trips)
    print(f"{case.name}: field {ours:,.0f} µs, tcod {theirs:,.0f} µs ({theirs / ours:.1f}×)")


def compare_with_rust(case: Case, *flags: str) -> None:
    files = [MAPS / f"{case.name}.map", MAPS / f"{case.name}.map.scen"]
    command = [sys.executable, "-m", "wayfield", "bench", *map(str, files), "--json", *flags]
    rust = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["mean_us"]
    finder = wayfield.Finder(costs=case.costs)
    if flags:
        finder.prepare()
    call = mean_us(finder.find, case.trips, 9)
    cells = mean_us(lambda a, b: finder.find(a, b).cells, case.trips, 9)  # type: ignore[union-attr]
    starts, goals = np.array(case.trips).transpose(1, 0, 2)
    batch = mean_us(lambda *_: finder.find_many(starts, goals).cells, case.trips[:5]) / len(starts)
    print(
        f"{case.name}, {'prepared' if flags else 'live'}: Rust {rust:.2f} µs, find {call:.2f} µs,",
        f"with .cells {cells:.2f} µs, in a batch {batch:.2f} µs",
    )


def main() -> None:
    words = sys.argv[1:] or [""]
    chosen = [case for case in cases() if any(word in case.name for word in words)]
    print("| µs a query | pyastar2d | tcod | w9-pathfinding | Wayfield | Prepared |")
    print("|---|--:|--:|--:|--:|--:|")
    for case in chosen:
        compare(case)
    print()
    for case in chosen:
        compare_fields(case)
        if (MAPS / f"{case.name}.map").exists():
            compare_with_rust(case)
            compare_with_rust(case, "--prepare")


if __name__ == "__main__":
    main()
