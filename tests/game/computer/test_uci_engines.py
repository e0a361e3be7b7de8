"""Engines as people install them, and as they go wrong. Each is a small shell script."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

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
    who = parse_player(f"uci:{typed.format(home=tmp_path)}", "standard")
    assert (player_name(who), move_by(who.removeprefix("uci:"))) == ("the fish", "g1f3")


@pytest.mark.parametrize("nothing", ["'(none)'", "0000"])
def test_no_move_is_explained(engine, nothing):
    with pytest.raises(UserError, match=r"'the fish' says that it has no move .* is not over"):
        move_by(engine(go=f"echo bestmove {nothing}"))


def test_a_program_that_never_says_uciok_is_ended(engine, monkeypatch):
    monkeypatch.setattr("game.computer.uci_engine.PATIENCE", 0.5)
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
