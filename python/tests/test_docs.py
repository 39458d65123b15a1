import doctest
import re
import runpy
import shlex
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import wayfield

ROOT = Path(__file__).resolve().parents[2]
ENTRY_POINTS = [
    wayfield,
    *(wayfield.World, wayfield.Finder, wayfield.Floors, wayfield.Simulation, wayfield.Sweep),
    *(wayfield.load, wayfield.load_marked_cells, wayfield.plan),
    *(getattr(wayfield.generate, name) for name in wayfield.generate.__all__),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_examples_of_the_guide():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 50


@pytest.mark.parametrize("entry", ENTRY_POINTS, ids=lambda entry: entry.__name__)
def test_each_entry_point_has_an_example(entry):
    names = {**vars(wayfield), **vars(wayfield.generate), "np": np, "wayfield": wayfield}
    example = doctest.DocTestParser().get_doctest(entry.__doc__, names, entry.__name__, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.failed == 0 and result.attempted > 0


def test_the_snippet_of_the_readme(capsys):
    exec(re.findall(r"```python\n(.*?)```", page("README.md"), re.S)[0])
    assert capsys.readouterr().out.startswith("4.0 [[0 0]")


def test_the_extras_that_the_manual_installs_exist():
    named = re.findall(r"pip install '\.\[(\w+)]'", "".join(map(page, ROOT.glob("docs/*.md"))))
    extras = tomllib.loads(page("pyproject.toml"))["project"]["optional-dependencies"]
    assert named and set(named) <= set(extras)


def test_the_study_of_cities(monkeypatch):
    script, plot = shlex.split(re.findall(r"^python (.*)", page("docs/examples.md"), re.M)[0])
    small = "--side 128 --block-sizes 24 40 --seeds 1 --bots 50".split()
    monkeypatch.setattr(sys, "argv", [script, plot, *small])
    monkeypatch.setenv("MPLBACKEND", "agg")
    rows = runpy.run_path(str(ROOT / script), run_name="__main__")["rows"]
    assert len(rows) == 8 and rows["mean_trip"].between(30, 128).all()
    assert Path(plot).read_bytes().startswith(b"\x89PNG")
