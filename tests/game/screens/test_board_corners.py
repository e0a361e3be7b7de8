"""The order of a 3D board's levels, and the words that stand round the big board."""

from itertools import pairwise

import pygame
import pytest

from game.ui import text


@pytest.fixture
def written(monkeypatch):
    """Gives the texts of the player's screen, each with the rectangle that it takes."""
    found, draw = {}, text.draw

    def record(surface, words, font, colour, at, align=0):
        width = draw(surface, words, font, colour, at, align)
        found[words] = pygame.Rect(at[0] - width * align, at[1] - font.size / 2, width, font.size)
        return width

    def texts(player):
        player.settle()
        found.clear()
        player.shell.refresh()
        player.app.frame(0)
        return dict(found)

    monkeypatch.setattr(text, "draw", record)
    return texts


@pytest.mark.parametrize("size", [(640, 480), (1280, 800), (600, 900)])
def test_each_level_lies_above_the_one_before_for_either_side(launch, size):
    player = launch(size, reduced_motion=True).start(rules="chess-3d")
    for _ in range(2):
        places = [player.board.spot(f"d4:{level}") for level in (1, 2, 3)]
        first, second = (upper.centre - lower.centre for lower, upper in pairwise(places))
        assert first == pytest.approx(second)
        assert -first.imag > 4 * places[0].size
        player.press("x")
        player.settle()


def test_the_keys_that_change_level_are_shown_as_they_are_bound(launch, written):
    player = launch((640, 480), own_keys={"PAGE_UP": ["Z"]}).start(rules="chess-3d")
    assert written(player).keys() >= {"Level", "↑ Z", "↓ PgDn"}
    player.press("z")
    assert player.selection.cursor == "e1:2"
    assert "↓ PgDn" not in written(player.start(rules="standard"))


@pytest.mark.parametrize("size", [(640, 480), (1100, 500)])
def test_chess_twos_slots_are_explained_clear_of_the_board(launch, written, size):
    player = launch(size, reduced_motion=True)
    for moves, pills, words in (
        ("", ["● PIECE", "● LIFE/DEATH"], "Move a piece first. You may also step Life or Death."),
        ("e3e5", ["✓ PIECE", "● LIFE/DEATH"], "Step Life or Death, or pass."),
    ):
        texts = written(player.start(moves, rules="frame-chess"))
        assert player.board.rect.collidelist([texts[each] for each in pills]) < 0
        assert texts["FRAME CHESS"].collidelist([texts[each] for each in pills]) < 0
        assert words in " ".join(texts)
