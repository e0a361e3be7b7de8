"""The computer in a seat, and its help. It thinks in real worker processes."""

import multiprocessing
import os
import re
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from rules import Outcome
from tests.vectors import ROOT
from tests.waiting import until

ENGINE = """#!{python}
import os, pathlib, sys, time
pathlib.Path(__file__ + ".pid").write_text(str(os.getpid()))
for line in sys.stdin:
    word = line.split()[0]
    if word == "go" and "{move}" == "hang":
        time.sleep(600)
    print(dict(uci="uciok", isready="readyok", go="bestmove {move}").get(word, ""), flush=True)
"""
posix = pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs scripts and /proc")


def workers():
    return multiprocessing.active_children()


def process_status(pid):
    """The fields of proc(5), from the third on."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_running(pid):
    try:
        return process_status(pid)[0] != "Z"
    except OSError:
        return False


def cpu_seconds(pid):
    return int(process_status(pid)[11]) / os.sysconf("SC_CLK_TCK")


@pytest.fixture(autouse=True)
def no_workers_to_begin_with():
    until(lambda: not workers())


@pytest.fixture
def engine(tmp_path):
    def make(move):
        path = tmp_path / "stub engine"
        path.write_text(ENGINE.format(python=sys.executable, move=move))
        path.chmod(0o700)
        return path

    return make


def test_a_game_from_the_menu_with_undo_redo_and_continue(player):
    player.click("New game", "Players", "Play the computer", "Done")
    player.choose("Start")
    player.play("e4")
    player.until(lambda: len(player.game.moves) == 2)
    played = player.moves
    player.press("ctrl+z")
    assert player.moves == ""
    player.press("ctrl+y")
    assert player.moves == played
    player.play(str(player.game.legal_moves()[0]))
    player.press("escape")
    player.choose("Main menu")
    until(lambda: not workers())
    player.open("Continue")
    player.settle()
    player.until(lambda: len(player.game.moves) == 4)
    assert player.screen.match.name("black") == "Computer 3"


def test_it_takes_white_and_a_rematch_swaps_the_seats(player):
    player.start(white="1")
    assert player.where("e8")[1] > player.where("e1")[1]
    player.until(lambda: player.game.moves)
    player.press("escape")
    player.choose("Resign")
    player.choose("Resign")
    player.see("YOU LOSE")
    player.choose("Rematch")
    assert player.screen.match.local_sides == ("white",)


def test_it_plays_itself_and_can_be_stopped(player):
    player.start(white="random", black="2")
    player.until(lambda: len(player.game.moves) >= 2)
    player.press("c")
    stopped = player.moves
    player.click("a2", "a3")
    player.see("Go on playing")
    assert player.moves == stopped
    player.press("c")
    player.until(lambda: player.moves != stopped)


def test_thinking_shows_and_undo_ends_it_at_once(player):
    player.start(black="8", clock="90+30").play("e4")
    player.until(workers)
    player.settle()
    line = next(
        each for each in player.top.form.widgets() if getattr(each, "name", "") == "Computer 8"
    )

    def dots():
        return pygame.image.tobytes(player.picture().subsurface(line.rect), "RGB")

    before = dots()
    player.until(lambda: dots() != before)
    player.press("ctrl+z")
    until(lambda: not workers(), seconds=10)  # half of what it would have thought for
    assert player.moves == ""


def test_if_it_dies_the_player_is_told_and_can_go_on(player):
    player.start(black="4", clock="5+0").play("e4")
    player.until(workers)[0].kill()
    player.see("The computer stopped unexpectedly")
    assert player.moves == "e2e4"
    assert player.screen.match.paused
    player.choose("Try again")
    player.until(lambda: len(player.game.moves) == 2)


@posix
def test_a_killed_game_leaves_no_process():
    script = """
import multiprocessing, sys
from tests.player import Player
if __name__ == "__main__":
    player = Player().start(white="8", clock="900+0")
    worker = player.until(multiprocessing.active_children)[0]
    print(worker.pid, flush=True)
    sys.stdin.read()
