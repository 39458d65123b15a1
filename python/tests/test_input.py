from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from wayfield import Finder, World

WALLS = np.array([[0, 1, 0, 0, 1], [0, 1, 1, 0, 0], [0, 0, 0, 0, 1]])
TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", ">f8", "O"]


def misaligned(array):
    if array.dtype == object:
        return array
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    misaligned,
    np.ndarray.tolist,
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_type_and_layout_gives_the_same_map(layout):
    expected = World(walls=WALLS)
    assert np.array_equal(expected.walls, WALLS)
    for dtype in TYPES:
        assert World(walls=layout(WALLS.astype(dtype))) == expected
        assert World(walkable=layout((1 - WALLS).astype(dtype))) == expected
        assert World(costs=layout((1 - WALLS).astype(dtype))) == expected


def test_any_value_but_zero_counts():
    assert World(walls=[[0, 256, -1, 0.01, np.inf]]).walls.tolist() == [[0, 1, 1, 1, 1]]
    assert World(walls=np.array([[0, 2]], "u1").view(bool)).walls.tolist() == [[0, 1]]
    assert World(walls=pd.DataFrame(WALLS)) == World(walls=WALLS)


def test_costs_go_with_walls_and_classes():
    world = World(costs=[[2, 3, 0]], walls=[[0, 1, 0]], classes=[[7, 0, 0]])
    assert world.costs.tolist() == [[2, np.inf, np.inf]]
    assert world.classes.tolist() == [[7, 0, 0]]


@pytest.mark.parametrize(
    ("arrays", "error", "message"),
    [
        ({}, TypeError, "walls=, walkable= or costs="),
        ({"world": WALLS}, TypeError, "walls=, walkable= or costs="),
        ({"walls": WALLS, "walkable": WALLS}, TypeError, "not both"),
        ({"walls": [[0, 0], [np.nan, 0]]}, ValueError, r"NaN at \(x, y\) = \(0, 1\)"),
        ({"walkable": [[1, None]]}, ValueError, "NaN"),
        ({"costs": [[1, np.nan]]}, ValueError, r"\(1, 0\) is NaN"),
        ({"costs": [[1, -1]]}, ValueError, r"\(1, 0\) is -1"),
        ({"costs": [[1, 1]], "walls": [[0], [0]]}, ValueError, r"shape \(1, 2\)"),
        ({"walls": [0, 1]}, ValueError, r"\(height, width\), not \(2,\)"),
        ({"walls": np.zeros((4, 4, 3))}, ValueError, r"not \(4, 4, 3\)"),
        ({"walls": np.zeros((0, 3))}, ValueError, "3x0"),
        ({"walls": np.broadcast_to(0.0, (60_000, 60_000))}, ValueError, "not possible"),
        ({"walls": [[0, 1], [0]]}, ValueError, "walls is not a table"),
        ({"walls": [["#", "."]]}, TypeError, "real numbers"),
        ({"costs": [[1j]]}, TypeError, "real numbers"),
        ({"costs": np.ma.masked_equal([[1, 2]], 2)}, ValueError, "masked"),
        ({"walls": [[0]], "classes": [[256]]}, ValueError, "0 to 255"),
    ],
)
def test_a_bad_map_names_its_fault(arrays, error, message):
    with pytest.raises(error, match=message):
        Finder(**arrays)


@pytest.mark.parametrize(
    "goal", [[3, 1], (3.0, 1.0), np.array([3, 1], "u1"), (np.int64(3), Fraction(1))]
)
def test_a_cell_may_be_of_any_number_type(goal):
    assert list(Finder(walls=WALLS).find((0, 0), goal))[-1] == (3, 1)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ((-1, 0), "do not wrap"),
        ((65536, 0), "off the map"),
        ((10**30, 0), "off the map"),
        ((0, 3), "outside 5x3"),
        ((1, 0), "is a wall"),
        ((0.5, 0), "whole numbers"),
        ((np.nan, 0), "NaN"),
        ((0, 0, 0), "shape"),
    ],
)
def test_a_bad_cell_names_its_fault(goal, message):
    finder = Finder(walls=WALLS)
    with pytest.raises(ValueError, match=message):
        finder.find((0, 0), goal)
    with pytest.raises(ValueError, match=message):
        finder.find_many((0, 0), [goal])


def test_a_path_indexes_its_array():
    walls = WALLS.copy()
    path = Finder(walls=walls).find((0, 0), (3, 0))
    walls[path.index] = 7
    assert walls.tolist() == [[7, 1, 0, 7, 1], [7, 1, 1, 7, 0], [7, 7, 7, 7, 1]]
    with pytest.raises(IndexError):
        walls[path]


def test_the_finder_keeps_its_own_copy():
    walls = np.zeros((1, 3), bool)
    finder = Finder(walls=walls)
    walls[0, 1] = True
    assert finder.distance((0, 0), (2, 0)) == 2
