"""A move made during the opponent's turn."""

import pygame
import pytest

RECAPTURE = "1N5r/2P4k/8/8/8/8/8/4K3 w - - 0 1"


@pytest.fixture
def waiting(player):
    """White has played Kd2, and Black's move is up to the test."""
    player.start("Kd2", fen=RECAPTURE).screen.match.local_sides = ("white",)
    return player


def reply(player, move):
    player.screen.match.act(player.game.parse_move(move))
    player.settle()


@pytest.mark.parametrize(("typed", "piece"), [("", "q"), ("c7b8", "q"), ("cxb8=N", "n")])
def test_it_may_recapture_and_promote(waiting, typed, piece):
    waiting.play(typed) if typed else waiting.click("c7", "b8")
    reply(waiting, "Rxb8")
    assert waiting.moves == f"e1d2 h8b8 c7b8{piece}"


def test_it_is_dropped_if_it_is_not_legal_then(waiting):
    waiting.click("c7", "b8")
    reply(waiting, "Kg7")
    assert (waiting.moves, "was dropped" in waiting.words()) == ("e1d2 h7g7", True)


@pytest.mark.parametrize("button", [1, 3])
def test_a_click_cancels_it(waiting, button):
    waiting.click("d2", "d3")
    assert "Premove: d2d3" in waiting.words()
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        waiting.mouse(kind, "a4", button)
    reply(waiting, "Kg7")
    assert (waiting.moves, waiting.board.scene.arrows) == ("e1d2 h7g7", ())


def test_it_works_against_the_computer(player):
    player.start(black="1", rules="standard").play("e4 Nc3")
    player.until(lambda: len(player.game.moves) > 2)
    assert str(player.game.moves[2]) == "b1c3"
