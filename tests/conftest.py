import asyncio
import errno
import os
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.pop("XDG_CURRENT_DESKTOP", None)  # or a GNOME desktop would choose the theme

from game.cli import prepare_process
from tests.player import Player
from tests.services import FakeServices

prepare_process()  # as `cwb` does


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CWB_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    log = tmp_path / "home" / "errors.log"  # threads and workers report there instead of raising
    assert not log.exists(), log.read_text("utf-8")


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """zeroconf listens on every interface, so only the test in network namespaces may start it."""
    nobody = SimpleNamespace(games=(), failed=False, close=lambda: None)
    monkeypatch.setattr("game.link.discovery.GameFinder", lambda _: nobody)
    monkeypatch.setattr("game.link.discovery.announced", lambda *_: nullcontext())
    monkeypatch.setattr("game.link.listener.EVERYWHERE", "127.0.0.1")
    monkeypatch.setattr("game.link.listener.own_addresses", lambda: ["127.0.0.1"])
    connect = asyncio.open_connection

    def connect_here(host, port):
        if host != "127.0.0.1":  # the monkey can type anything as an address
            raise ConnectionRefusedError
        return connect(host, port)

    monkeypatch.setattr(asyncio, "open_connection", connect_here)


class RecordedVoice:
    problem, takes_time, unfinished = "", False, 0

    def __init__(self):
        self.lines, self.interruptions = [], []

    def speak(self, text, *, interrupt):
        self.lines.append(text)
        self.interruptions.append(interrupt)

    def close(self):
        pass


@pytest.fixture(autouse=True)
def voice(monkeypatch):
    """No test speaks aloud."""
    recorded = RecordedVoice()
    monkeypatch.setattr("game.speech.announcer.SystemVoice", lambda: recorded)
    return recorded


@pytest.fixture
def clock_time(monkeypatch):
    """The time by the chess clocks, which passes only when a test adds to `now`."""
    fake = SimpleNamespace(now=100.0)
    fake.monotonic = lambda: fake.now
    monkeypatch.setattr("game.match.clock.time", fake)
    return fake


@pytest.fixture
def disk(monkeypatch):
    """It takes no more files while it is `full`."""
    disk, sync = SimpleNamespace(full=False), os.fsync

    def fsync(handle):
        if disk.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(handle)

    monkeypatch.setattr(os, "fsync", fsync)
    return disk


@pytest.fixture
def servers(monkeypatch):
    """What asyncio has been asked to serve, so that a test can play the operating system's part."""
    servers, start = [], asyncio.start_server

    def start_server(serve, sock):
        server = SimpleNamespace(loop=asyncio.get_running_loop(), socket=sock, transports=[])
        servers.append(server)

        def accept(reader, writer):
            server.transports.append(writer.transport)
            return serve(reader, writer)

        return start(accept, sock=sock)

    monkeypatch.setattr(asyncio, "start_server", start_server)
    return servers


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
        player.shell.close_background()
        player.shell.writer.flush()


@pytest.fixture
def player(launch):
    return launch()


@pytest.fixture
def services(home):
    """What a mode needs, with no window."""
    services = FakeServices(home)
    yield services
    services.writer.flush()


@pytest.fixture
def open_club(tmp_path):
    """An event on loopback, with a window for each name."""
    from tests.lan_event import Club

    clubs = []

    def open_one(*names, **plan):
        clubs.append(Club(tmp_path / str(len(clubs)), names, **plan))
        return clubs[-1]

    yield open_one
    for club in clubs:
        club.close()
