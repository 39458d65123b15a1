"""Arguments at their extremes give an answer or an ordinary error."""

import contextlib
import itertools
import random

import numpy as np
import pytest

import wayfield
from wayfield import Finder, Floors, Simulation, Sweep, World

MARSH = World(costs=np.arange(48).reshape(6, 8))
HALL = World(walls=np.eye(6, 8, 3))
ENDS = (1, 1), (3, 4)
NUMBERS = [0, -1, 65535, 65536, 2**64, 10**400, 5e-324, 1e308, np.nan, np.inf]
ODDITIES = [None, "", [], {}, (0, 0), (8, 0), (0, 0, 65535), np.zeros((0, 2)), object()]
OPTIONS = {
    "moves": [4],
    "diagonals": ["always", "one"],
    "strategy": ["astar", "canonical", "jumps"],
    "traveller": ["car"],
    "class_costs": [{0: 1e308}, {0: 5e-324}, {0: 0}],
    "size": [2, 65535],
    "radius": [0, 0.7, 1e308],
    "partial": [True],
    "or_goals": [[], [(0, 0)], [(3, 3)]],
    "via": [[(2, 2)] * 2, [(3, 0)]],
    "fewest_turns": [True],
    "turn_penalty": [1e308, 5e-324],
    "any_angle": [True],
    "max_cost": [0, 3, 1e308],
}
CALLS = [
    *(lambda value, name=name: Finder(MARSH).find(*ENDS, **{name: value}) for name in OPTIONS),
    *(lambda value, name=name: Finder(HALL).prepare(**{name: value}) for name in OPTIONS),
    lambda value: Finder(HALL).prepare(memory_limit=value),
    lambda value: Finder(HALL).find_many(value, value),
    lambda value: Finder(HALL).field(value),
    lambda value: Finder(HALL).random_pairs(value, seed=value),
    lambda value: Finder(HALL).search(*ENDS).advance(value),
    lambda value: Finder(HALL).edit(costs=((0, 0, 8, 6), value)),
    lambda value: Floors(HALL).add_link(*ENDS, value),
    lambda value: Floors(HALL).floor(value),
    lambda value: Simulation(HALL, value).step(),
    lambda value: Simulation(HALL, 3, goals=value).step(),
    lambda value: Simulation(HALL, 3).route(value),
    lambda value: HALL.cell_at((value, value)),
    lambda value: wayfield.plan(HALL, *ENDS, time_limit=value),
    lambda value: wayfield.generate.blocks(width=value, height=2),
    lambda value: Sweep({"blocks": {}}).world(value),
    lambda value: Sweep({"blocks": {}}).run(value),
]


def test_extreme_values_raise_only_ordinary_errors():
    answered = 0
    for call, value in itertools.product(CALLS, NUMBERS + ODDITIES):
        with contextlib.suppress(ValueError, TypeError, IndexError, TimeoutError):
            call(value)
            answered += 1
    assert answered > len(CALLS)


def test_odd_combinations_give_a_path_on_the_floor_or_an_error():
    draw, found = random.Random(1), 0
    for _ in range(3000):
        world = draw.choice([MARSH, HALL])
        options = {name: draw.choice(OPTIONS[name]) for name in draw.sample(list(OPTIONS), 3)}
        with contextlib.suppress(ValueError):
            if path := Finder(world).find(*ENDS, **options):
                assert world.walkable[path.index].all() and path.cost >= 0, options
                found += 1
    assert found > 500


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Finder(HALL).random_pairs(2**32), "at most"),
        (lambda: Finder(HALL).distances(np.broadcast_to(1, (10**10, 2)), (1, 1)), "the most"),
        (lambda: Simulation(HALL, 3).remove(np.broadcast_to(1, 10**11)), "more values"),
        (lambda: Simulation(HALL, 10**8, collisions=False), "from 0 to"),
        (lambda: Sweep({"seeds": itertools.repeat(1), "blocks": {}}), "at most"),
        (lambda: wayfield.plan(HALL, *ENDS, improve=np.inf), "finite"),
        (lambda: Simulation(HALL, 3).run(-1), "out of range"),
        (lambda: Simulation(HALL, in_turn=True), "in_turn needs"),
        (lambda: Finder(HALL).prepare(diagonals="always"), "does not apply"),
        (lambda: Finder(HALL).prepare(radius=np.nan), "radius"),
        (lambda: Finder(HALL).world_for(max_cost=3), "does not apply"),
    ],
)
def test_what_is_too_large_or_would_be_ignored_is_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_nan_may_stand_for_a_wall():
    np.save("survey.npy", [[1, np.nan, 2]])
    world = wayfield.load("survey.npy", wall_values=np.nan, costs=True)
    assert world.costs.tolist() == [[1, np.inf, 2]]
