"""An error that nobody foresaw: the game is saved, a log is written and the player is told."""

import os
from functools import partial

import pygame
import pytest

from game.cli import main
from game.computer.worker import Worker
from game.errors import UserError
from game.link.seat import Seat
from game.match.clock import Clock
from game.screens.play.screen import PlayScreen
from game.screens.title.screen import Title
from tests.lan import Table
from tests.waiting import until


def fail(*_, **__):
    raise ZeroDivisionError("the gremlin")


def take_log(home):
    log = (home / "errors.log").read_text("utf-8")
    (home / "errors.log").unlink()
    return log


@pytest.mark.parametrize("broken", [["handle"], ["draw"], ["advance", "closed"]])
def test_the_game_outlives_an_error_on_its_screen(player, home, monkeypatch, broken):
    player.start(clock="5+3").play("e4 e5 shift")
    with monkeypatch.context() as patch:
        for method in broken:
            patch.setattr(PlayScreen, method, fail)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(9, 9)))
        player.app.guarded_frame(0.05)
    assert "Your game is safe" in player.words()
    assert str(home / "errors.log") in player.words()
    assert take_log(home).count("ZeroDivisionError: the gremlin") >= len(broken)
    player.click("Copy the path")
    assert pygame.scrap.get_text() == str(home / "errors.log")
    player.click("Saved games")
    player.press("return")
    player.settle()
    assert (player.moves, player.screen.match.paused) == ("e2e4 e7e5 shift", True)


def test_a_game_that_could_not_be_saved_is_not_called_safe(player, home, monkeypatch):
    home.mkdir(exist_ok=True)
    (home / "games").write_text("in the way")
    player.start("e4")
    monkeypatch.setattr(PlayScreen, "advance", fail)
    player.app.guarded_frame(0)
    assert "safe" not in player.words()
    player.app.frame(0)
    assert "This game is not saved" in player.words()
    assert "gremlin" in take_log(home)


def test_an_error_that_will_not_go_away_ends_the_program(player, home, monkeypatch):
    monkeypatch.setattr(Title, "advance", fail)
    player.app.guarded_frame(0)
    with pytest.raises(ZeroDivisionError):
        player.app.guarded_frame(0)
    assert "gremlin" in take_log(home)


def test_a_command_says_one_line(home, monkeypatch, capsys):
    monkeypatch.setattr("game.cli.text_commands.count_leaves", fail)
    assert main(["perft", "1"]) == 1
    said = f"cwb: Something went wrong. The details are in {home / 'errors.log'}\n"
    assert capsys.readouterr().err == said
    assert "Traceback" in take_log(home)


def test_with_nowhere_to_log_the_details_go_to_the_terminal(monkeypatch, capsys):
    monkeypatch.setenv("CWB_HOME", __file__)
    monkeypatch.setattr("game.cli.text_commands.count_leaves", fail)
    assert main(["perft", "1"]) == 1
    said = capsys.readouterr().err
    assert "gremlin" in said
    assert "The log could not be written" in said


def test_play_goes_on_after_an_error_in_saving(player, home, monkeypatch):
    monkeypatch.setattr("game.library.saved_games.write_atomically", fail)
    player.start().play("e4")
    player.see("Could not save the game. The details are in")
    assert player.moves == "e2e4"
    assert "gremlin" in take_log(home)


def test_an_error_in_the_computer(home):
    worker = Worker()
    worker.ask(print, partial(os.stat, None))
    with pytest.raises(UserError, match=r"stopped unexpectedly\. The details are in"):
        until(worker.poll)
    assert "TypeError" in take_log(home)


def test_the_link_outlives_an_error_in_one_action(home, tmp_path, monkeypatch):
    with Table(tmp_path) as table:
        table.call()
        agreed = table.settled()
        with monkeypatch.context() as patch:
            patch.setattr(Seat, "save", fail)
            table.host.send("chat", "hello", agreed)
            assert "errors.log" in until(lambda: table.host.notices)[0]
        assert table.host.link.status == "up"
    assert take_log(home).count("ZeroDivisionError: the gremlin") == 1


def test_an_error_that_stops_the_link_is_shown_as_its_problem(home, tmp_path, monkeypatch):
    def fail_once(_):
        patch.undo()
        fail()

    with Table(tmp_path, clock=(100, 0)) as table, monkeypatch.context() as patch:
        patch.setattr(Clock, "times", fail_once)  # the link's own loop watches for a fallen flag
        assert "errors.log" in until(lambda: table.host.link.problem)
        assert table.host.link.status == "failed"
    assert take_log(home).count("ZeroDivisionError: the gremlin") == 1
