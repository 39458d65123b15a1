import shutil
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import wayfield
from wayfield import generate, typing


def command(*args):
    program = shutil.which("wayfield", path=sysconfig.get_path("scripts"))
    return subprocess.run([program, *args], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("blocks", typing.BlocksSettings),
        ("city", typing.CitySettings),
        ("paths", typing.PathsSettings),
    ],
)
def test_generators_match_the_command_and_their_types(name, settings):
    world = getattr(generate, name)(width=np.int64(160), height=128, seed=5)
    command("generate", name, "--size", "160x128", "--seed", "5", "-o", "made.wayfield")
    assert np.array_equal(wayfield.load("made.wayfield").walls, world.walls)
    assert set(world.recipe["settings"]) == set(settings.__annotations__)


def test_the_command_gives_its_status():
    assert wayfield.__version__ in command("--version").stdout
    assert command("info", "missing.map").returncode == 2


def test_a_drawn_seed_is_told():
    world = generate.blocks()
    assert generate.blocks(seed=world.recipe["seed"]) == world


def test_path_cells_are_the_floor():
    x, y = np.concatenate(generate.path_cells(count=3, seed=1)).T
    assert generate.paths(count=3, seed=1).walkable[y, x].all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"styl": 1}, "styl"), ({"width": -1}, "^width"), ({"parks": np.nan}, "^parks")],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        generate.city(**settings)


def test_the_typed_load_options_are_all_there_are():
    with pytest.raises(ValueError) as refusal:
        wayfield.load("a.map", unknown=1)
    assert set(str(refusal.value).split("`")[3::2]) == set(typing.LoadOptions.__annotations__)


@pytest.mark.parametrize("name", ["a.map", "a.png", "a.yaml", "a.tmx", "a.txt"])
def test_walls_survive_a_file(town, name):
    wayfield.World(walls=town.walls).save(Path(name))
    assert np.array_equal(wayfield.load(name).walls, town.walls)


def test_files_tell_what_went_wrong():
    with pytest.warns(UserWarning, match="costs"):
        wayfield.World(costs=[[1, 2]]).save("a.map")
    with pytest.raises(FileNotFoundError, match="b.map"):
        wayfield.load("b.map")
    with pytest.raises(ValueError, match="extension"):
        wayfield.World(costs=[[1]]).save("a.doc")


def test_queries_and_positions_in_metres():
    np.save("a.npy", np.zeros((4, 6), int))
    Path("q.csv").write_text("start_x,start_y,goal_x,goal_y\n0,0,5,3\n")
    world = wayfield.load("a.npy", wall_values=1, resolution=0.5)
    assert np.array(world.load_queries("q.csv")).tolist() == [[[0, 0]], [[5, 3]]]
    assert world.positions([(0, 3)], metres=True).tolist() == [[0.25, 0.25]]
    assert world.resolution == 0.5


def test_things_show_in_a_notebook(town, finder):
    starts, goals = finder.random_pairs(3, seed=1)
    path = finder.find(starts[0], goals[0])
    things = [town, path, finder.find_many(starts, goals), finder.field(goals)]
    pictures = {thing._repr_png_() for thing in things}
    assert len(pictures) == 4 and all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert "<svg" in path.draw("svg")._repr_svg_()
    with pytest.raises(ValueError, match="is a .png"):
        town.draw().save("a.gif")


def test_a_path_keeps_the_map_of_a_finder_that_is_gone(town, finder):
    (start,), (goal,) = finder.random_pairs(1, seed=1)
    path = wayfield.Finder(walls=town.walls).find(start, goal)
    assert path.draw().data == wayfield.World(walls=town.walls).draw(path).data
