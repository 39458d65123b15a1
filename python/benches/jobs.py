"""Prints the milliseconds of one whole job: `jobs.py NAME MAP`, with the queries beside the map.

The `interfaces` benchmark calls it, and has the same jobs in Rust and as commands.
"""

import contextlib
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

import numpy as np

import wayfield
from wayfield.typing import QueryOptions

LONG_MS = 200

name, file = sys.argv[1], Path(sys.argv[2])
starts, goals = wayfield.load(file).load_queries(file.with_suffix(".scen"))


def finder() -> wayfield.Finder:
    return wayfield.Finder(wayfield.load(file))


def route(**options: Unpack[QueryOptions]) -> object:
    path = finder().find(starts[0], goals[0], **options)
    return path and (path.cells, path.waypoints)


def picture() -> None:
    world = wayfield.load(file)
    world.draw(wayfield.Finder(world).find(starts[0], goals[0])).save(file.with_name("out.png"))


def batch(prepares: bool) -> object:
    streets = finder()
    if prepares:
        streets.prepare()
    paths = streets.find_many(starts, goals)
    return paths.cells, paths.waypoints


def simulate(collisions: bool) -> None:
    wayfield.Simulation(wayfield.load(file), 100, seed=1, collisions=collisions).run(200)


def plan() -> None:
    with contextlib.suppress(TimeoutError):
        found = wayfield.plan(wayfield.load(file), starts[:20], goals[:20], time_limit=5)
        _ = found and found.lower_bound


JOBS: dict[str, Callable[[], object]] = {
    "convert": lambda: wayfield.load(file).save(file.with_name("out.wayfield")),
    "route": route,
    "any angle": lambda: route(any_angle=True),
    "fewest turns": lambda: route(fewest_turns=True),
    "turn penalty": lambda: route(turn_penalty=2),
    "large unit": lambda: route(size=2, partial=True),
    "picture": picture,
    "50 routes": lambda: batch(prepares=False),
    "prepared": lambda: batch(prepares=True),
    "field": lambda: np.save(file.with_name("out.npy"), finder().field(goals[0]).costs),
    "simulate": lambda: simulate(collisions=True),
    "collisions off": lambda: simulate(collisions=False),
    "plan": plan,
}

times: list[float] = []
while len(times) < 3 and min(times, default=0) < LONG_MS:
    began = time.perf_counter()
    JOBS[name]()
    times.append((time.perf_counter() - began) * 1e3)
print(min(times))
