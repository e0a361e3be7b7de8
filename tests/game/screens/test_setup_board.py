import pygame
import pytest

from rules import Game


@pytest.fixture
def setting_up(player):
    player.click("New game", "Set-up board")
    return player


def fen(player):
    return player.screen.editor.draft.fen()


def test_by_mouse_on_both_boards(setting_up):
    player = setting_up
    player.click("Clear")
    assert "White needs one king" in player.words()
    assert player.top.form.find("Play") is None
    player.click(
        "e1", "black king", "e8", "white pawn", "d4", "Live board", "z0", "Turn a pawn", "d4"
    )
    player.drag("z0", "f5")
    player.click("Side to move", "Shift lock", "Play")
    assert player.game.fen() == "4k3/8/8/5P2/3P4/8/8/4K3 b - - 0 1 curved 1 - d4>d3"


def test_by_keys(setting_up):
    player = setting_up
    player.press("left", "delete", "up", "up", "]", "return", "ctrl+z", "ctrl+y")
    player.choose("White O-O")
    player.choose("Play")
    assert player.game.fen() == "rnbqkbnr/pppppppp/8/8/8/3Q4/PPPPPPPP/RNB1KBNR w Qkq - 0 1"


def test_the_reason_shows_at_once(setting_up):
    setting_up.drag("g1", "f6")
    assert "Black is in check from the white knight on f6" in setting_up.words()
    setting_up.mouse(pygame.MOUSEBUTTONDOWN, "f6", button=3)
    setting_up.mouse(pygame.MOUSEBUTTONUP, "f6", button=3)
    assert "A valid position" in setting_up.words()


def test_copy_and_paste(setting_up):
    pasted = "4k3/8/8/3pP3/8/8/8/R3K3 w Q d6 3 9 flat 0 nz4 -"
    pygame.scrap.put_text(pasted)
    setting_up.press("ctrl+v")
    pygame.scrap.put_text("nonsense")
    setting_up.press("ctrl+v")
    assert "Not pasted" in setting_up.shell.notice
    setting_up.press("ctrl+c")
    assert pygame.scrap.get_text() == pasted


def test_going_back_keeps_the_work(setting_up):
    setting_up.click("Remove", "a2")
    setting_up.press("escape")
    setting_up.click("Start")
    assert setting_up.game.fen() == Game.start().fen().replace("/PPPPPPPP", "/1PPPPPPP")


def test_standard_offers_nothing_curved(player):
    player.click("New game", "Standard", "Set-up board")
    player.press("g")
    assert fen(player) == Game.start().fen()
    assert not any(map(player.top.form.find, ("Live board", "Shift lock", "Turn a pawn")))
