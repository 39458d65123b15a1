import heapq
import itertools
import math

import numpy as np
import pytest

import wayfield
from wayfield import Finder, Floors, World


def dijkstra(costs, start):
    padded, best, queue = np.pad(costs, (0, 1), constant_values=np.inf), {}, [(0.0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) in best:
            continue
        best[x, y] = cost
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            if np.isfinite(padded[[y + dy, y + dy, y], [x + dx, x, x + dx]]).all():
                step = math.hypot(dx, dy) * padded[y + dy, x + dx]
                heapq.heappush(queue, (cost + step, (x + dx, y + dy)))
    return best


@pytest.mark.parametrize("prepare", [False, True])
@pytest.mark.parametrize("highest", [1, 9])
def test_every_way_to_ask_agrees_with_dijkstra(prepare, highest):
    numbers = np.random.default_rng(3)
    costs = np.where(
        numbers.random((14, 23)) < 0.3, np.inf, numbers.integers(1, highest + 1, (14, 23))
    )
    finder, goals = Finder(costs=costs), np.argwhere(np.isfinite(costs))[:, ::-1]
    if prepare:
        finder.prepare()
    start = tuple(finder.random_pairs(1, seed=1)[0][0].tolist())
    best = dijkstra(costs, start)
    expected = pytest.approx([best.get(tuple(goal), np.inf) for goal in goals.tolist()])
    paths = finder.find_many(start, goals)
    assert 0 < paths.found.sum() < len(goals)
    assert paths.costs == expected
    assert finder.distances(start, goals) == expected
    assert finder.distance_table([start, start], goals)[1] == expected
    assert finder.reach(start).costs[np.isfinite(costs)] == expected
    for index, (goal, path) in enumerate(zip(goals, paths, strict=True)):
        assert path == finder.find(start, goal)
        assert finder.connected(start, goal) == (path is not None)
        cells = paths.cells[paths.offsets[index] : paths.offsets[index + 1]]
        assert list(map(tuple, cells.tolist())) == list(path or [])
        if path:
            walked = np.hypot(*np.diff(cells, axis=0).T) @ costs[path.index][1:]
            assert path.cost == pytest.approx(walked)
            ends = paths.waypoint_offsets[index : index + 2]
            assert np.array_equal(paths.waypoints[slice(*ends)], path.waypoints)


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({}, 4 + 2 * math.sqrt(2)),
        ({"moves": 4}, 8),
        ({"strategy": "astar", "size": 1, "max_cost": None}, 4 + 2 * math.sqrt(2)),
        ({"or_goals": (0, 1)}, 1),
        ({"via": [(6, 0)]}, 8),
        ({"any_angle": True}, math.sqrt(40)),
        ({"turn_penalty": 2}, 6 + 2 * math.sqrt(2)),
        ({"class_costs": {0: 3}, "moves": 4}, 24),
        ({"max_cost": 2}, None),
    ],
)
def test_options(options, cost):
    finder = Finder(walls=np.zeros((3, 7)))
    assert finder.distance((0, 0), (6, 2), **options) == pytest.approx(cost)


def test_options_that_need_walls():
    gap = Finder(walls=[[0, 1], [1, 0]])
    assert gap.find((0, 0), (1, 1), diagonals="one") is None
    assert len(gap.find((0, 0), (1, 1), diagonals="always")) == 2
    assert not gap.line_of_sight((0, 0), (1, 1))
    partial = gap.find_many((0, 0), (1, 1), partial=True)
    assert (partial.found[0], partial.is_partial[0], partial[-1].is_partial) == (False, True, True)
    room = Finder(walls=np.zeros((3, 3)))
    assert room.world_for(size=2).walkable.sum() == 4
    assert room.world_for(radius=1.2).walkable.sum() == 1
    assert (
        len(Finder(walls=np.zeros((4, 9))).find((0, 0), (8, 3), fewest_turns=True).waypoints) == 3
    )


