"""What the game copies pastes back as the same game. A position from elsewhere is asked about."""

from random import Random

import chess
import pygame
import pytest

from game.cli import main
from game.library.game_files import named_position, position_text
from game.screens.library.open_games import RulesQuestion
from rules import Game
from rules.catalogue import RULE_SETS
from tests.vectors import DATA

MATE = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1"


def state(game):
    return game.rules, game.options, game.fen()


def unusual_options(rules):
    return {
        each.name: next(value for value in each.values if value != each.default)
        for each in RULE_SETS[rules].choices
    }


def paste(player, text=None):
    if text:
        pygame.scrap.put_text(text)
    player.press("ctrl+v")
    player.settle()


@pytest.mark.parametrize("rules", [each for each in RULE_SETS if each != "standard"])
def test_every_position_of_a_game_names_its_rules(rules):
    rng = Random(1)
    for options in ({}, unusual_options(rules)):
        game = Game.start(rules, None, options)
        while len(game.moves) < 40 and game.legal_moves():
            game = game.play(rng.choice(game.legal_moves()))
            assert state(named_position(position_text(game.fen(), rules, options))) == state(game)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_copy_pastes_back(player, rules):
    player.start(rules=rules, **unusual_options(rules))
    player.play(str(min(player.game.legal_moves(), key=str)))
    copied = state(player.game)
    for copy in (
        lambda: player.click("Menu", "Copy or export", "Copy PGN"),
        lambda: player.click("Menu", "Copy or export", "Copy FEN"),
        lambda: player.press("ctrl+c"),
    ):
        before = player.screen
        copy()
        paste(player)
        assert (player.top is not before, state(player.top.match.game)) == (True, copied)
    player.shell.go_to(None)
    paste(player)
    assert state(player.game) == copied


def test_a_standard_copy_is_a_plain_fen(player):
    player.start("e4 c5", rules="standard").press("ctrl+c")
    assert chess.Board(pygame.scrap.get_text()).fen() == player.game.fen()


def test_the_set_up_board_pastes_options_too(player):
    pygame.scrap.put_text(RULE_SETS["toad-fool"].start + " variant toad-fool;")
    player.open("New game")
    player.click("Position", "Set-up board")
    paste(player)
    assert "Not pasted" in player.shell.notice
    paste(player, f"{MATE} variant collapse;")
    assert player.top.editor.draft.fen() == MATE


def test_a_bare_fen_asks_which_rules(player):
    paste(player, MATE)
    assert "| Standard | Curvature | Curvature classic | Collapse | Three-check |" in player.words()
    assert not any(map(player.top.form.find, ("Pocket", "Chess Two", "3D chess")))
    player.press("return")
    player.settle()
    assert (player.game.rules, player.game.outcome().reason) == ("standard", "checkmate")
    player.send(pygame.DROPFILE, file=str(DATA / "faults" / "bare-mate.fen"))
    player.settle()
    assert isinstance(player.top, RulesQuestion)
    player.click("Collapse")
    assert state(player.game) == ("collapse", {}, MATE)


def test_a_list_of_bare_fens_asks_once(player):
    paste(player, f"{MATE}\n{chess.STARTING_FEN}\n{MATE} variant collapse;")
    player.click("Standard")
    assert player.top.title == "Pasted games"
    details = [player.top.form.find("list").entry(each).detail for each in listed(player)]
    assert [each.split()[0] for each in details] == ["Standard", "Standard", "Collapse"]


def listed(player):
    return player.top.form.find("list").items


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"{chess.STARTING_FEN} +1+0", "three-check"),
        (f"{chess.STARTING_FEN}\n1. e4", "standard"),
        (f"{chess.STARTING_FEN[:-4]} bm e4;", "standard"),
        (RULE_SETS["chess-3d"].start, "chess-3d"),
        (RULE_SETS["chess-4d"].start, "chess-4d"),
    ],
)
def test_a_text_that_shows_its_rules_is_not_asked_about(player, text, rules):
    paste(player, text)
    assert player.top.match.game.rules == rules


def test_commands_take_a_copied_position(capsys, tmp_path):
    def printed(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    start = RULE_SETS["toad-fool"].start
    copied = position_text(start, "toad-fool", {"pawns": "orthodox"})
    spelled_out = printed("moves", "--rules", "toad-fool", "--option", "pawns=orthodox")
    assert printed("moves", "--fen", copied) == spelled_out
    assert printed("moves", "--fen", copied, "--rules", "toad-fool") == spelled_out
    (path := tmp_path / "a.fen").write_text(f"{copied}\n{MATE}\n")
    assert printed("replay", str(path)) == f"{start}\n{MATE}\n"
