import doctest
from pathlib import Path

import wayfield

GUIDE = Path(__file__).resolve().parents[2] / "docs" / "python.md"


def test_the_examples_of_the_guide():
    result = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 50


def test_the_example_of_the_package():
    assert tuple(doctest.testmod(wayfield)) == (0, 1)