def test_a_car_keeps_to_roads(city):
    finder = Finder(city)
    starts, goals = Finder(finder.world_for(traveller="car")).random_pairs(1, seed=2)
    assert (city.classes[finder.find(starts[0], goals[0], traveller="car").index] >= 7).all()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"move": 4}, TypeError, "move is no option"),
        ({"moves": 6}, ValueError, "8 or 4"),
        ({"diagonals": "never"}, ValueError, "diagonals: expected one of"),
        ({"size": -1}, ValueError, "size"),
        ({"size": 2, "radius": 1}, ValueError, "a size cannot be combined"),
        ({"max_cost": np.nan}, ValueError, "NaN"),
        ({"moves": 4, "diagonals": "always"}, ValueError, "cannot be combined"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        Finder(walls=np.zeros((5, 5))).find((0, 0), (1, 1), **options)


def test_batches_may_be_empty_and_name_their_first_bad_query():
    finder = Finder(walls=[[0, 1, 0]])
    assert finder.find_many([], []).cells.shape == (0, 2)
    assert finder.distance_table([(0, 0)], []).shape == (1, 0)
    with pytest.raises(ValueError, match="query 70: goal is a wall"):
        finder.find_many((0, 0), [(0, 0)] * 70 + [(1, 0)] * 70)
    with pytest.raises(ValueError, match="2 starts, but 3 goals"):
        finder.distances([(0, 0)] * 2, [(0, 0)] * 3)


def test_edits_take_each_kind_of_region_and_are_atomic():
    finder = Finder(walls=np.zeros((3, 4)))
    assert len(finder.edit(block=(0, 0, 4, 2), clear=[(1, 0), (2, 0)])) == 6
    assert len(finder.edit(clear=finder.world.walls)) == 6
    finder.edit(costs=((1, 1, 2, 1), [5, 6]), classes=((3, 2), 9))
    assert finder.world.costs[1].tolist() == [1, 5, 6, 1] and finder.world.classes[2, 3] == 9
    before = finder.world
    for bad in [{"clear": (4, 0)}, {"costs": ((0, 0), -1)}, {"clear": np.ones((4, 3), bool)}]:
        with pytest.raises(ValueError):
            finder.edit(block=(0, 0), **bad)
    assert finder.world == before and finder.revision == 3


def test_an_index_lasts_until_an_edit(finder, town):
    shares = []
    finder.prepare(moves=4, progress=shares.append)
    assert shares[-1] == 1 and finder.is_prepared(moves=4) and not finder.is_prepared()
    finder.save_index("town.index", moves=4)
    finder.edit(clear=town.walls)
    assert not finder.is_prepared(moves=4)
    with pytest.raises(ValueError, match="another map"):
        finder.load_index("town.index", moves=4)
    with pytest.raises(ValueError, match="not prepared"):
        finder.save_index("town.index", moves=4)


def test_a_field_leads_to_its_nearest_goal(finder):
    starts, goals = finder.random_pairs(2, seed=1)
    field = finder.field(goals)
    cells = field.follow(starts[0])
    assert field.cost(starts[0]) == pytest.approx(finder.distances(starts[0], goals).min())
    assert cells[-1].tolist() in goals.tolist()
    assert np.array_equal(field.advance(cells)[:-1], cells[1:])
    assert np.array_equal(cells[:-1] + field.flow[cells[:-1, 1], cells[:-1, 0]], cells[1:])
    assert np.isfinite(field.costs[field.index]).sum() == np.isfinite(field.costs).sum()


def test_the_costs_of_a_field_outlive_it_and_cannot_be_changed():
    costs = Finder(walls=[[0, 0, 0]]).field((0, 0)).costs
    assert costs.tolist() == [[0, 1, 2]]
    with pytest.raises(ValueError):
        costs.flags.writeable = True


def test_a_paused_search_notices_an_edit():
    finder = Finder(walls=np.zeros((50, 50)))
    search = finder.search((0, 0), (49, 49))
    assert not search.advance(3) and search.path is None
    finder.edit(block=(9, 9))
    with pytest.raises(ValueError, match="changed"):
        search.advance(3)
    search.restart()
    assert search.advance(10_000)
    assert search.path.cost == pytest.approx(finder.distance((0, 0), (49, 49)))
    assert finder.explore((0, 0), (5, 0), strategy="astar")[0].tolist() == [0, 0]


def test_links_are_used_saved_and_never_ignored():
    floors = Floors(World(walls=[[0, 1, 0]]))
    floors.add_link((0, 0), (2, 0), 5, two_way=False)
    assert floors.find((0, 0), (2, 0)).cost == 5 and floors.find((2, 0), (0, 0)) is None
    floors.world.save("linked.wayfield")
    assert Floors(wayfield.load("linked.wayfield")).links == [((0, 0, 0), (2, 0, 0), 5, False)]
    with pytest.raises(ValueError, match="Floors"):
        Finder(floors.world)
    floors.remove_links((2, 0), (0, 0))
    floors.edit(0, clear=(1, 0))
    floors.prepare(0)
    assert floors.find((2, 0), (0, 0)).cost == 2 and floors.floor(0).walkable.all()


def test_a_building_opens(city):
    y, x = np.argwhere(city.storeys == city.storeys.max())[3]
    floors = Floors(city.open_building((x, y)))
    top = len(floors) - 1
    y, x = np.argwhere(floors.floor(top).walkable)[0]
    assert top > 0 and floors.find(city.doors[0], (x, y, top)).stretches[-1][0] == top


def test_random_pairs_suit_the_unit(finder):
    assert finder.find_many(*finder.random_pairs(50, seed=1, size=2), size=2).found.all()
