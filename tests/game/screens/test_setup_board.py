import pygame
import pytest

from rules import Game
from tests.vectors import played


@pytest.fixture
def setting_up(player):
    player.shell.change(rules="curvature")
    player.click("New game", "Position", "Set-up board")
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
    assert pygame.scrap.get_text() == f"{pasted} variant curvature;"


def test_going_back_keeps_the_work(setting_up):
    setting_up.click("Remove", "a2")
    setting_up.press("escape", "escape")
    setting_up.click("Start")
    assert setting_up.game.fen() == Game.start().fen().replace("/PPPPPPPP", "/1PPPPPPP")


def test_standard_offers_nothing_curved(player):
    player.click("New game", "Standard", "Position", "Set-up board")
    player.press("g")
    assert fen(player) == Game.start().fen()
    assert not any(map(player.top.form.find, ("Live board", "Shift lock", "Turn a pawn")))


def test_the_en_passant_square_is_offered_once_a_pawn_could_take(setting_up):
    setting_up.drag("d7", "d5")
    assert not setting_up.top.form.find("En passant")
    setting_up.drag("e2", "e5")
    setting_up.click("En passant", "Play")
    setting_up.play("exd6")
    assert "d5" not in setting_up.game.position.pieces()


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("standard", "a3 e5 a4 e4 d4"),
        ("collapse", "e4 a6 e5 d5"),
        ("three-check", "e4 a6 e5 f5"),
        ("chess-3d", "e2:1e4:1 a7:3a6:3 e4:1e4:2 a6:3a5:3 e4:2e4:3 b7:3b6:3 e4:3e5:3 d7:3d5:3"),
        ("chess-two", "e2e5"),
    ],
)
def test_the_switch_gives_the_right_that_play_would(rules, moves):
    game = played(moves, rules)
    draft = game.rule_set.draft(game.position)
    (switch,) = (each for each in draft.switches() if each.name == "En passant")
    without = draft.switched(switch.name, "None")
    assert without.fen() != without.switched(switch.name, switch.value).fen() == game.fen()
