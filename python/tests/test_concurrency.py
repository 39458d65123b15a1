import _thread
import multiprocessing
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayfield
from wayfield import Finder, Simulation


def copy(thing):
    return pickle.loads(pickle.dumps(thing))


def test_answers_pickle(city, finder):
    starts, goals = finder.random_pairs(3, seed=1)
    path, sim = finder.find(starts[0], goals[0]), Simulation(city, 5, seed=1)
    itinerary = wayfield.Floors(finder).find(starts[0], goals[0])
    for thing in [city, path, finder.find_many(starts, goals), itinerary, sim.step()]:
        assert copy(thing) == thing
    field = finder.field(goals, max_cost=9)
    assert np.array_equal(copy(field).costs, field.costs)
    assert np.array_equal(copy(field).flow, field.flow)
    assert copy(field).cost(goals[1]) == 0 and copy(field).draw().data and copy(path).draw().data
    assert copy(path.draw()).data == path.draw().data


def test_a_finder_pickles_with_its_edits_and_indexes(city):
    finder = Finder(city)
    finder.edit(block=(0, 0, 9, 9), costs=((20, 20, 30, 30), 1 / 3))
    finder.prepare(traveller="walker")
    pairs, twin = finder.random_pairs(20, seed=1), copy(finder)
    assert twin.world == finder.world and twin.is_prepared(traveller="walker")
    assert twin.find_many(*pairs) == finder.find_many(*pairs)
    search = copy(finder.search(pairs[0][0], pairs[1][0], moves=4))
    assert search.advance(10**6)
    assert search.path.cost == pytest.approx(finder.distance(pairs[0][0], pairs[1][0], moves=4))


def test_runs_plans_and_floors_pickle(town, finder):
    sim = Simulation(town, 40, seed=1)
    twin = copy(sim)
    assert [sim.step() for _ in range(30)] == [twin.step() for _ in range(30)]
    plan = wayfield.plan(town, *finder.random_pairs(3, seed=1))
    assert np.array_equal(copy(plan).positions, plan.positions)
    floors = wayfield.Floors(town)
    floors.add_floor(wayfield.World(costs=[[1, 2]]))
    assert copy(floors).world == floors.world


def test_threads_share_a_finder_while_it_is_edited():
    finder = Finder(walls=np.zeros((3, 40)))

    def ask(_):
        single = {finder.find((0, 0), (39, 0), moves=4).cost for _ in range(300)}
        plain = {finder.distance((0, 2), (39, 2)) for _ in range(300)}
        return single | plain | set(finder.distances((0, 0), [(39, 0)] * 99, moves=4))

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(ask, index) for index in range(8)]
        while not all(future.done() for future in asked):
            finder.edit(block=(20, 0))
            finder.edit(clear=(20, 0))
    assert set().union(*(future.result() for future in asked)) <= {39, 41}


ROUGH = np.random.default_rng(1).integers(1, 10, (400, 400))
CROWD = np.argwhere(np.ones((30, 30)))
FAR = np.full((500_000, 2), 399)


@pytest.mark.parametrize(
    "endless",
    [
        lambda finder: finder.find_many((0, 0), FAR),
        lambda finder: finder.distance_table([(0, 0)], FAR),
        lambda finder: Simulation(finder, 100).run(10**12),
        lambda finder: wayfield.plan(finder, CROWD, CROWD[::-1], improve=1e9),
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    finder = Finder(costs=ROUGH)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    # A background job starts with Ctrl-C ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless(finder)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    # This waits for the abandoned queries.
    assert len(finder.edit(block=(5, 5))) == 1


def test_an_error_in_the_progress_callback_cancels_preparing():
    finder = Finder(costs=ROUGH)
    with pytest.raises(ZeroDivisionError):
        finder.prepare(progress=lambda share: 1 / 0)
    assert not finder.is_prepared()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own(finder):
    pairs = finder.random_pairs(500, seed=1)
    expected = finder.find_many(*pairs)

    def ask():
        assert finder.find_many(*pairs) == expected

    child = multiprocessing.get_context("fork").Process(target=ask, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
