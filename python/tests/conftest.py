import os
import shutil
from pathlib import Path

import pytest

import aleator


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, and sees none of the user's tables or networks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    """The `aleator` program: the one that `cargo test` has built, or else the installed one."""
    found = os.environ.get("ALEATOR") or shutil.which("aleator")
    assert found, "run `cargo test --test python -- --ignored`, or install the program"
    return found


@pytest.fixture(params=[*aleator.GAMES, "house.toml"])
def variant(request, folder):
    """Each built-in game, and one from a file."""
    (folder / "house.toml").write_text('base = "diced"\ncheck_rolls = 2\nextra_turn = false\n')
    return request.param


@pytest.fixture(scope="session")
def engine():
    return aleator.Engine(hash=1)
