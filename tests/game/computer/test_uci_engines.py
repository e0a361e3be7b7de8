"""Engines as people install them, and as they go wrong. Each is a small shell script."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.computer.uci_engine import UciPlayer
from game.errors import UserError
from game.match.player_types import parse_player, player_name
from rules import Game
from tests.vectors import ROOT
from tests.waiting import until

pytestmark = pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs scripts and /proc")
START = Game.start("standard")
HANG = "sleep 600 & echo $! >pid; wait"  # as a wrapper script does


@pytest.fixture
def engine(tmp_path):
    def make(uci="echo uciok", go="echo bestmove e2e4"):
        (path := tmp_path / "my engines" / "the fish").parent.mkdir()
        cases = f"uci) {uci};; isready) echo readyok;; go) {go};;"
        path.write_text(f"#!/bin/sh\nwhile read word rest; do case $word in {cases} esac; done\n")
        path.chmod(0o700)
        return path

    return make


def move_by(program):
    with closing(UciPlayer(str(program))) as player:
        return str(player.choose(START, 0.01).move)


def hung_process(path):
    pid = path.with_name("pid")
    return until(lambda: pid.exists() and pid.read_text().strip())


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


@pytest.mark.parametrize(
    "typed",
    [
        '"{home}/my engines/the fish"',
        " '~/my engines/the fish' ",
        "\u201c~/my engines/the fish\u201d",
        r"~/my\ engines/the\ fish",
        "my engines/the fish",
        "the fish",
    ],
)
def test_any_way_of_naming_it_starts_it_in_its_own_folder(engine, tmp_path, monkeypatch, typed):
    path = engine(go="read move <book; echo bestmove $move")
    path.with_name("book").write_text("g1f3\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(path.parent))
    monkeypatch.chdir(tmp_path)
    who = parse_player(f"uci:{typed.format(home=tmp_path)}", Game.start("standard"))
    assert (player_name(who), move_by(who.removeprefix("uci:"))) == ("the fish", "g1f3")


@pytest.mark.parametrize("nothing", ["'(none)'", "0000"])
def test_no_move_is_explained(engine, nothing):
    with pytest.raises(UserError, match=r"'the fish' says that it has no move .* is not over"):
        move_by(engine(go=f"echo bestmove {nothing}"))


ODD_OPTIONS = [
    "name Book type string empty",
    "name Hash type spin default 0 min 1 max 1024",
    "name Threads type spin default 64 min 1 max 8",
    "name Contempt type spin default 0.5 min -1 max 1",
    "name Nodes type spin",
    "name Style type combo default Normal var Solid var Risky",
    "name Clear Hash type Button",
    "name MultiPV type spin default 0 min 1 max 5",
    "name Ponder type boolean default false",
    "name UCI_Variant type combo default standard var standard var atomic",
    "name UCI_Chess960 type spin default 7 min 1 max 9",
    "name The default min type of play type check default true",
    "name Nameless",
    "",
]


@pytest.mark.parametrize("option", ODD_OPTIONS)
def test_an_odd_option_does_not_stop_it(engine, option):
    path = engine(uci=f"printf ' option\\t{option}\\r\\n'; echo uciok")
    assert move_by(path) == "e2e4"


def test_only_standard_chess_and_the_options_asked_for_are_set(engine):
    offered = [
        *ODD_OPTIONS[:3],
        "name UCI_Chess960 type check default true",
        "name UCI_Variant type combo default atomic var atomic var chess",
        "name UCI_Elo type spin default 1500 min 1000 max 3000",
    ]
    lines = "".join(f"echo option {each}; " for each in offered)
    path = engine(uci=f'{lines}echo uciok;; setoption) echo "$rest" >>set')
    with closing(UciPlayer(str(path), {"UCI_Elo": 1900})) as player:
        player.choose(START, 0.01)
    assert path.with_name("set").read_text().splitlines() == [
        "name UCI_Chess960 value false",
        "name UCI_Variant value chess",
        "name UCI_Elo value 1900",
    ]


def test_the_windows_app_does_not_pass_its_dll_folder_on(engine, monkeypatch):
    folders, at_start, popen = ["app"], [], subprocess.Popen
    kernel = SimpleNamespace(kernel32=SimpleNamespace(SetDllDirectoryW=folders.append))
    app = SimpleNamespace(platform="win32", frozen=True, _MEIPASS="app", prefix="app")
    monkeypatch.setattr("game.other_programs.sys", app)
    monkeypatch.setattr("ctypes.windll", kernel, raising=False)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: at_start.append(folders[-1]) or popen(*a, **k)
    )
    assert (move_by(engine()), at_start, folders[-1]) == ("e2e4", [None], "app")


def test_a_program_that_never_says_uciok_is_ended(engine):
    with pytest.raises(UserError, match="does not answer as a UCI engine"):
        move_by(path := engine(uci=HANG))
    until(lambda: has_ended(hung_process(path)))


@pytest.mark.parametrize("at", ["uci", "go"])
def test_closing_ends_an_engine_that_is_not_answering(engine, at):
    player = UciPlayer(str(path := engine(**{at: HANG})))
    answer = ThreadPoolExecutor(1).submit(player.choose, START, 60)
    pid = hung_process(path)
    player.close()
    assert isinstance(answer.exception(5), UserError)
    until(lambda: has_ended(pid))


LEAVE_WHILE_IT_THINKS = """
import sys
from functools import partial
from pathlib import Path
from game.computer import jobs
from game.computer.worker import Worker
from rules import Game
from tests.waiting import until
worker = Worker()
worker.ask(print, partial(jobs.choose, Game.start("standard"), f"uci:{sys.argv[1]}", 60))
pid = Path(sys.argv[1]).with_name("pid")
until(lambda: pid.exists() and pid.read_text())
worker.close()
"""


def test_quitting_while_it_thinks_ends_it_and_prints_nothing(engine):
    path = engine(uci="echo Loading >&2; echo Welcome; echo uciok", go=f"echo Hm; {HANG}")
    command = [sys.executable, "-c", LEAVE_WHILE_IT_THINKS, path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    until(lambda: has_ended(hung_process(path)), seconds=10)
