"""A board of the player's own: made, tested, kept under a name, chosen again and hosted."""

import multiprocessing
import shutil
from pathlib import Path

import pygame
import pytest

from game.errors import UserError
from game.library import own_boards
from game.library.game_files import position_text
from game.screens.lan.joining import _entry as join_entry
from game.screens.new_game.setup_board import BOARD, SetupBoard
from rules import Game
from tests.lan import Table
from tests.six_keys import choose, unreachable

KEPT = Path(__file__).parents[2] / "data" / "own-board.pgn"
FEN = "8/4k3/2pppp2/8/8/2PPPP2/4K3/8 w - - 0 1"
WELLS = Game.start("torus", FEN, {"hill": "on", "holes": "b4+g5"})


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def set_up(player, game):
    pygame.scrap.put_text(position_text(game.fen(), game.rules, game.options))
    player.open("New game")
    player.press("ctrl+v")
    player.click("Position", "Set-up board")


def names(player):
    rows = player.top.form.find("list")
    return [rows.entry(each).title for each in rows.items]


def test_a_board_is_made_with_the_mouse_and_saved_with_its_game(player):
    player.click("New game", "Position", "Set-up board", "World", "Cylinder")
    player.click("Options", "King of the hill", "Back", "Hole", "c4", "f5", "e5", "e5", "Play")
    assert player.game == Game.start("cylinder", None, {"hill": "on", "holes": "c4+f5"})
    player.play("e3")
    played = player.game
    player.shell.go_to(None)
    player.open("Continue")
    assert player.game == played
    assert player.shell.settings.options == {"hill": "on"}  # the holes go with the position


def test_the_arrows_reach_a_hole_and_leave_a_board_that_has_no_edge(player, voice):
    set_up(player, Game.start("torus", f"{FEN} curved", {"holes": "e1"}))
    player.shell.change(speech=True)
    player.press("down")
    assert "e1: a hole" in voice.lines[-1]
    player.shell.change(speech=False)
    player.press("escape")
    choose(player, "Hole")
    player.press("escape", "return")
    assert (player.top.form.focus, player.top.editor.draft.holes) == (BOARD, frozenset())
    player.press("escape", "escape")
    assert not isinstance(player.top, SetupBoard)


def test_work_that_is_not_yet_playable_is_there_on_coming_back(player):
    set_up(player, WELLS)
    player.click("Hole", "e2")
    assert not any(map(player.top.form.find, ("Play", "Keep", "Test this board")))
    player.click("Back")
    assert "White needs one king" in player.words()
    player.click("Set-up board")
    assert player.top.editor.draft.holes == {"b4", "g5", "e2"}


def test_a_look_at_the_set_up_board_leaves_the_usual_start(player):
    player.click("New game", "Position", "Set-up board", "Back", "Done", "Standard", "Start")
    assert player.game == Game.start("standard")


def test_a_board_is_kept_renamed_and_deleted(player, home):
    def keep(name):
        player.click("Keep")
        player.type(name)
        player.click("Keep")

    set_up(player, WELLS)
    for blank in ("  ", "?"):
        keep(blank)
        assert "Give it a name" in player.words()
        player.press("escape")
    keep(' ../Zoë\'s  "wells" ')
    keep("Moat")
    player.click("Hole", "a1")
    keep("moat")
    player.click("Replace", "Back", "The usual start", "Your boards")
    assert names(player) == ['../Zoë\'s "wells"', "moat"]
    assert not unreachable(player)

    player.top.form.focus = "list"
    player.press("home")
    player.click("Rename")
    player.type("MOAT")
    player.click("Rename")
    assert player.shell.notice == "You already have a board named moat."
    player.tab_to("name")
    player.press("ctrl+a")
    player.type("Wells")
    player.click("Rename")
    assert names(player) == ["moat", "Wells"]
    player.click("Delete", "Delete")
    assert (names(player), len(list((home / "boards").iterdir()))) == (["moat"], 1)
    player.click("Choose", "Done")
    assert player.top.form.find("Position").detail == "moat"
    player.click("Start")
    assert player.game.options["holes"] == "a1+b4+g5"


def test_a_kept_file_opens_and_a_damaged_one_says_why(player, home):
    (home / "boards").mkdir(parents=True)
    shutil.copy(KEPT, home / "boards")
    damaged = KEPT.read_text().replace("b4+g5", "b4+k9").replace("Two wells", "Broken")
    (home / "boards" / "broken.pgn").write_text(damaged)
    player.click("New game", "Position", "Your boards", "Choose")
    assert "not 'k9'" in player.shell.notice
    player.tab_to("list")
    player.press("down", "return", "escape")
    player.click("Start")
    assert player.game == WELLS


def test_a_full_disk_is_told_and_keeps_the_name(player, disk):
    set_up(player, WELLS)
    player.click("Keep")
    player.type("Wells")
    player.shell.writer.flush()
    disk.full = True
    player.click("Keep")
    assert "No space left" in player.shell.notice
    assert player.top.form.find("name").value == "Wells"


def test_a_board_is_tested_and_the_test_can_be_cancelled(player):
    set_up(player, Game.start("pocket", "8/1k6/1p6/8/8/4KP2/8/8 w - - 0 1", {"hill": "on"}))
    player.click("Test this board", settle=False)
    player.until(multiprocessing.active_children)
    player.press("escape")
    player.until(lambda: not multiprocessing.active_children())
    assert isinstance(player.top, SetupBoard)
    player.click("Test this board")
    assert "White has the better chances | White won 40 and Black won 0." in player.words()
    player.click("Play 40 more")
    assert "with 80 games" in player.words()
    player.press("escape")
    assert isinstance(player.top, SetupBoard)


def test_a_board_with_many_holes_is_hosted_and_announced(tmp_path):
    options = {"hill": "on", "holes": "+".join(f"z{number}" for number in range(1, 40))}
    with Table(tmp_path, options=options) as table:
        detail = join_entry(table.host._announcement()).detail
        assert detail.startswith("Curvature + King of the hill + Holes · ")
        table.call()
        table.play("e4 shift")
        assert table.settled().game.options == options
        assert table.guest.link.agreed.game.options == options


def test_a_board_with_no_line_and_no_square_left_is_shown(player):
    squares = "+".join(file + rank for file in "abcdefgh" for rank in "12345678")
    player.start(fen="8/8/8/8/8/8/8/8 w - - 0 1 curved 0 Kz7,kz28", holes=squares).press("g")
    player.settle()
    assert player.selection.shown.geometry.name == "flat"


def test_a_window_with_an_old_list_loses_nothing_of_another_window(tmp_path):
    def kept():
        return {each.name: each.game() for each in own_boards.own_boards(tmp_path)}

    pocket = Game.start("pocket")
    own_boards.keep(tmp_path, "Moat", WELLS)
    listed = own_boards.find(tmp_path, "Moat")
    own_boards.keep(tmp_path, "Moat", pocket, listed)
    with pytest.raises(UserError, match="has changed"):
        own_boards.delete(listed)
    own_boards.rename(listed, "Ditch")
    own_boards.keep(tmp_path, "Moat", WELLS, listed)
    assert kept() == {"Ditch": pocket, "Moat": WELLS}


def test_the_relics_of_a_pasted_position_do_not_stay_for_the_next_game(player):
    fight = Game.start("pocket", None, {"hill": "on", "steed": "black"})
    set_up(player, fight)
    player.click("Play")
    assert player.game == fight
    player.shell.go_to(None)
    player.open("New game")
    player.click("Start")
    assert player.game.options == {"hill": "on"}
