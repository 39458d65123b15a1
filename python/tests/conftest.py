import pytest

import wayfield


@pytest.fixture(scope="session")
def town():
    return wayfield.generate.blocks(width=60, height=40, walls=0.25, seed=1)


@pytest.fixture(scope="session")
def city():
    return wayfield.generate.city(width=192, height=128, seed=1)


@pytest.fixture
def finder(town):
    return wayfield.Finder(town)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
