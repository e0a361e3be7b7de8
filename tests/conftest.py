import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

from tests.player import Player


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CWB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def launch():
    """Opens the game as `cwb` does, and gives a player at its window."""
    players = []

    def open_window(size=None, **settings):
        players.append(Player(size, **settings))
        return players[-1]

    yield open_window
    for player in players:
        player.close()


@pytest.fixture
def player(launch):
    return launch()
