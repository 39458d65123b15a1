from pathlib import Path

import numpy as np
import pytest

import wayfield
from wayfield import Simulation, World

HALL = World(walls=np.zeros((6, 8)))


def assert_legal(ticks, world):
    assert world.walkable[ticks[..., 1], ticks[..., 0]].all()
    assert np.abs(np.diff(ticks, axis=0)).max() == 1
    assert all(len(np.unique(tick, axis=0)) == len(tick) for tick in ticks)


def test_steps_and_runs_agree_and_never_collide(town):
    stepped, run = Simulation(town, 80, seed=3), Simulation(town, 80, seed=3)
    ticks, arrivals = [stepped.positions], 0
    for _ in range(60):
        arrivals += len(stepped.step().arrived)
        ticks.append(stepped.positions)
    run.run(60, trace="trace.txt")
    assert_legal(np.array(ticks), town)
    assert np.array_equal(run.positions, ticks[-1])
    assert np.array_equal(run.previous_positions, ticks[-2])
    assert arrivals == run.goals_reached == run.statistics["trips"] > 0
    assert len(Path("trace.txt").read_text().splitlines()) == 61
    assert run.visits.sum() == 80 * 60 and run.visits.shape == town.shape
    assert set(run.statistics) == set(wayfield.typing.Statistics.__annotations__)


def test_goals_may_be_given_at_every_tick():
    sim, goals = Simulation(HALL, [(0, 0), (0, 5)], goals="given", seed=1), [(7, 0), (7, 5)]
    for _ in range(7):
        sim.set_goals(goals)
        events = sim.step()
    assert sorted(events.arrived) == [0, 1] and sim.statistics["mean_trip"] == 7
    sim.set_goals((3, 3), bots=[1])
    sim.set_goals(sim.goals)
    assert sim.goals.tolist() == [[-1, -1], [3, 3]] and sim.route(1)[-1].tolist() == [3, 3]


def test_a_refused_order_changes_nothing():
    sim = Simulation(HALL, [(0, 0), (1, 0)], goals="given", seed=1)
    for order in [
        lambda: sim.set_goals([(2, 2), (8, 0)]),
        lambda: sim.set_goals([(2, 2), (-1, 0)]),
        lambda: sim.set_goals([(2, 2)] * 3),
        lambda: sim.spawn([(5, 5), (0, 0)]),
        lambda: sim.spawn(100),
        lambda: sim.remove([0, 999]),
    ]:
        with pytest.raises(ValueError):
            order()
        assert sim.bots.tolist() == [0, 1] and (sim.goals == -1).all()
    sim.remove(0)
    assert sim.bots.tolist() == [1] and sim.positions.tolist() == [[1, 0]]


def test_edits_strand_and_free_bots():
    sim = Simulation(HALL, [(0, 0)], goals=[(7, 0), (7, 5)], in_turn=True, seed=1)
    sim.step()
    sim.edit(block=(5, 0, 1, 6))
    assert sim.step().stranded.tolist() == [0] and sim.is_stranded.all()
    sim.edit(clear=(5, 5))
    assert sim.step().resumed.tolist() == [0] and sim.world.walls.sum() == 5


def test_a_saved_run_goes_on_the_same_and_showing_it_takes_no_step(town):
    sim = Simulation(town, 30, seed=1, moves=4, collisions=False)
    sim.save("run")
    assert "data:image/gif;base64,R0lGOD" in sim._repr_html_() and sim.ticks == 0
    resumed = Simulation.resume("run")
    sim.run(20)
    assert resumed.animate(20).data.startswith(b"GIF")
    assert np.array_equal(sim.positions, resumed.positions)


def test_a_plan_takes_every_bot_home(town):
    starts, goals = (Simulation(HALL, 20, seed=seed).positions for seed in (1, 2))
    plan = wayfield.plan(HALL, starts, goals, moves=4, improve=0.05)
    assert_legal(plan.positions, HALL)
    assert np.array_equal(plan.positions[[0, -1]], [starts, goals])
    assert plan.lower_bound == np.abs(starts - goals).sum() <= plan.sum_of_costs
    assert plan.arrivals.sum() == plan.sum_of_costs and len(plan.path(3)) == plan.arrivals[3] + 1
    plan.save_trace("trace.txt")
    assert len(Path("trace.txt").read_text().splitlines()) == plan.makespan + 1
    assert "image/gif" in plan._repr_html_()


def test_no_plan_is_told_from_no_time_and_from_bad_input():
    ends = [(0, 0), (2, 0)]
    assert wayfield.plan(World(walls=[[0, 0, 0]]), ends, ends[::-1]) is None
    with pytest.raises(TimeoutError):
        wayfield.plan(HALL, ends, ends[::-1], time_limit=0)
    with pytest.raises(ValueError, match="same goal"):
        wayfield.plan(HALL, ends, (5, 5))