"""
    env = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, "-c", script]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=env, **pipes) as game:
        worker = int(game.stdout.readline())
        until(lambda: cpu_seconds(worker) > 0.8)  # past its imports, and deep in the search
        assert is_running(worker)
        game.kill()
    until(lambda: not is_running(worker), seconds=10)


@pytest.mark.parametrize(
    ("fen", "accepts"),
    [
        (None, False),
        ("4k3/8/8/8/8/8/PP6/Q3K3 w - - 0 1", True),
        ("q3k3/8/8/8/8/8/8/4K3 w - - 0 1", False),
        ("r3k3/8/8/8/8/8/8/4K3 w - - 0 1", True),
    ],
)
def test_its_answer_to_a_draw_offer(player, fen, accepts):
    player.start(fen=fen, black="5").press("escape")
    player.choose("Offer a draw")
    player.see("Both players agreed" if accepts else "Computer 5 declines")
    assert bool(player.game.outcome()) == accepts


def test_it_offers_a_draw_with_a_lone_rook(player):
    player.start(fen="r3k3/8/8/8/8/8/8/4K3 b - - 0 1", black="5").see("offers a draw")
    player.choose("Accept")
    assert player.game.outcome() == Outcome(None, "agreement")


@posix
def test_a_uci_engine_takes_the_seat_but_its_path_is_never_saved(player, engine, home):
    player.click("New game", "Standard", "Players")
    player.tab_to("black player")
    player.press("left", "tab")
    player.type(str(engine("e7e5")))
    player.press("return")
    player.choose("Start")
    player.play("e4")
    player.until(lambda: player.moves == "e2e4 e7e5")
    player.play("d4")
    player.see("illegal")
    player.shell.writer.flush()
    saved = next(home.glob("games/*.pgn")).read_text()
    assert '[Black "stub engine"]' in saved
    assert str(home.parent) not in saved


@posix
def test_a_file_cannot_name_a_program_to_run(player, engine):
    path = engine("e2e4")
    pygame.scrap.put_text(f'[WhiteSeat "uci:{path}"]\n[BlackSeat "uci"]\n\n1. e4 *')
    player.press("ctrl+v")
    player.see("No UCI engine has been chosen")
    assert not Path(f"{path}.pid").exists()


@posix
def test_an_engine_that_hangs_is_ended_with_the_game(player, engine):
    path = engine("hang")
    player.start(rules="standard", white=f"uci:{path}")
    pid = player.until(lambda: Path(f"{path}.pid").exists() and Path(f"{path}.pid").read_text())
    player.shell.go_to(None)
    until(lambda: not is_running(pid), seconds=10)


def test_a_missing_engine_is_named(player):
    player.start(rules="standard", white="uci:no-such-engine").see("'no-such-engine' could not be")


def test_a_hint_names_the_piece_and_then_is_a_route_that_enter_plays(launch, voice):
    player = launch(speech=True)
    player.start(fen="4k3/8/8/8/q7/8/PP6/3RK3 w - - 0 1 curved 2").press("h")
    player.see("Hint: the rook on d1 | Ask again to see the move.")
    assert (player.selection.selected, player.board.scene.route) == ("d1", None)
    player.press("escape", "h")
    assert "Hint: Rxa4 | It wins the queen." in player.words()
    assert "It goes" not in player.words()
    assert "Hint: d1 to a4. It wins the queen." in voice.lines
    assert player.board.scene.route.tiles[-1] == "a4"
    player.press("return", "return")
    assert player.moves == "d1a4"


def test_a_hint_to_shift_opens_the_preview_even_if_asked_for_twice_at_once(player):
    player.start(fen="6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1").click("Hint", "Hint", settle=False)
    player.see("Hint: Shift# | It gives checkmate.")
    assert player.selection.previewing


def test_analysis_marks_the_blunder(player):
    player.start("e4 e5 Qh5 Nc6 Bc4 Nf6", rules="standard").play("Qxf7")
    player.see("WHITE WINS")
    player.press("escape", "n")
    player.until(lambda: player.top.form.find("graph").faults.get(6) == "blunder")
    player.tab_to("graph")
    player.press("left")
    assert "White mates in 1 | 3… Nf6?? is a blunder. Better was" in player.words()
    player.until(lambda: re.search(r"Better was \S+, which [^|]*mate", player.words()))
    assert player.top.form.find("best 1").label == "Qxf7#"
    assert ("h5", "f7", "blue") in player.board.scene.arrows
    player.press("n")
    until(lambda: not workers())


def test_a_draw_offer_is_answered_for_the_position_after_a_blunder_and_despite_a_hint(player):
    player.start(fen="4k3/8/8/8/8/r7/8/Q3K3 w - - 0 1", rules="standard", black="4").press("escape")
    player.choose("Offer a draw")
    player.press("h")
    player.play("Qc3")
    player.see("Computer 4 declines")
    assert not player.game.outcome()


def test_a_broken_engine_does_not_lose_on_time(player):
    player.start(rules="standard", black="uci:no-such-engine", clock="5+0")
    for move in ("e4", "d4"):
        player.play(move)
        player.until(lambda: player.screen.match.paused and player.screen.mode.opponent.error)
        player.press("ctrl+z")
